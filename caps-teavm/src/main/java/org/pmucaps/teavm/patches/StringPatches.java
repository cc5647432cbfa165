package org.pmucaps.teavm.patches;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Strings. */
public final class StringPatches {
  private static final String STRING = "java.lang.String";

  private StringPatches() {}

  /** TeaVM's knows only the space. */
  @Patch(STRING)
  public static boolean isBlank(String text) {
    int at = 0;
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at == text.length();
  }

  /** TeaVM's reads before the string's start. */
  @Patch(STRING)
  public static boolean startsWith(String text, String prefix, int offset) {
    return text.regionMatches(offset, prefix, 0, prefix.length());
  }

  /** TeaVM's asks the other text for each character anew. */
  @Patch(STRING)
  public static boolean contains(String text, CharSequence other) {
    String wanted = other.toString();
    return wanted.isEmpty() || occursIn(text, wanted);
  }

  private static boolean occursIn(String text, String wanted) {
    char first = wanted.charAt(0);
    for (int at = 0, last = text.length() - wanted.length(); at <= last; at++) {
      if (text.charAt(at) == first && text.startsWith(wanted, at)) {
        return true;
      }
    }
    return false;
  }

  /** TeaVM's builds a copy, a character at a time, even if nothing is replaced. */
  @Patch(STRING)
  public static String replace(String text, CharSequence old, CharSequence replacement) {
    String wanted = old.toString();
    if (!text.contains(wanted)) {
      return text;
    } else if (wanted.isEmpty()) {
      return replaceAll(text, "", Matcher.quoteReplacement(replacement.toString()));
    }
    StringBuilder changed = new StringBuilder();
    int from = 0;
    for (int at; (at = text.indexOf(wanted, from)) >= 0; from = at + wanted.length()) {
      changed.append(text.substring(from, at)).append(replacement.toString());
    }
    return changed.append(text.substring(from)).toString();
  }

  @Patch(value = STRING, adds = true)
  public static Stream<String> lines(String text) {
    String[] lines = split(text.replace("\r\n", "\n").replace('\r', '\n'), "\n", -1);
    return Arrays.stream(lines, 0, lines.length - (lines[lines.length - 1].isEmpty() ? 1 : 0));
  }

  @Patch(STRING)
  public static boolean matches(String text, String regex) {
    return pattern(regex).matcher(text).matches();
  }

  @Patch(STRING)
  public static String replaceAll(String text, String regex, String replacement) {
    return pattern(regex).matcher(text).replaceAll(replacement);
  }

  @Patch(STRING)
  public static String replaceFirst(String text, String regex, String replacement) {
    return pattern(regex).matcher(text).replaceFirst(replacement);
  }

  @Patch(STRING)
  public static String[] split(String text, String regex) {
    return split(text, regex, 0);
  }

  @Patch(STRING)
  public static String[] split(String text, String regex, int limit) {
    if (regex.length() != 1 || ".$|()[{^?*+\\".contains(regex)) {
      return pattern(regex).split(text, limit);
    }
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int end;
        parts.size() != limit - 1 && (end = text.indexOf(regex.charAt(0), start)) >= 0;
        start = end + 1) {
      parts.add(text.substring(start, end));
    }
    return withRest(parts, text.substring(start), limit);
  }

  @Patch(value = "java.lang.Character", isStatic = true, adds = true)
  public static String toString(int codePoint) {
    return new String(Character.toChars(codePoint));
  }

  /**
   * Knows %s, %d, %n and %%. TeaVM's would bring in its tables of locales, currencies and dates.
   */
  @Patch(value = STRING, isStatic = true)
  public static String format(String format, Object... values) {
    Iterator<Object> next = Arrays.asList(values).iterator();
    return pattern("%(?:(\\d)\\$)?(.)")
        .matcher(format)
        .replaceAll(
            found ->
                switch (found.group(2)) {
                  case "s", "d" ->
                      Matcher.quoteReplacement(
                          String.valueOf(
                              found.group(1) == null
                                  ? next.next()
                                  : values[Integer.parseInt(found.group(1)) - 1]));
                  case "n" -> "\n";
                  case "%" -> "%";
                  default -> throw new UnsupportedOperationException(format);
                });
  }

  /** Returns the result of a split, from the parts before each gap and what follows the last. */
  public static String[] withRest(List<String> parts, String rest, int limit) {
    boolean whole = parts.isEmpty();
    parts.add(rest);
    while (limit == 0 && !whole && !parts.isEmpty() && parts.get(parts.size() - 1).isEmpty()) {
      parts.remove(parts.size() - 1);
    }
    return parts.toArray(new String[0]);
  }

  private static Pattern pattern(String regex) {
    if (Patterns.PARSED.size() == Patterns.MOST) {
      Patterns.PARSED.clear();
    }
    return Patterns.PARSED.computeIfAbsent(regex, Pattern::compile);
  }

  /** String's methods would parse their pattern at every call. */
  private static final class Patterns {
    static final Map<String, Pattern> PARSED = new HashMap<>();
    static final int MOST = 512;
  }
}
