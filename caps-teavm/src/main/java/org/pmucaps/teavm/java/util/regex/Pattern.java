package org.pmucaps.teavm.java.util.regex;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.pmucaps.teavm.patches.StringPatches;
import org.pmucaps.teavm.regex.Regex;

/**
 * TeaVM's own miscounts nested repeats, and its look-behind takes time with the length of the text.
 */
public final class Pattern {
  private final String source;
  private final Regex regex;

  private Pattern(String source, int flags) {
    this.source = source;
    this.regex = new Regex(source, flags);
  }

  public static Pattern compile(String source) {
    return compile(source, 0);
  }

  public static Pattern compile(String source, int flags) {
    return new Pattern(source, flags);
  }

  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      quoted.append(c > 0x7f || Character.isLetterOrDigit(c) ? "" : "\\").append(c);
    }
    return quoted.toString();
  }

  public Matcher matcher(CharSequence text) {
    return new Matcher(regex, text.toString());
  }

  public Predicate<String> asPredicate() {
    return text -> matcher(text).find();
  }

  public String[] split(CharSequence text) {
    return split(text, 0);
  }

  public String[] split(CharSequence input, int limit) {
    String text = input.toString();
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (Matcher gap = matcher(text); parts.size() != limit - 1 && gap.find(); start = gap.end()) {
      if (gap.end() > 0) {
        parts.add(text.substring(start, gap.start()));
      }
    }
    return StringPatches.withRest(parts, text.substring(start), limit);
  }

  public String pattern() {
    return source;
  }

  @Override
  public String toString() {
    return source;
  }
}
