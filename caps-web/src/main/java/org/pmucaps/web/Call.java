package org.pmucaps.web;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One call from the page: named texts, of which an empty one counts as left out. */
record Call(Map<String, String> arguments) {
  String text(String name) {
    return arguments.getOrDefault(name, "");
  }

  /** Returns the texts whose names start alike, by the rest of their names. */
  Map<String, String> startingWith(String start) {
    Map<String, String> texts = new TreeMap<>();
    arguments.forEach(
        (name, text) -> {
          if (name.startsWith(start)) {
            texts.put(name.substring(start.length()), text);
          }
        });
    return texts;
  }

  Optional<String> given(String name) {
    return Optional.of(text(name)).filter(text -> !text.isEmpty());
  }
}
