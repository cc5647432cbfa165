package org.pmucaps.files;

import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;
import org.pmucaps.text.SafeText;

/**
 * Looks through a file for what TOML4J would misread, drop in silence or overflow the stack on, and
 * names the line. It leaves the parsing to TOML4J.
 */
final class TomlGuard {
  /** Stands for an escaped backslash while TOML4J, which unescapes twice, has the text. */
  private static final char BACKSLASH = '\uE05C';

  private final String name;
  private final String text;
  private final StringBuilder out = new StringBuilder();
  private int at;
  private int depth;

  TomlGuard(String name, String text) {
    this.name = name;
    this.text = text.replace("\r\n", "\n") + "\n";
  }

  static String restored(String value) {
    return value.replace(BACKSLASH, '\\');
  }

  /** Returns the text to hand to TOML4J, with every line where it was. */
  String checked() {
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == '#') {
        at = text.indexOf('\n', at);
      } else if (c == '"' || c == '\'') {
        string(c);
      } else if (isWordPart(c)) {
        word();
      } else {
        punctuation(c);
      }
    }
    if (depth > 0) {
      throw error("a bracket or brace is never closed");
    }
    return out.toString();
  }

  private void string(char quote) {
    String triple = String.valueOf(quote).repeat(3);
    String delimiter = text.startsWith(triple, at) ? triple : String.valueOf(quote);
    int start = at;
    copy(delimiter.length());
    while (!text.startsWith(delimiter, at)) {
      if (at >= text.length() - 1 || (text.charAt(at) == '\n' && delimiter.length() == 1)) {
        at = start;
        throw error("this string is never closed");
      }
      if (quote == '"' && text.startsWith("\\\\", at)) {
        out.append(BACKSLASH);
        at += 2;
      } else {
        copy(quote == '"' && text.charAt(at) == '\\' ? 2 : 1);
      }
    }
    copy(delimiter.length());
  }

  private void word() {
    int start = at;
    while (isWordPart(text.charAt(at))) {
      at++;
    }
    String word = text.substring(start, at);
    char next = nextOnLine(at);
    if (word.chars().filter(c -> c == '.').count() > Limits.NESTING) {
      throw error("tables nest deeper than the limit of " + Limits.NESTING);
    }
    if (next == '=' && word.contains(".")) {
      throw error(
          "rule files are TOML 0.4, which has no dotted keys: put "
              + SafeText.quoted(word)
              + " in quotes");
    }
    if (next != '='
        && Character.isDigit(word.charAt(0))
        && !word.chars().allMatch(c -> c == '_' || Character.isDigit(c))) {
      throw error(
          "rule files are TOML 0.4: write masks and versions as strings, as in \"" + word + "\"");
    }
    out.append(word);
  }

  private void punctuation(char c) {
    if (c == '=' && "\n#,}".indexOf(nextOnLine(at + 1)) >= 0) {
      throw error("a value is missing after =");
    }
    if (c > '~' && !Character.isSpaceChar(c)) {
      throw error(
          "unexpected " + SafeText.quoted(String.valueOf(c)) + "; strings take straight quotes");
    }
    depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
    if (depth < 0) {
      throw error("this " + c + " closes nothing");
    }
    if (depth > Limits.NESTING) {
      throw error("values nest deeper than the limit of " + Limits.NESTING);
    }
    out.append(Character.isSpaceChar(c) ? ' ' : c);
    at++;
  }

  private char nextOnLine(int from) {
    int next = from;
    while (text.charAt(next) == '\t' || Character.isSpaceChar(text.charAt(next))) {
      next++;
    }
    return text.charAt(next);
  }

  private void copy(int length) {
    out.append(text, at, at + length);
    at += length;
  }

  private static boolean isWordPart(char c) {
    return c < 128 && (Character.isLetterOrDigit(c) || c == '_' || c == '-' || c == '.');
  }

  private InputException error(String problem) {
    long line =
        1 + text.chars().limit(Math.min(at, text.length() - 1)).filter(c -> c == '\n').count();
    return new InputException(name + ", line " + line + ": " + problem);
  }
}
