package org.pmucaps.teavm.translate;

import org.teavm.extension.spi.substitution.SimpleSubstitutionPolicy;
import org.teavm.extension.spi.substitution.SubstitutionSink;

/**
 * Has {@code org.pmucaps.teavm.java.util.X}, where there is one, stand in for {@code java.util.X}.
 */
public final class StandIns extends SimpleSubstitutionPolicy {
  @Override
  public void contribute(SubstitutionSink sink) {
    sink.selectClasses(inPackage("java", true)).packagePrefix("org.pmucaps.teavm.");
  }
}
