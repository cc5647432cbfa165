package org.pmucaps.teavm.regex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RegexTest {
  private static final List<String> ATOMS =
      List.of(
          "a",
          "b",
          "B",
          ".",
          "\\.",
          "\\d",
          "\\s",
          "\\S",
          "\\w",
          "\\h",
          "[a-c]",
          "[^a\\n]",
          "[^\\S\\n]",
          "[]1-]",
          "[^a[1b]]",
          "\\p{XDigit}",
          "\\P{ASCII}",
          "\\u00e9",
          "\\n");
  private static final List<String> PLACES =
      List.of("^", "$", "\\G", "\\z", "(?=a)", "(?![b1])", "(?<=a|b1)", "(?<!\\s)");
  private static final List<String> REPEATS =
      List.of(
          "", "", "", "?", "*", "+", "{2}", "{1,2}", "{2,}", "??", "*?", "+?", "{0,3}?", "?+", "*+",
          "++", "{1,2}+");
  private static final List<String> LETTERS =
      List.of(
          "a", "a", "b", "b", "A", "1", ".", " ", "\n", "\r", "\r\n", "\u00e9", "\u00a0", "\u2028",
          "-");

  private final Random random = new Random(1);

  @Test
  void findsWhatTheJdkFinds() {
    int found = 0;
    for (int i = 0; i < 20_000; i++) {
      String flags = pick(List.of("", "", "(?i)", "(?m)", "(?s)", "(?md)"));
      String source =
          flags
              + "("
              + choice(2)
              + ")("
              + choice(0)
              + ")"
              + (i % 12 == 0 && flags.isEmpty() ? "\\1" : "");
      for (int j = 0; j < 8; j++) {
        String text =
            Stream.generate(() -> pick(LETTERS))
                .limit(random.nextInt(9))
                .collect(Collectors.joining());
        Matcher expected = Pattern.compile(source).matcher(text);
        Search search = new Regex(source, 0).in(text);
        assertThat(search.atStart(true))
            .as("%s matches '%s'", source, text)
            .isEqualTo(expected.matches());
        expected.reset();
        search.within(0, text.length());
        for (; expected.find(); found++) {
          assertThat(search.next()).as("%s in '%s'", source, text).isTrue();
          assertThat(search.bounds())
              .as("%s in '%s'", source, text)
              .containsExactly(
                  expected.start(),
                  expected.end(),
                  expected.start(1),
                  expected.end(1),
                  expected.start(2),
                  expected.end(2));
        }
        assertThat(search.next()).as("%s in '%s'", source, text).isFalse();
      }
    }
    assertThat(found).isGreaterThan(50_000);
  }

  @Test
  void aRepeatGivesBackWholeCharacters() {
    Search search = new Regex("(.*)(.)\\b", 0).in("a\ud835\udc00");

    assertThat(search.atStart(true)).isTrue();
    assertThat(search.bounds()).containsExactly(0, 3, 0, 1, 1, 3);
  }

  @Test
  void refusesWhatItDoesNotKnow() {
    for (String source :
        List.of(
            "(a",
            "a)",
            "[a",
            "*",
            "a{2,1}",
            "[b-a]",
            "\\",
            "(a)(b)\\2",
            "\\p{L}",
            "[a&&b]",
            "(?x)a")) {
      assertThatThrownBy(() -> new Regex(source, 0), source)
          .isInstanceOf(PatternSyntaxException.class);
    }
  }

  private String choice(int depth) {
    StringBuilder source = new StringBuilder();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      int kind = random.nextInt(8);
      // The JDK has no one rule for a repeated group that can match nothing, so these start with a
      // character.
      source.append(
          kind == 0
              ? pick(PLACES)
              : (kind < 3 && depth > 0
                      ? "(?:" + pick(ATOMS) + "(?:" + choice(depth - 1) + "))"
                      : pick(ATOMS))
                  + pick(REPEATS));
    }
    return random.nextInt(5) == 0 ? source + "|" + choice(depth) : source.toString();
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
