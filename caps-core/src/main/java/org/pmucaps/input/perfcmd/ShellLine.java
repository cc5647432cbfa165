package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.pmucaps.model.InputException;
import org.pmucaps.text.SafeText;
import org.pmucaps.text.TextInput;

/**
 * A command as a shell reads it, recovered from a chat, a web page or a script. Nothing is
 * expanded, and each word keeps its spelling, so that the line can be written again.
 *
 * @param before what comes before the command that runs perf, such as {@code cd x && }
 * @param after what follows it, such as a redirection or a pipe
 */
public record ShellLine(String before, List<Word> words, String after) {
  private static final String ENDS_COMMAND = "|;&<>";

  /**
   * One word.
   *
   * @param spelling the word with its quotes
   */
  record Word(String text, String spelling) {
    static Word of(String text) {
      return new Word(text, SafeText.shellWord(text));
    }

    /** Distributions also install perf as {@code perf_6.1}. */
    boolean isProfiler() {
      return name().equals("perf")
          || name().equals("simpleperf")
          || (name().startsWith("perf_") && !text.contains("="));
    }

    String name() {
      return text.substring(text.lastIndexOf('/') + 1);
    }
  }

  /** Returns the words of a line, without their quotes. */
  public static List<String> wordsOf(String line) {
    return split(line).words().stream().map(Word::text).toList();
  }

  /** Reads a command that came as one string, or as words that a shell has split. */
  static ShellLine of(List<String> given) {
    if (given.size() == 1) {
      return split(given.get(0));
    }
    List<Word> words = new ArrayList<>();
    for (String word : given) {
      String straight = TextInput.straighten(word);
      // The shell did not know curly quotes for quotes, nor a no-break space for a space.
      boolean curly = word.chars().anyMatch(c -> c >= '\u2018' && c <= '\u201f');
      boolean joined = straight.contains(" ") && !word.contains(" ");
      words.addAll(curly || joined ? splitIfBalanced(straight) : List.of(Word.of(straight)));
    }
    return new ShellLine("", words, "");
  }

  private static List<Word> splitIfBalanced(String text) {
    try {
      return split(text).words();
    } catch (InputException quoteSpansWords) {
      return List.of(Word.of(text.replace("'", "").replace("\"", "")));
    }
  }

  /** Finds the first simple command that runs perf, or else the last. */
  private static ShellLine split(String line) {
    String text =
        TextInput.withoutFences(TextInput.straighten(line))
            .strip()
            .replace("\\\r\n", "")
            .replace("\\\n", "");
    if (text.startsWith("`") && text.endsWith("`")) {
      text = text.replace("`", "");
    }
    List<Word> words = new ArrayList<>();
    int start = 0;
    int at = 0;
    for (int end = 0;
        at < text.length() && (text.charAt(at) != '#' || words.isEmpty() || isPrompt(words)); ) {
      // The 2 of 2>&1 belongs to the redirection.
      if (ENDS_COMMAND.indexOf(text.charAt(at)) >= 0 || text.startsWith("2>", at)) {
        if (words.stream().anyMatch(Word::isProfiler) && !onlyReads(words)) {
          return new ShellLine(before(text, start), words, text.substring(end));
        }
        words.clear();
        start = ++at;
      } else if (Character.isWhitespace(text.charAt(at))) {
        at++;
      } else {
        words.add(word(text, at));
        at += words.get(words.size() - 1).spelling().length();
        end = at;
      }
    }
    return new ShellLine(before(text, start), words, "");
  }

  private static boolean onlyReads(List<Word> words) {
    return IntStream.range(1, words.size())
        .anyMatch(
            i ->
                words.get(i - 1).isProfiler()
                    && words.get(i).text().matches("list|probe|version|--version"));
  }

  /** A {@code #} ends a prompt, and starts no comment, until perf has been named. */
  private static boolean isPrompt(List<Word> words) {
    return words.stream().noneMatch(Word::isProfiler);
  }

  /** Leaves out a prompt. */
  private static String before(String text, int start) {
    String before = text.substring(0, start);
    return before.isEmpty() || before.endsWith(">")
        ? ""
        : before.replaceFirst("^(\\[[^]]*+]|\\S*?)[$#%] ", "") + " ";
  }

  private static Word word(String text, int start) {
    StringBuilder word = new StringBuilder();
    char quote = 0;
    // Inside $(...) or backticks, blanks and pipes are part of the word.
    int depth = 0;
    boolean backticks = false;
    int at = start;
    for (; at < text.length(); at++) {
      char c = text.charAt(at);
      if (quote == 0
          && depth == 0
          && !backticks
          && (Character.isWhitespace(c) || ENDS_COMMAND.indexOf(c) >= 0)) {
        break;
      } else if (quote != 0 && c == quote) {
        quote = 0;
      } else if (quote == 0 && (c == '\'' || c == '"')) {
        quote = c;
      } else if (c == '\\' && quote != '\'' && at + 1 < text.length()) {
        word.append(text.charAt(++at));
      } else {
        if (quote == 0) {
          backticks ^= c == '`';
          depth +=
              c == '(' && (depth > 0 || text.startsWith("$", at - 1))
                  ? 1
                  : c == ')' && depth > 0 ? -1 : 0;
        }
        word.append(c);
      }
    }
    if (quote != 0) {
      throw new InputException("the perf command has a " + quote + " that is never closed");
    }
    return new Word(word.toString(), text.substring(start, at));
  }
}
