package org.pmucaps.teavm.regex;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Parses the JDK's regular expressions, less what pmucaps has no use for and this refuses:
 * Unicode's classes and cases, intersections of sets, and references to any group but the first.
 */
public final class Regex {
  private static final CharSet LINE_ENDS =
      CharSet.ranges("\n\n\r\r\u2028\u2029").or(CharSet.range(0x85, 0x85));
  private static final Map<String, String> CLASSES =
      Map.of(
          "d", "09",
          "s", "\t\r  ",
          "w", "azAZ09__",
          "h",
              "\t\t  \u00a0\u00a0\u1680\u1680\u180e\u180e\u2000\u200a\u202f\u202f\u205f\u205f\u3000\u3000",
          "p{XDigit}", "09afAF",
          "p{ASCII}", "\0\177");
  private static final Map<Character, Integer> FLAGS =
      Map.of(
          'i',
          Pattern.CASE_INSENSITIVE,
          's',
          Pattern.DOTALL,
          'm',
          Pattern.MULTILINE,
          'd',
          Pattern.UNIX_LINES);

  private final String source;
  private final Map<String, Integer> names = new HashMap<>();
  private final Step first;
  private int flags;
  private int at;
  private int groups;
  private int slots;

  public Regex(String source, int flags) {
    this.source = source;
    this.flags = flags;
    Part whole = choice();
    require(at == source.length());
    first =
        whole.before(
            (search, end) ->
                (!search.mustReachEnd || end == search.to) && Step.END.matches(search, end));
  }

  public Search in(String text) {
    return new Search(text, first, groups, slots);
  }

  public int group(String name) {
    return Objects.requireNonNull(names.get(name));
  }

  private Part choice() {
    Part sequence = Part.EMPTY;
    while (at < source.length() && peek() != '|' && peek() != ')') {
      sequence = sequence.then(repeated(atom()));
    }
    return takes("|") ? sequence.or(choice()) : sequence;
  }

  private Part repeated(Part body) {
    Repeat repeat;
    if (takes("{")) {
      int least = number();
      int most = !takes(",") ? least : peek() == '}' ? Part.ENDLESS : number();
      require(takes("}") && least <= most);
      repeat = new Repeat(body, least, most);
    } else if (takes("?")) {
      repeat = new Repeat(body, 0, 1);
    } else if (peek() == '*' || peek() == '+') {
      repeat = new Repeat(body, next() == '+' ? 1 : 0, Part.ENDLESS);
    } else {
      return body;
    }
    slots += 2;
    return takes("+")
        ? repeat.possessive()
        : takes("?") ? repeat.lazy(slots - 2) : repeat.greedy(slots - 2);
  }

  private Part atom() {
    CharSet lineEnds = has(Pattern.UNIX_LINES) ? CharSet.range('\n', '\n') : LINE_ENDS;
    if (takes("(")) {
      return group();
    } else if (takes("[")) {
      return Part.of(set());
    } else if (takes(".")) {
      return Part.of((has(Pattern.DOTALL) ? CharSet.NONE : lineEnds).not());
    } else if (peek() == '^' || peek() == '$') {
      Anchors anchors = new Anchors(has(Pattern.MULTILINE), lineEnds);
      return Part.where(next() == '^' ? anchors::isStart : anchors::isEnd);
    } else if (takes("\\b")) {
      return Part.where(Anchors::isWordEdge);
    } else if (takes("\\z")) {
      return Part.where((search, place) -> place == search.to);
    } else if (takes("\\1")) {
      return Part.FIRST_GROUP_AGAIN;
    } else if (takes("\\G")) {
      return Part.where((search, place) -> place == search.previousEnd);
    }
    require("*+?{".indexOf(peek()) < 0);
    return Part.of(member(false));
  }

  private Part group() {
    int outerFlags = flags;
    Part part;
    if (takes("?=") || takes("?!")) {
      boolean wanted = source.charAt(at - 1) == '=';
      part = choice().ahead(wanted);
    } else if (takes("?<=") || takes("?<!")) {
      boolean wanted = source.charAt(at - 1) == '=';
      part = choice().behind(wanted, slots++);
    } else if (peek() != '?' || source.startsWith("?<", at)) {
      int group = ++groups;
      if (takes("?<")) {
        int end = source.indexOf('>', at);
        require(end > at && names.put(source.substring(at, end), group) == null);
        at = end + 1;
      }
      part = choice().captured(group, slots++);
    } else {
      for (at++; FLAGS.containsKey(peek()); at++) {
        flags |= FLAGS.getOrDefault(peek(), 0);
      }
      // On their own, flags last to the end of the group around them.
      if (takes(")")) {
        return Part.EMPTY;
      }
      require(takes(":"));
      part = choice();
    }
    require(takes(")"));
    flags = outerFlags;
    return part;
  }

  private CharSet set() {
    boolean negated = takes("^");
    CharSet set = CharSet.NONE;
    do {
      require(!takes("&&"));
      set = set.or(takes("[") ? set() : member(true));
    } while (!takes("]"));
    return negated ? set.not() : set;
  }

  /** Reads a class such as \d, a character, or in a set a range. */
  private CharSet member(boolean inSet) {
    if (peek() == '\\' && at + 1 < source.length()) {
      char letter = source.charAt(at + 1);
      int end =
          letter == 'p' || letter == 'P' ? Math.max(at + 2, source.indexOf('}', at) + 1) : at + 2;
      String ranges = CLASSES.get(Character.toLowerCase(letter) + source.substring(at + 2, end));
      if (ranges != null) {
        at = end;
        return Character.isUpperCase(letter)
            ? CharSet.ranges(ranges).not()
            : CharSet.ranges(ranges);
      }
    }
    int least = literal();
    int most = inSet && !source.startsWith("-]", at) && takes("-") ? literal() : least;
    require(least <= most);
    return has(Pattern.CASE_INSENSITIVE)
        ? CharSet.range(least, most).inEitherCase()
        : CharSet.range(least, most);
  }

  private int literal() {
    if (!takes("\\")) {
      return next();
    }
    int c = next();
    if (c == 'x' || c == 'u') {
      int code = 0;
      for (int left = c == 'x' ? 2 : 4; left > 0; left--) {
        int digit = Character.digit(next(), 16);
        require(digit >= 0);
        code = code * 16 + digit;
      }
      return code;
    }
    int control = "tnrfae".indexOf(c);
    require(control >= 0 || c > 0x7f || !Character.isLetterOrDigit(c));
    return control < 0 ? c : "\t\n\r\f\007\033".charAt(control);
  }

  private int number() {
    int start = at;
    while (peek() >= '0' && peek() <= '9') {
      at++;
    }
    require(at > start && at - start < 10);
    return Integer.parseInt(source.substring(start, at));
  }

  private boolean has(int flag) {
    return (flags & flag) != 0;
  }

  private char peek() {
    return at < source.length() ? source.charAt(at) : 0;
  }

  private int next() {
    require(at < source.length());
    int c = source.codePointAt(at);
    at += Character.charCount(c);
    return c;
  }

  private boolean takes(String text) {
    boolean isThere = source.startsWith(text, at);
    at += isThere ? text.length() : 0;
    return isThere;
  }

  private void require(boolean isRight) {
    if (!isRight) {
      throw new PatternSyntaxException("not understood", source, at);
    }
  }
}
