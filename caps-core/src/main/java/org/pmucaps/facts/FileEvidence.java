package org.pmucaps.facts;

import org.pmucaps.machine.FactValue;

/** Words the evidence of facts in one way. */
final class FileEvidence {
  private FileEvidence() {}

  static String of(String path, String text) {
    return path + ": " + text;
  }

  /** Returns a fact that a file states. */
  static FactValue read(Object value, String path, String text) {
    return FactValue.read(value, of(path, text));
  }

  /** Returns a fact that follows from what a file states. */
  static FactValue inferred(Object value, String path, String text) {
    return FactValue.inferred(value, of(path, text));
  }
}
