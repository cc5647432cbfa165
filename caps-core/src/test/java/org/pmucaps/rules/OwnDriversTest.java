package org.pmucaps.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.terms.Term;
import org.pmucaps.files.FileInput;
import org.pmucaps.files.MachineReader;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Errno;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Plan;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.plan.Planner;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.Trees;

/** A user's drivers and stages do what their files say. */
class OwnDriversTest {
  private static final String RULE =
      """
      [[rule]]
      id = "mine.test"
      stage = "%s"
      when = "%s"
      errno = "ERANGE"
      message = "no"
      """;

  @ParameterizedTest
  @CsvSource({
    "intel_core, x86-6.1-icelake, cycles",
    "amd_core, x86-7.3-zen4, cycles",
    "power10, ppc64le-6.12-power10, cycles",
    "arm_pmuv3, arm64-6.12-vhe, cycles",
    "cpum_sf, derived/s390-z15, cycles/period=1000000/"
  })
  void aStageRunsWhereverItIsAddedToADriverWithJava(String name, String machine, String events) {
    int stages = driver(name).texts("stages").size();
    for (int place = 0; place <= stages; place++) {
      Checker checker = withStage(name, place, machine, "true");
      assertThat(checker.check(Checks.request(checker, events)).errno())
          .as("at %s", place)
          .contains(Errno.ERANGE);
    }
  }

  @Test
  void anAddedStageKeepsItsPlaceAmongTheDriversOwn() {
    Checker first = withStage("intel_core", 0, "x86-6.1-icelake", "true");
    Checker last =
        withStage(
            "intel_core",
            driver("intel_core").texts("stages").size(),
            "x86-6.1-icelake",
            "x86.code == 0x3c || attr.config == 7");
    assertThat(first.check(Checks.request(first, "stalled-cycles-frontend")).errno())
        .contains(Errno.ERANGE);
    assertThat(last.check(Checks.request(last, "stalled-cycles-frontend")).errno())
        .contains(Errno.ENOENT);
    assertThat(last.check(Checks.request(last, "cycles")).errno()).contains(Errno.ERANGE);
    assertThat(last.check(Checks.request(last, "instructions")).accepted()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "software.init, x86.code == 3, belongs to another driver",
    "open.access, x86.code == 3, needs a PMU",
    "open.entry, pmu.aux, needs a PMU"
  })
  void aTermThatCanHaveNoValueInItsStageIsRefusedAsItLoads(
      String stage, String when, String reason) {
    assertThatThrownBy(() -> Checkers.vocabulary(rules(RULE.formatted(stage, when))).check())
        .hasMessageStartingWith("mine.toml, rule mine.test: when, column 1: ")
        .hasMessageContaining(reason);
  }

  @Test
  void noTermCrashesACheckInAnyStage() {
    int loaded = 0;
    for (Term term : Checkers.vocabulary(RuleBook.bundled()).terms()) {
      String machine =
          term.name().startsWith("arm.")
              ? "arm64-6.12-vhe"
              : term.name().startsWith("power.") ? "ppc64le-6.12-power10" : "x86-6.1-icelake";
      String use = term.name() + (term.takesText() ? "('x')" : "");
      for (String stage : List.of("open.access", "open.no_pmu", "software.init", "open.group")) {
        String when =
            "%1$s != %1$s || leader(%1$s) != leader(%1$s) || earlier(%1$s != %1$s) < 0"
                .formatted(use);
        Checker checker =
            new Checker(
                Fixtures.host(machine),
                Checkers.vocabulary(rules(RULE.formatted(stage, when))),
                (same, verdicts) -> List.of());
        try {
          List<Request> requests =
              Checks.requests(
                  checker, new Table("test", Map.of("events", "cycles,{cs,cycles,faults},99:1")));
          checker
              .check(new Session(requests, new Session.Options(1, 1, false)))
              .forEach(Verdict::findings);
          loaded++;
        } catch (InputException refusal) {
          assertThat(refusal).hasMessageStartingWith("mine.toml, rule mine.test");
        }
      }
    }
    assertThat(loaded).isGreaterThan(500);
  }

  @ParameterizedTest
  @ValueSource(strings = {"counters = 8", "java = 'device.counters'\ndata = { counters = 8 }"})
  void aPlanKeepsToADriversCounters(String counters) {
    Path examples = Fixtures.ROOT.resolve("docs/examples/rules");
    RuleBook book =
        Checks.rules(
            "acme.toml",
            FileInput.read(examples.resolve("acme.toml")).replace("counters = 8", counters));
    Checker checker = Checkers.of(MachineReader.read(examples.resolve("acme-board.txt")), book);
    String ten =
        IntStream.range(0, 10)
            .mapToObj(i -> "acme_ddr0/event=" + i + "/")
            .collect(Collectors.joining(","));
    Plan plan =
        Planner.plan(
            checker,
            new Session(
                Checks.requests(checker, new Table("test", Map.of("events", ten))),
                Session.Options.NONE));
    assertThat(plan.passes()).map(pass -> pass.get(0).events().size()).containsExactly(8, 2);
    assertThat(checker.check(Checks.request(checker, "{" + ten + "}")).neverRuns()).isTrue();
  }

  @Test
  void aRuleThatReplacesAnotherKeepsItsKind() {
    RuleBook book =
        rules(
            "[[rule]]\nid = 'group.never-runs'\nstage = 'group.advice'\nwhen = 'group.never_runs'\nseverity = 'warning'\nmessage = 'mine'");
    assertThat(book.rule("group.never-runs").orElseThrow().kind())
        .isEqualTo(RuleSpec.Kind.NEVER_RUNS);
  }

  @Test
  void aBehaviourThatAFileRedatesChangesTheFactsThatRestOnIt() {
    RuleBook book =
        rules(
            "[[behaviour]]\nname = 'lockdown_module'\nabout = 'Late.'\nevidence = 'A test.'\nabsent = ['..9.9']");
    MachineSnapshot machine =
        Trees.host(
            "/sys/bus/event_source/devices/software/type:1\n/proc/sys/kernel/osrelease:6.1.9");
    assertThat(Checkers.of(machine).fact("lockdown").isKnown()).isFalse();
    assertThat(Checkers.of(machine, book).fact("lockdown").is("none")).isTrue();
  }

  private static RuleBook rules(String toml) {
    return Checks.rules("mine.toml", "format = 1\n" + toml);
  }

  private static Table driver(String name) {
    return Bundle.load().stream()
        .flatMap(file -> file.tables("driver").stream())
        .filter(driver -> driver.text("name").equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static Checker withStage(String name, int place, String machine, String when) {
    List<String> stages = new ArrayList<>(driver(name).texts("stages"));
    stages.add(place, "mine.stage");
    Map<String, Object> copy = new HashMap<>(driver(name).values());
    copy.put("stages", stages);
    Table file = new Table("driver.toml", Map.of("driver", List.of(copy)));
    return Checkers.of(
        Fixtures.host(machine), rules(RULE.formatted("mine.stage", when)).with(List.of(file)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      counters = 0                                 | counters must be 1 or more
      counters = 'x86.code'                        | belongs to another driver
      counters = 2;java = 'intel.core'             | counters must be x86.counters
      counters = 'pmu.counters'                    | in terms of itself
      capabilities = { no_exclude = 'pmu.no_exclude' } | in terms of itself
      counters = "pmu.data('a')";data = { a = "pmu.data('a')" } | in terms of itself
      """)
  void aDriverThatCannotMeanWhatItSaysIsRefused(String keys, String reason) {
    String toml =
        "[[driver]]\nname = 'mine'\npmus = ['software']\ncontext = 'software'\n"
            + keys.replace(';', '\n');
    assertThatThrownBy(
            () -> {
              Checker checker = Checkers.of(Fixtures.host("x86-6.1-icelake"), rules(toml));
              checker.check(Checks.request(checker, "{cs:u,faults:u}")).findings();
            })
        .hasMessageContaining("mine.toml, driver mine")
        .hasMessageContaining(reason);
  }

  @Test
  void onlyAnX86CorePmuHasItsCounters() {
    Checker checker = Checkers.of(Fixtures.host("x86-6.1-icelake"));
    assertThat(checker.fact("x86.counters@cpu").is(8)).isTrue();
    assertThat(checker.fact("x86.counters@power").isKnown()).isFalse();
  }
}
