package org.pmucaps.input.events;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One item of an event list as pieces of text, for changing it and writing it again.
 *
 * @param modifiers the letters after the braces
 */
public record WrittenGroup(List<Member> members, boolean braced, String modifiers) {
  /**
   * One event.
   *
   * @param terms what stands between its slashes; null if it has none
   * @param start its index in the list's text, as {@link Event.Source#start} has it
   */
  public record Member(String head, @Nullable List<String> terms, String modifiers, int start) {
    public Member withHead(String other) {
      return new Member(other, terms, modifiers, start);
    }

    public Member withTerms(List<String> others) {
      return new Member(head, others, modifiers, start);
    }

    public Member withModifiers(String others) {
      return new Member(head, terms, others, start);
    }

    public List<String> termsOrNone() {
      return terms == null ? List.of() : terms;
    }

    @Override
    public String toString() {
      return terms != null
          ? head + "/" + String.join(",", terms) + "/" + modifiers
          : head + (modifiers.isEmpty() ? "" : ":" + modifiers);
    }
  }

  public static List<WrittenGroup> parse(String text) {
    return EventParser.parse(text).stream()
        .map(
            group ->
                new WrittenGroup(
                    group.events().stream().map(spec -> member(text, spec)).toList(),
                    group.braced(),
                    letters(text, group.modifiers())))
        .toList();
  }

  public static WrittenGroup of(Member alone) {
    return new WrittenGroup(List.of(alone), false, "");
  }

  private static Member member(String text, Spec spec) {
    return new Member(
        text.substring(spec.start(), spec.headEnd()),
        spec.terms() == null
            ? null
            : spec.terms().stream().map(term -> text.substring(term.start(), term.end())).toList(),
        letters(text, spec.modifiers()),
        spec.start());
  }

  private static String letters(String text, Modifiers modifiers) {
    return text.substring(modifiers.start(), modifiers.end());
  }

  @Override
  public String toString() {
    String list = members.stream().map(Member::toString).collect(Collectors.joining(","));
    return braced ? "{" + list + "}" + (modifiers.isEmpty() ? "" : ":" + modifiers) : list;
  }
}
