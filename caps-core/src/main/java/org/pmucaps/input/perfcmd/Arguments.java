package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.pmucaps.text.Numbers;

/**
 * The options of a command line, in order.
 *
 * @param rest the words after them: perhaps {@code --}, and the program to run
 */
record Arguments(List<Given> all, List<ShellLine.Word> rest) {
  /**
   * One use of an option.
   *
   * @param on false if it was negated, as in {@code --no-period}
   * @param lead how it was spelled up to its value, as in {@code "-e "} or {@code "--event="}
   * @param joined whether it followed another letter, as the g of {@code -ag} does
   */
  record Given(PerfOption option, ShellLine.Word word, boolean on, String lead, boolean joined) {
    boolean is(String name) {
      return option.name().equals(name);
    }

    /** Returns its value; empty if it has none. */
    String value() {
      return word.text();
    }

    Given withValue(String other) {
      return other.equals(value())
          ? this
          : new Given(option, ShellLine.Word.of(other), on, lead, joined);
    }

    String spelling() {
      return lead + word.spelling();
    }
  }

  boolean hasWorkload() {
    return !workload().isEmpty();
  }

  List<ShellLine.Word> workload() {
    return !rest.isEmpty() && rest.get(0).text().equals("--") ? rest.subList(1, rest.size()) : rest;
  }

  /** Returns whether an option's last use turns it on. */
  boolean has(String name) {
    return choice(name).orElse(false);
  }

  /** Returns whether an option's last use turns it on or off; nothing if it is not used. */
  Optional<Boolean> choice(String name) {
    return last(name).map(Given::on);
  }

  Optional<String> value(String name) {
    return last(name).filter(Given::on).map(Given::value);
  }

  List<String> values(String name) {
    return all.stream().filter(given -> given.is(name) && given.on()).map(Given::value).toList();
  }

  OptionalLong number(String name) {
    Optional<String> value = value(name);
    return value.isEmpty()
        ? OptionalLong.empty()
        : OptionalLong.of(Numbers.parse(value.get(), "--" + name));
  }

  int count(String name) {
    return values(name).size();
  }

  /** Returns these options after others. */
  Arguments after(Arguments first) {
    return new Arguments(Stream.concat(first.all.stream(), all.stream()).toList(), rest);
  }

  Arguments without(Predicate<Given> unwanted) {
    return new Arguments(all.stream().filter(unwanted.negate()).toList(), rest);
  }

  /** Returns the text for a shell, each part after a blank. */
  String spelling() {
    StringBuilder text = new StringBuilder();
    spellings().forEach(text::append);
    rest.forEach(word -> text.append(' ').append(word.spelling()));
    return text.toString();
  }

  /** Returns each option's part of that text. */
  List<String> spellings() {
    List<String> parts = new ArrayList<>();
    boolean afterLetter = false;
    for (Given given : all) {
      parts.add(
          given.joined() && afterLetter ? given.spelling().substring(1) : " " + given.spelling());
      afterLetter =
          given.option().value() == PerfOption.Value.NONE && !given.lead().startsWith("--");
    }
    return parts;
  }

  private Optional<Given> last(String name) {
    return all.stream().filter(given -> given.is(name)).reduce((earlier, later) -> later);
  }
}
