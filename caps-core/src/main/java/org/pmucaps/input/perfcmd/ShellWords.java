package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.model.InputException;
import org.pmucaps.text.TextInput;

/** Recovers the words of a command that was pasted from a chat, a web page or a script. */
final class ShellWords {
  private static final String ENDS_COMMAND = "|;&<>";

  private ShellWords() {}

  /** Returns the words of a command that came as one string, or as words that a shell has split. */
  static List<String> of(List<String> given) {
    if (given.size() == 1) {
      return split(TextInput.straighten(given.get(0)));
    }
    List<String> words = new ArrayList<>();
    for (String word : given) {
      String straight = TextInput.straighten(word);
      // The shell did not know curly quotes for quotes, nor a no-break space for a space.
      boolean curly = word.chars().anyMatch(c -> c >= '\u2018' && c <= '\u201f');
      boolean joined = straight.contains(" ") && !word.contains(" ");
      words.addAll(curly || joined ? splitIfBalanced(straight) : List.of(straight));
    }
    return words;
  }

  private static List<String> splitIfBalanced(String text) {
    try {
      return split(text);
    } catch (InputException quoteSpansWords) {
      return List.of(text.replace("'", "").replace("\"", ""));
    }
  }

  /** Splits as a shell does, with no expansion, up to the first pipe, redirection or comment. */
  private static List<String> split(String line) {
    String text = TextInput.withoutFences(line).strip().replace("\\\r\n", "").replace("\\\n", "");
    if (text.startsWith("`") && text.endsWith("`")) {
      text = text.replace("`", "");
    }
    List<String> words = new ArrayList<>();
    StringBuilder word = null;
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (quote == 0 && (ENDS_COMMAND.indexOf(c) >= 0 || (c == '#' && word == null && i > 0))) {
        // The 2 of 2>&1 belongs to the redirection.
        word = word != null && word.toString().equals("2") && c == '>' ? null : word;
        break;
      } else if (quote == 0 && Character.isWhitespace(c)) {
        if (word != null) {
          words.add(word.toString());
        }
        word = null;
        continue;
      }
      word = word == null ? new StringBuilder() : word;
      if (quote != 0 && c == quote) {
        quote = 0;
      } else if (quote == 0 && (c == '\'' || c == '"')) {
        quote = c;
      } else if (c == '\\' && quote != '\'' && i + 1 < text.length()) {
        word.append(text.charAt(++i));
      } else {
        word.append(c);
      }
    }
    if (quote != 0) {
      throw new InputException("the perf command has a " + quote + " that is never closed");
    }
    if (word != null) {
      words.add(word.toString());
    }
    return words;
  }
}
