package org.pmucaps.tools.listing;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.Alias;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.EventKind;

/**
 * An event that a machine has a name for.
 *
 * @param name what to write after {@code -e}
 * @param pmus the PMUs that the name stands for; none if the kernel chooses
 * @param alias its file in {@code events/} or its entry in a vendor's list, if it has one
 */
public record NamedEvent(
    String name,
    List<String> otherNames,
    EventKind kind,
    List<SysfsPmu> pmus,
    @Nullable Alias alias) {
  /** Returns the terms that the alias leaves for the user to fill in. */
  public List<String> parameters() {
    return alias == null
        ? List.of()
        : Stream.of(alias.terms().split(","))
            .map(String::strip)
            .filter(term -> term.endsWith("=?"))
            .map(term -> term.substring(0, term.length() - "=?".length()))
            .toList();
  }

  /** Returns a string for it on one PMU, with a value for every parameter. */
  String sample(int value) {
    if (pmus.isEmpty()) {
      return name;
    }
    StringBuilder text =
        new StringBuilder(pmus.get(0).name()).append('/').append(alias == null ? "" : alias.name());
    parameters().forEach(term -> text.append(',').append(term).append('=').append(value));
    return text.append('/').toString();
  }
}
