package org.pmucaps.teavm.java.util.regex;

import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.teavm.regex.Regex;
import org.pmucaps.teavm.regex.Search;

public final class Matcher implements MatchResult {
  private final Regex regex;
  private String text;
  private Search search;
  private int @Nullable [] bounds;

  Matcher(Regex regex, String text) {
    this.regex = regex;
    this.text = text;
    this.search = regex.in(text);
  }

  public static String quoteReplacement(String text) {
    return text.replace("\\", "\\\\").replace("$", "\\$");
  }

  public Matcher region(int start, int end) {
    Objects.checkFromToIndex(start, end, text.length());
    search.within(start, end);
    bounds = null;
    return this;
  }

  public Matcher reset() {
    return region(0, text.length());
  }

  public Matcher reset(CharSequence other) {
    text = other.toString();
    search = regex.in(text);
    return reset();
  }

  public boolean matches() {
    return found(search.atStart(true));
  }

  public boolean lookingAt() {
    return found(search.atStart(false));
  }

  public boolean find() {
    return found(search.next());
  }

  public boolean find(int start) {
    reset().search.skipTo(start);
    return find();
  }

  public Stream<MatchResult> results() {
    return Stream.generate(this::find).takeWhile(found -> found).map(found -> toMatchResult());
  }

  public MatchResult toMatchResult() {
    Matcher copy = new Matcher(regex, text);
    copy.bounds = bounds;
    return copy;
  }

  @Override
  public int start() {
    return start(0);
  }

  @Override
  public int start(int group) {
    return bounds()[2 * group];
  }

  public int start(String name) {
    return start(regex.group(name));
  }

  @Override
  public int end() {
    return end(0);
  }

  @Override
  public int end(int group) {
    return bounds()[2 * group + 1];
  }

  public int end(String name) {
    return end(regex.group(name));
  }

  @Override
  public @Nullable String group() {
    return group(0);
  }

  @Override
  public @Nullable String group(int group) {
    return start(group) < 0 ? null : text.substring(start(group), end(group));
  }

  public @Nullable String group(String name) {
    return group(regex.group(name));
  }

  @Override
  public int groupCount() {
    return search.bounds().length / 2 - 1;
  }

  public String replaceAll(String replacement) {
    return replaceAll(found -> replacement);
  }

  public String replaceAll(Function<MatchResult, String> replacer) {
    return replaced(replacer, Integer.MAX_VALUE);
  }

  public String replaceFirst(String replacement) {
    return replaceFirst(found -> replacement);
  }

  public String replaceFirst(Function<MatchResult, String> replacer) {
    return replaced(replacer, 1);
  }

  private String replaced(Function<MatchResult, String> replacer, int most) {
    StringBuilder result = new StringBuilder();
    int done = 0;
    reset();
    for (int count = 0; count < most && find(); count++) {
      result.append(text.substring(done, start()));
      done = end();
      String replacement = replacer.apply(this);
      for (int at = 0; at < replacement.length(); at++) {
        char c = replacement.charAt(at);
        if (c == '$') {
          result.append(Objects.requireNonNullElse(group(replacement.charAt(++at) - '0'), ""));
        } else {
          result.append(c == '\\' ? replacement.charAt(++at) : c);
        }
      }
    }
    return done == 0 && result.isEmpty() ? text : result.append(text.substring(done)).toString();
  }

  private boolean found(boolean isFound) {
    bounds = isFound ? search.bounds() : null;
    return isFound;
  }

  private int[] bounds() {
    if (bounds == null) {
      throw new IllegalStateException("No match found");
    }
    return bounds;
  }
}
