package org.pmucaps.input.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.terms.Term;
import org.pmucaps.files.FileInput;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.Trees;

/** Holds what a fleet's quick key leaves out to what the one true reader makes of it. */
class CaptureNoiseTest {
  /** What a capture made by hand may have, and one made by the script does not. */
  private static final String MORE =
      """
      /proc/cpuinfo:cpu MHz : 2400.1
      /proc/cpuinfo:bogomips : 4800.2
      /proc/cpuinfo:BogoMIPS : 50.1
      /proc/cpuinfo:microcode : 0x12
      /proc/cpuinfo:apicid : 2
      /proc/cpuinfo:initial apicid : 2
      /proc/cpuinfo:Serial : 12
      /proc/sys/kernel/hostname:host1
      /proc/self/status:NSpid: 12
      # note 1
      """;

  static List<String> machines() {
    return Fixtures.recorded();
  }

  @ParameterizedTest
  @MethodSource("machines")
  void numbersThatLeaveTheKeyAloneLeaveEveryFactAlone(String name) {
    List<String> lines =
        new ArrayList<>((FileInput.read(Fixtures.capture(name)) + MORE).lines().toList());
    String original = String.join("\n", lines);
    CaptureKey key = key(original);
    int changed = 0;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      Matcher number =
          Pattern.compile("\\d(?!\\d)").matcher(line).region(line.indexOf(':') + 1, line.length());
      while (!line.startsWith(SysfsPmu.DEVICES) && number.find()) {
        String before = lines.get(i);
        lines.set(
            i,
            before.substring(0, number.start())
                + (number.group().equals("7") ? 3 : 7)
                + before.substring(number.end()));
        if (key(String.join("\n", lines)).equals(key)) {
          changed++;
        } else {
          lines.set(i, before);
        }
      }
    }
    assertThat(changed).isGreaterThan(8);
    assertThat(facts(String.join("\n", lines))).isEqualTo(facts(original));
  }

  private static CaptureKey key(String capture) {
    return CaptureKey.of(
        capture.getBytes(UTF_8), "capture", EnumSet.allOf(CaptureKey.Detail.class));
  }

  /** Returns every fact that rules can name, as the software PMU and each core PMU have it. */
  private static Map<String, List<Object>> facts(String capture) {
    Checker checker = Checkers.of(Trees.host(capture));
    Map<String, List<Object>> facts = new TreeMap<>();
    for (Term term : Checkers.vocabulary(RuleBook.bundled()).terms()) {
      if (term.isFact() && !term.takesText()) {
        facts.put(term.name(), checker.fact(term.name() + "@software").values());
        checker
            .machine()
            .corePmus()
            .forEach(
                pmu ->
                    facts.put(
                        term.name() + "@" + pmu.name(),
                        checker.fact(term.name() + "@" + pmu.name()).values()));
      }
    }
    return facts;
  }
}
