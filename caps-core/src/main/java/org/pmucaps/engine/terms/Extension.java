package org.pmucaps.engine.terms;

import java.util.List;

/**
 * Java code that rules can use: facts, terms and drivers. It is asked to declare them only when a
 * name with one of its prefixes is first needed, so a machine pays for its own drivers alone.
 */
public interface Extension {
  /**
   * Returns the first parts of the names that it declares, such as {@code x86} for {@code
   * x86.counters}.
   */
  List<String> prefixes();

  void declare(Declarations names);
}
