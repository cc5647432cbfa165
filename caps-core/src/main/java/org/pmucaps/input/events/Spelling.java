package org.pmucaps.input.events;

import java.util.ArrayList;
import java.util.List;

/**
 * One way to write which event is meant, before its sampling terms and modifiers.
 *
 * @param slashed whether the head needs slashes even with no terms, as a PMU's name does
 */
record Spelling(String head, List<String> terms, boolean slashed) {
  static Spelling of(String head, List<String> terms) {
    return new Spelling(head, terms, false);
  }

  static Spelling onPmu(String pmu, List<String> terms) {
    return new Spelling(pmu, terms, true);
  }

  String with(List<String> more) {
    List<String> all = new ArrayList<>(terms);
    all.addAll(more);
    return all.isEmpty() && !slashed ? head : head + "/" + String.join(",", all) + "/";
  }

  int length() {
    return with(List.of()).length();
  }
}
