package org.pmucaps.input.perfcmd;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.perfcmd.Arguments.Given;
import org.pmucaps.input.perfcmd.Tool.Option;
import org.pmucaps.input.perfcmd.Tool.Value;
import org.pmucaps.model.InputException;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.SafeText;

/** Reads options as perf does: letters run together, long names cut short, {@code --no-NAME}. */
final class ArgumentParser {
  private static final String NO = "no-";

  private final Tool tool;
  private final List<Option> options;
  private final Deque<String> words;
  private final List<Given> given = new ArrayList<>();

  private ArgumentParser(Tool tool, List<String> words) {
    this.tool = tool;
    this.options = tool.options();
    this.words = new ArrayDeque<>(words);
  }

  static Arguments parse(Tool tool, List<String> words) {
    return new ArgumentParser(tool, words).parse();
  }

  private Arguments parse() {
    while (!words.isEmpty() && words.getFirst().startsWith("-")) {
      String word = words.removeFirst();
      if (word.equals("--")) {
        break;
      } else if (word.startsWith("--")) {
        readLong(word.substring(2));
      } else {
        readLetters(word);
      }
    }
    return new Arguments(List.copyOf(given), !words.isEmpty());
  }

  private void readLetters(String word) {
    for (int i = 1; i < word.length(); i++) {
      char letter = word.charAt(i);
      Option option =
          options.stream()
              .filter(known -> known.letter() == letter && letter != 0)
              .findFirst()
              .orElseThrow(() -> unknown("-" + letter));
      if (option.value() != Value.NONE) {
        add(option, i + 1 < word.length() ? word.substring(i + 1) : null);
        return;
      }
      add(option, null);
    }
  }

  private void readLong(String text) {
    int equals = text.indexOf('=');
    String name = equals < 0 ? text : text.substring(0, equals);
    Optional<Option> exact = exactly(name);
    Optional<Option> opposite = exactly(name.startsWith(NO) ? name.substring(3) : NO + name);
    if (exact.isEmpty() && opposite.isPresent()) {
      given.add(new Given(opposite.get(), "", false));
    } else {
      add(exact.orElseGet(() -> abbreviated(name)), equals < 0 ? null : text.substring(equals + 1));
    }
  }

  private void add(Option option, @Nullable String attached) {
    if (option.value() == Value.NONE && attached != null) {
      throw new InputException(tool + " " + option.spelling() + " takes no value");
    }
    String value = attached == null && option.value() == Value.NEEDED ? words.poll() : attached;
    if (value == null && option.value() == Value.NEEDED) {
      throw new InputException(tool + " " + option.spelling() + " needs a value");
    }
    given.add(new Given(option, value == null ? "" : value, true));
  }

  private Optional<Option> exactly(String name) {
    return options.stream().filter(option -> option.name().equals(name)).findFirst();
  }

  private Option abbreviated(String start) {
    List<Option> fits = options.stream().filter(known -> known.name().startsWith(start)).toList();
    if (fits.isEmpty() || start.isEmpty()) {
      throw unknown("--" + start);
    } else if (fits.size() > 1) {
      List<String> names = fits.stream().map(Option::spelling).toList();
      throw new InputException(tool + " --" + start + " could be " + String.join(" or ", names));
    }
    return fits.get(0);
  }

  private InputException unknown(String written) {
    List<String> names = options.stream().map(Option::spelling).toList();
    String hint = written.length() > 2 ? NearNames.hint(written, names) : "";
    return new InputException(tool + " 7.3 has no option " + SafeText.quoted(written) + hint);
  }
}
