package org.pmucaps.input.perfcmd;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.perfcmd.Arguments.Given;
import org.pmucaps.input.perfcmd.PerfOption.Value;
import org.pmucaps.input.perfcmd.ShellLine.Word;
import org.pmucaps.model.InputException;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.SafeText;

/** Reads options as perf does: letters run together, long names cut short, {@code --no-NAME}. */
final class ArgumentParser {
  private static final String NO = "no-";
  private static final Word NO_VALUE = new Word("", "");

  private final String command;
  private final List<PerfOption> options;
  private final Deque<Word> words;
  private final List<Given> given = new ArrayList<>();

  private ArgumentParser(String command, List<PerfOption> options, List<Word> words) {
    this.command = command;
    this.options = options;
    this.words = new ArrayDeque<>(words);
  }

  /** Reads up to the first word that is no option. Messages call the command by its name. */
  static Arguments parse(String command, List<PerfOption> options, List<Word> words) {
    return new ArgumentParser(command, options, words).parse();
  }

  /** Reads options that pmucaps has written, which have no quotes. */
  static Arguments parse(Tool tool, String words) {
    return parse(
        tool.toString(),
        tool.options(),
        Stream.of(words.strip().split(" +")).map(Word::of).toList());
  }

  private Arguments parse() {
    while (!words.isEmpty()
        && words.getFirst().text().startsWith("-")
        && !words.getFirst().text().equals("--")) {
      Word word = words.removeFirst();
      if (word.text().startsWith("--")) {
        readLong(word);
      } else {
        readLetters(word);
      }
    }
    return new Arguments(List.copyOf(given), List.copyOf(words));
  }

  private void readLetters(Word word) {
    String text = word.text();
    for (int i = 1; i < text.length(); i++) {
      char letter = text.charAt(i);
      PerfOption option =
          options.stream()
              .filter(known -> known.letter() == letter && letter != 0)
              .findFirst()
              .orElseThrow(() -> unknown("-" + letter));
      boolean takesRest = option.value() != Value.NONE && i + 1 < text.length();
      add(option, "-" + letter, takesRest ? from(word, i + 1) : null, i > 1);
      if (takesRest) {
        return;
      }
    }
  }

  private void readLong(Word word) {
    int equals = word.text().indexOf('=');
    String name = word.text().substring(2, equals < 0 ? word.text().length() : equals);
    Optional<PerfOption> exact = exactly(name);
    Optional<PerfOption> opposite = exactly(name.startsWith(NO) ? name.substring(3) : NO + name);
    if (exact.isEmpty() && opposite.isPresent()) {
      given.add(new Given(opposite.get(), NO_VALUE, false, "--" + name, false));
    } else {
      add(
          exact.orElseGet(() -> abbreviated(name)),
          "--" + name + (equals < 0 ? "" : "="),
          equals < 0 ? null : from(word, equals + 1),
          false);
    }
  }

  /** Returns the end of a word, spelled as it was if no quote comes before. */
  private static Word from(Word word, int index) {
    String text = word.text().substring(index);
    return word.spelling().startsWith(word.text().substring(0, index))
        ? new Word(text, word.spelling().substring(index))
        : Word.of(text);
  }

  private void add(PerfOption option, String lead, @Nullable Word attached, boolean joined) {
    if (option.value() == Value.NONE && attached != null) {
      throw new InputException(command + " " + option.spelling() + " takes no value");
    } else if (attached == null && option.value() == Value.NEEDED && words.isEmpty()) {
      throw new InputException(command + " " + option.spelling() + " needs a value");
    }
    boolean follows =
        option.value() == Value.NEEDED
            || (option.value() == Value.NEXT_IF_ANY
                && !words.isEmpty()
                && !words.getFirst().text().startsWith("-"));
    given.add(
        attached == null && follows
            ? new Given(option, words.removeFirst(), true, lead + " ", joined)
            : new Given(option, attached == null ? NO_VALUE : attached, true, lead, joined));
  }

  private Optional<PerfOption> exactly(String name) {
    return options.stream().filter(option -> option.name().equals(name)).findFirst();
  }

  private PerfOption abbreviated(String start) {
    List<String> names =
        options.stream()
            .map(PerfOption::name)
            .filter(name -> name.startsWith(start))
            .distinct()
            .toList();
    if (names.isEmpty() || start.isEmpty()) {
      throw unknown("--" + start);
    } else if (names.size() > 1) {
      throw new InputException(
          command + " --" + start + " could be --" + String.join(" or --", names));
    }
    return exactly(names.get(0)).orElseThrow();
  }

  private InputException unknown(String written) {
    List<String> names = options.stream().map(PerfOption::spelling).toList();
    String hint = written.length() > 2 ? NearNames.hint(written, names) : "";
    return new InputException(command + " has no option " + SafeText.quoted(written) + hint);
  }
}
