package org.pmucaps.tools.listing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.input.capture.CaptureReader;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Access;
import org.pmucaps.model.Caller;
import org.pmucaps.model.EventKind;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;

class ListingTest {
  private static EventListing list(Checker checker, String pattern, String caller) {
    return EventListing.of(
        checker, new EventEncoder(checker.machine()), pattern, Caller.of(caller), 2);
  }

  /** Returns a machine with some more lines in its capture. */
  private static Checker with(Stream<String> lines) throws IOException {
    String capture =
        Files.readString(Fixtures.capture("x86-6.12-nopmu"))
            + lines.collect(Collectors.joining("\n"));
    return Checkers.of(
        CaptureReader.read(
            new ByteArrayInputStream(capture.getBytes(StandardCharsets.UTF_8)), "capture"));
  }

  @ParameterizedTest
  @CsvSource({
    "arm64-6.12-vhe, cycles, root, PER_TASK",
    "arm64-6.12-vhe, cycles, user, USER_SPACE_ONLY",
    "x86-6.12-nopmu, cycles, user, NOT_SUPPORTED",
    "x86-6.1-icelake, power/energy-pkg/, root, CPU_WIDE_ONLY",
    "x86-6.1-icelake, power/energy-pkg/, user, NEEDS_PRIVILEGE",
    "x86-6.1-icelake, cpu/topdown-retiring/, user, IN_GROUP_ONLY",
    "x86-6.12-nopmu, sched:sched_switch, root, PER_TASK",
    "derived/core-unknown-cpu, cycles, root, UNKNOWN"
  })
  void saysHowAnEventOpens(String machine, String event, String caller, Access access) {
    assertThat(list(Checks.on(machine), event, caller).rows())
        .filteredOn(row -> row.name().equals(event))
        .extracting(row -> row.opening().access())
        .containsExactly(access);
  }

  @ParameterizedTest
  @CsvSource({
    "MIGRATION, cpu-migrations",
    "m??or-*, minor-faults major-faults",
    "ts?, msr/tsc/",
    "no-such-event, ''"
  })
  void matchesAPartOfANameOrAWholeOne(String pattern, String names) {
    assertThat(
            list(Checks.on("x86-6.12-nopmu"), pattern, "root").rows().stream()
                .map(EventListing.Row::name)
                .collect(Collectors.joining(" ")))
        .isEqualTo(names);
  }

  @Test
  void foldsNumberedPmusAndKeepsParameters() throws IOException {
    Checker checker =
        with(
            IntStream.range(0, 2000)
                .boxed()
                .flatMap(
                    i ->
                        Stream.of(
                                "type:" + (100 + i),
                                "cpumask:0",
                                "format/event:config:0-7",
                                "format/port:config:8-11",
                                "events/reads:event=1,port=?",
                                "events/reads.unit:MiB")
                            .map(line -> SysfsPmu.DEVICES + "/acme_box_" + i + "/" + line)));
    assertThat(list(checker, "acme", "root").rows())
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.name()).isEqualTo("acme_box/reads/");
              assertThat(row.event().pmus()).hasSize(2000);
              assertThat(row.event().parameters()).containsExactly("port");
              assertThat(row.opening().detail()).startsWith("depends on driver.");
            });
  }

  @Test
  void manyTracepointsWaitForAPattern() throws IOException {
    Checker checker =
        with(
            IntStream.range(0, 60)
                .mapToObj(i -> "/sys/kernel/tracing/events/acme/e" + i + "/id:" + (5000 + i)));
    EventListing all = list(checker, "", "root");
    assertThat(all.rows()).noneMatch(row -> row.event().kind() == EventKind.TRACEPOINT);
    assertThat(all.notes())
        .singleElement()
        .asString()
        .startsWith(
            list(checker, "tracepoint", "root").rows().size() + " tracepoints are left out");
    assertThat(list(checker, "acme:*", "root").rows()).hasSize(60);
  }
}
