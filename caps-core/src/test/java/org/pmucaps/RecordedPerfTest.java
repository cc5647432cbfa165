package org.pmucaps;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.pmucaps.model.Verdict;
import org.pmucaps.testing.RecordedCommand;

/** Replays what real perf did with everyday command lines. */
class RecordedPerfTest {
  private static final int MOST_LINES = 40;

  /** These fail for a process, a cgroup, a limit or a build of perf that no capture shows. */
  private static final Pattern HIDDEN_CAUSE =
      Pattern.compile(
          "-p 99999|-G nosuch|--bpf-counters|--cputype| -r 1 | -u user -e|^sudo perf record --kcore");

  /** These depend on perf's own tables, or on how it was built. */
  private static final Pattern MAY_BE_UNKNOWN =
      Pattern.compile(" -M | -T |--topdown|--smi-cost|--filter|-e \\w+_\\w+");

  static List<String> machines() throws IOException {
    return RecordedCommand.machines();
  }

  @ParameterizedTest
  @MethodSource("machines")
  void answersAsPerfDid(String machine) {
    Map<Path, Preflight> preflights = new HashMap<>();
    SoftAssertions softly = new SoftAssertions();
    for (RecordedCommand recorded : RecordedCommand.on(machine)) {
      Preflight preflight =
          preflights.computeIfAbsent(recorded.capture(), file -> Preflight.of(Machine.read(file)));
      Setup level = Setup.DEFAULT.atParanoid(recorded.paranoid());
      Answer answer = preflight.check(Question.perfCommand(recorded.command()).with(level));
      softly.assertThat(answer.outcome()).as("%s", recorded).isIn(allowed(recorded));

      StringBuilder text = new StringBuilder();
      Report.text(text).print(answer);
      softly
          .assertThat(text.toString().lines().count())
          .as("lines of %s", recorded)
          .isLessThanOrEqualTo(MOST_LINES);

      // A crash leaves no message.
      if (!recorded.works()
          && !recorded.output().contains("Segmentation fault")
          && !recorded.command().contains(" -u user -e")) {
        Answer pasted = preflight.check(Question.paste(recorded.terminal()).with(level));
        boolean differs =
            pasted.causes().keySet().stream()
                .anyMatch(cause -> cause.rule().equals("input.kernel-differs"));
        softly
            .assertThat(pasted.outcome() == Verdict.Outcome.REFUSED || differs)
            .as("the paste of %s", recorded)
            .isTrue();

        StringBuilder meaning = new StringBuilder();
        Report.text(meaning).explain(preflight, recorded.output());
        softly
            .assertThat(meaning.toString())
            .as("the message of %s", recorded)
            .doesNotContainPattern("\\{(pmu|event|paranoid|attr\\.)");
      }
    }
    softly.assertAll();
  }

  private static Set<Verdict.Outcome> allowed(RecordedCommand recorded) {
    Set<Verdict.Outcome> allowed =
        EnumSet.of(recorded.works() ? Verdict.Outcome.ACCEPTED : Verdict.Outcome.REFUSED);
    if (HIDDEN_CAUSE.matcher(recorded.command()).find()) {
      allowed.add(Verdict.Outcome.ACCEPTED);
    }
    // The lab runs perf 7.3 on 6.18, and these two versions differ in what they do with a failed
    // event.
    boolean skipsFailure =
        recorded.machine().contains("6.18")
            && recorded.output().contains("will be removed")
            && recorded.works();
    if (MAY_BE_UNKNOWN.matcher(recorded.command()).find() || skipsFailure) {
      allowed.add(Verdict.Outcome.UNKNOWN);
    }
    return allowed;
  }
}
