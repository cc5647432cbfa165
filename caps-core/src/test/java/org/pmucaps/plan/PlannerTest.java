package org.pmucaps.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.engine.Checker;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.input.events.Targets;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Plan;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.testing.Checks;

class PlannerTest {
  private static final String ARM = "arm64-6.12-vhe";
  private static final String INTEL_EVENTS =
      "cycles instructions ref-cycles branches cache-misses r0148 r01d1 r02d1 r04d0 r01c0 r08a3 r0280 r01cd r01b7 r0151 r0460";

  @ParameterizedTest
  @CsvSource({
    "x86-5.10-skylake, " + INTEL_EVENTS,
    "x86-6.1-icelake, " + INTEL_EVENTS + " slots topdown-retiring topdown-be-bound",
    "x86-6.12-sapphirerapids, " + INTEL_EVENTS,
    "x86-6.1-zen2, cycles instructions r003 r103 r0c2 r0c3",
    "ppc64le-6.12-power10, cycles instructions branches branch-misses cache-misses cache-references",
    ARM + ", cycles instructions r1 r2 r3"
  })
  void findsAsFewPassesAsBruteForce(String machine, String names) {
    Checker checker = Checks.on(machine);
    List<String> pool = List.of(names.split(" "));
    Random random = new Random(machine.hashCode());
    int mostPasses = 0;
    for (int round = 0; round < 12; round++) {
      Session session =
          session(
              checker,
              random.ints(9, 0, pool.size()).mapToObj(pool::get).collect(Collectors.joining(",")));
      Plan plan = Planner.plan(checker, session);
      assertThat(plan.leftOut()).isEmpty();
      assertThat(plan.passes()).hasSize(bruteForce(checker, session.requests()));
      assertThat(plan.seats()).filteredOn(seat -> !seat.added()).hasSize(9);
      mostPasses = Math.max(mostPasses, plan.passes().size());
    }
    assertThat(mostPasses).isGreaterThan(1);
  }

  @Test
  void triesFewGroupsForEachUnitAndStillFillsThem() {
    // The first half can use four of the eight counters.
    List<Set<Integer>> counters = new ArrayList<>(Collections.nCopies(2000, Set.of(0, 1, 2, 3)));
    counters.addAll(Collections.nCopies(2000, Set.of(0, 1, 2, 3, 4, 5, 6, 7)));
    int[] tries = {0};
    Packing packing =
        Packing.of(
            counters,
            group -> {
              tries[0]++;
              return group.cardinality() <= 8 && group.get(0, 2000).cardinality() <= 4;
            });
    assertThat(packing.groups()).hasSize(500);
    assertThat(tries[0]).isLessThan(10 * counters.size());
  }

  @Test
  void searchesWhereFirstFitIsNotEnough() {
    int[] sizes = {3, 3, 2, 2, 2, 2};
    Packing packing =
        Packing.of(
            Collections.nCopies(sizes.length, Set.of()),
            group -> group.stream().map(unit -> sizes[unit]).sum() <= 7);
    assertThat(packing.groups()).hasSize(2);
    assertThat(packing.fewest()).isTrue();
  }

  @Test
  void keepsBracesTogetherAndSharesTimeEvenly() {
    Plan plan = plan(ARM, "{r1,r2,r3,r4},{r5,r6,r7,r8},r9,task-clock");
    assertThat(plan.seats())
        .extracting(seat -> EventNames.of(seat.event()) + "@" + seat.pass() + " " + seat.share())
        .containsExactly(
            "r1@0 0.5",
            "r2@0 0.5",
            "r3@0 0.5",
            "r4@0 0.5",
            "r9@0 0.5",
            "task-clock@0 1.0",
            "r5@1 0.5",
            "r6@1 0.5",
            "r7@1 0.5",
            "r8@1 0.5");
    assertThat(plan.descriptors()).isEqualTo(6);
  }

  @Test
  void addsTheLeaderThatTheHardwareDemands() {
    assertThat(plan("x86-6.1-icelake", "topdown-retiring,cycles").seats())
        .extracting(Plan.Seat::added)
        .containsExactly(true, false, false);
    assertThat(plan("x86-6.1-icelake", "topdown-retiring,slots").seats())
        .extracting(seat -> EventNames.of(seat.event()))
        .containsExactly("slots", "topdown-retiring");
  }

  @Test
  void givesEachKindOfCoreItsOwnGroupInOnePass() {
    Plan plan = plan("x86-6.12-alderlake", "cycles,instructions");
    assertThat(plan.passes()).singleElement().satisfies(pass -> assertThat(pass).hasSize(2));
    assertThat(plan.seats()).extracting(Plan.Seat::pmu).containsOnly("cpu_core", "cpu_atom");
  }

  @Test
  void movesWhatCannotBeOpenTogetherToAnotherPass() {
    assertThat(plan(ARM, "cs_etm//,cs_etm/cycacc/,cycles").passes())
        .extracting(List::size)
        .containsExactly(2, 1);
  }

  @Test
  void warnsOfEachEventThatTheCoreLacks() {
    assertThat(plan(ARM, "r11,r1,r2,r1").findings())
        .extracting(Finding::event)
        .containsExactly(1, 2);
  }

  @Test
  void leavesOutWhatCannotOpen() {
    Plan plan = plan(ARM, "cycles,cycles:I,nosuch/event=1/");
    assertThat(plan.leftOut()).hasSize(2);
    assertThat(plan.seats()).hasSize(1);
  }

  @Test
  void saysWhetherEveryCounterUsesBpf() {
    assertThat(plan(ARM, "cycles:b,instructions").allCountersUseBpf()).isFalse();
    Plan plan = plan(ARM, "cycles:b,instructions:b");
    assertThat(plan.allCountersUseBpf()).isTrue();
    assertThat(plan.passes().get(0))
        .hasSize(2)
        .allSatisfy(request -> assertThat(request.cpus()).containsExactly(0, 1));
  }

  @Test
  void metricsShareTheirEvents() {
    Plan plan = sharing(ARM, "{r1,r2,r3},{r21,r22,r23,r24},{r4,r1,r5},{r24,r25,r26},{r8,r3,r2}");
    assertThat(names(plan)).containsExactly("r1,r2,r3,r4,r5,r8", "r21,r22,r23,r24,r25,r26");
    assertThat(plan.fewest()).isTrue();
    assertThat(plan.seats()).extracting(Plan.Seat::share).containsOnly(0.5);
  }

  @Test
  void anEventIsOpenedInEachPassThatNeedsIt() {
    assertThat(names(sharing(ARM, "{r1,r2,r3,r4,cs},{r1,r5,r8,r9,cs}")))
        .containsExactly("r1,r2,r3,r4,cs", "r1,r5,r8,r9,cs");
  }

  @Test
  void aMetricThatCannotRunIsBrokenUp() {
    Plan plan = sharing(ARM, "{r1,r2,r3,r4,r5,r8,r9},{r1,nosuch},{r10,nosuch}");
    assertThat(names(plan)).containsExactly("r1,r2,r3,r4,r5,r8", "r9,r10");
    assertThat(plan.leftOut()).hasSize(1);
  }

  @Test
  void metricsShareTheLeaderThatTheHardwareDemands() {
    assertThat(
            names(sharing("x86-6.1-icelake", "{topdown-retiring,cycles},{topdown-be-bound,slots}")))
        .containsExactly("slots,topdown-retiring,cycles,topdown-be-bound");
  }

  @Test
  void eachPmuOfAMetricHasItsOwnGroupAndCpus() {
    assertThat(sharing("x86-6.1-icelake", "{cycles,power/energy-pkg/,instructions}").passes())
        .singleElement()
        .satisfies(
            pass ->
                assertThat(pass)
                    .extracting(group -> group.events().size() + " on " + group.cpus())
                    .containsExactly("2 on [0, 1]", "1 on []"));
  }

  private static Plan sharing(String machine, String metrics) {
    return Planner.planSharing(Checks.on(machine), session(Checks.on(machine), metrics));
  }

  private static List<String> names(Plan plan) {
    return plan.passes().stream()
        .map(
            pass ->
                pass.stream()
                    .flatMap(group -> group.events().stream())
                    .map(EventNames::of)
                    .collect(Collectors.joining(",")))
        .toList();
  }

  /** Tries every division of the requests into groups. */
  private static int bruteForce(Checker checker, List<Request> units) {
    Fit fit = new Fit(checker, new EventEncoder(checker.machine()), units);
    int[] fewest = new int[1 << units.size()];
    for (int set = 1; set < fewest.length; set++) {
      fewest[set] = units.size();
      for (int group = set; group != 0; group = (group - 1) & set) {
        if (fit.of(BitSet.valueOf(new long[] {group})).isPresent()) {
          fewest[set] = Math.min(fewest[set], 1 + fewest[set ^ group]);
        }
      }
    }
    return fewest[fewest.length - 1];
  }

  private static Plan plan(String machine, String events) {
    return Planner.plan(Checks.on(machine), session(Checks.on(machine), events));
  }

  private static Session session(Checker checker, String events) {
    return new Targets(null, null, false, false, false, Caller.ROOT, 2, Map.of())
        .session(new EventEncoder(checker.machine()), List.of(events));
  }
}
