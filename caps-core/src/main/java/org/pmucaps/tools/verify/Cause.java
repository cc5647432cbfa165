package org.pmucaps.tools.verify;

import java.util.Comparator;
import java.util.List;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Finding;

/**
 * The mismatches in which one prediction, by one rule, met one answer from the kernel.
 *
 * @param example the one with the fewest events, and of those the fewest fields
 */
public record Cause(Trial example, int requests) {
  private static final Comparator<List<Attr>> BY_SIZE =
      Comparator.<List<Attr>>comparingInt(List::size)
          .thenComparingInt(attrs -> attrs.stream().mapToInt(attr -> attr.fields().size()).sum());

  /** Returns the rule that was to refuse; empty if the request was to open. */
  public String rule() {
    return example.predicted().findings().stream()
        .filter(finding -> finding.errno() != null)
        .map(Finding::rule)
        .findFirst()
        .orElse("");
  }

  String key() {
    return example.predicted().errno() + " " + rule() + " " + example.reply().number();
  }

  Cause plus(Cause other) {
    boolean smaller = BY_SIZE.compare(other.attrs(), attrs()) < 0;
    return new Cause(smaller ? other.example : example, requests + other.requests);
  }

  private List<Attr> attrs() {
    return example.predicted().request().attrs();
  }
}
