package org.pmucaps.teavm.translate;

import java.util.Collection;
import org.teavm.extension.spi.resources.ResourcesPolicy;

/** The library's resources, which go into the translation. */
public final class Resources implements ResourcesPolicy {

  @Override
  public String[] supplyResources(Collection<? extends String> classes) {
    return new String[] {
      "org/pmucaps/rules/bundled.bin",
      "org/pmucaps/rules/exercised.txt",
      "org/pmucaps/input/capture/capture.sh"
    };
  }
}
