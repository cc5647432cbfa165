package org.pmucaps.engine.terms;

import java.util.List;
import java.util.function.Consumer;

/**
 * Java code that rules can use: facts, terms and drivers. It declares them only when a name with
 * one of its prefixes is first needed, so a machine pays for its own drivers alone.
 *
 * @param prefixes the first parts of its names, such as {@code x86} for {@code x86.counters}
 */
public record Extension(Consumer<Declarations> declarer, List<String> prefixes) {
  public static Extension of(Consumer<Declarations> declarer, String... prefixes) {
    return new Extension(declarer, List.of(prefixes));
  }
}
