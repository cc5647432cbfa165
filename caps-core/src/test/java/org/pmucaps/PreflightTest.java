package org.pmucaps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.GenericEvent;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.testing.Fixtures;

/** What the library's manual names and does not show. */
class PreflightTest {
  private static final Machine ICE_LAKE =
      Machine.read(Fixtures.FOLDER.resolve("sysfs/x86-6.1-icelake.txt")).withCaller(Caller.ROOT);

  @TempDir Path folder;

  @Test
  void ownRulesChangeOnlyTheCopy() throws IOException {
    Files.writeString(
        folder.resolve("own.toml"),
        """
        format = 1

        [[rule]]
        id = "own.no-pinning"
        stage = "open.context"
        when = "attr.pinned"
        errno = "EBUSY"
        message = "this kernel pins nothing"
        why = "A vendor's patch."
        source = "kernel/events/core.c, find_get_context"
        """);
    Preflight bundled = Preflight.of(ICE_LAKE);

    assertThat(bundled.withRules(folder).check("cs:D").errno()).contains(Errno.EBUSY);
    assertThat(bundled.check("cs:D").accepted()).isTrue();
  }

  @Test
  void vendorsNamesChangeOnlyTheCopy() throws IOException {
    Path list =
        Files.writeString(
            folder.resolve("core.json"),
            """
            [{"EventName": "LOADS.MISSED", "EventCode": "0xd1", "UMask": "0x20"}]
            """);

    Verdict named = Preflight.of(ICE_LAKE.withVendorEvents(list)).check("loads.missed");

    assertThat(named.accepted()).isTrue();
    assertThat(named.request().attrs().get(0).get(Field.CONFIG)).isEqualTo(0x20d1);
    assertThat(Preflight.of(ICE_LAKE).check("loads.missed").accepted()).isFalse();
  }

  @Test
  void aMachineLoadsFromAStreamAndGivesChangedCopies() throws IOException {
    try (InputStream capture = Files.newInputStream(Fixtures.capture("x86-6.12-nopmu"))) {
      Machine machine = Machine.read(capture);
      assertThat(machine.pmus()).contains("software");
      assertThat(
              Preflight.of(machine.assuming("sysctl.perf_event_paranoid", "2"))
                  .check("task-clock:u")
                  .accepted())
          .isTrue();
      assertThat(Preflight.of(machine.withCaller(Caller.ROOT)).check("task-clock,cycles").errno())
          .contains(Errno.ENOENT);
      assertThat(Preflight.of(machine).check("task-clock:u").errno()).contains(Errno.EACCES);
    }
  }

  @Test
  void aFactOfOnesOwnRulesCanBeAssumed() throws IOException {
    Files.writeString(
        folder.resolve("own.toml"),
        """
    format = 1

    [[fact]]
    name = "own.patch"
    about = "Which patch the kernel has."
    values = ["none", "strict"]

    [[rule]]
    id = "own.strict"
    stage = "open.entry"
    when = "own.patch == 'strict'"
    errno = "EPERM"
    message = "the patch refuses everything"
    """);
    Preflight own = Preflight.of(ICE_LAKE).withRules(folder);
    assertThat(own.check("cs").outcome()).isEqualTo(Verdict.Outcome.UNKNOWN);
    assertThat(own.assuming("own.patch", "strict").check("cs").errno()).contains(Errno.EPERM);
    assertThat(
            Preflight.of(ICE_LAKE.assuming("own.patch", "none"), own.rules())
                .check("cs")
                .accepted())
        .isTrue();
    assertThatThrownBy(() -> own.assuming("own.patch", "lax"))
        .hasMessage("own.patch is one of none, strict, not 'lax'");
  }

  @ParameterizedTest
  @CsvSource({
    "kernel.el, 7",
    "arch, sparc",
    "kernel.bits, 16",
    "kernel.release, six",
    "cpus.online, 3-1",
    "page_size, 5000",
    "lockdown, on",
    "cpu.guest, maybe",
    "process.nofile, -1"
  })
  void anImpossibleValueIsRefusedAtOnce(String fact, String value) {
    assertThatThrownBy(() -> ICE_LAKE.assuming(fact, value)).isInstanceOf(InputException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "x86.counters, -1",
    "x86.counters@cpv, 4",
    "intel.core, pentium",
    "uncore.platform, acme",
    "driver.context, other",
    "kernel.ell, 2"
  })
  void whatOnlyTheRulesKnowIsRefusedWithThem(String fact, String value) {
    assertThatThrownBy(() -> Preflight.of(ICE_LAKE.assuming(fact, value)))
        .isInstanceOf(InputException.class);
  }

  @Test
  void nullsAreRefusedAtOnce() {
    List<Runnable> calls =
        List.of(
            () -> ICE_LAKE.assuming("kernel.el", null),
            () -> ICE_LAKE.assuming(null, "2"),
            () -> ICE_LAKE.withCaller(null),
            () -> Setup.DEFAULT.by(null),
            () -> Event.of(null),
            () -> new Session(List.of(), null),
            () -> Request.of(GenericEvent.CYCLES.attr()).targeting(null),
            () -> Request.of(GenericEvent.CYCLES.attr()).named(null));
    assertThat(calls)
        .allSatisfy(call -> assertThatThrownBy(call::run).isInstanceOf(NullPointerException.class));
  }

  @Test
  void aCaptureIsWrittenAndReadBackFromAStreamThatStaysOpen() throws IOException {
    InputStream capture =
        new BufferedInputStream(new ByteArrayInputStream(ICE_LAKE.capture().getBytes(UTF_8)));
    Machine again = Machine.read(capture);
    assertThat(capture.read()).isEqualTo(-1);
    assertThat(Machine.parse(again.capture()).capture()).isEqualTo(ICE_LAKE.capture());
    assertThat(again.pmus()).isEqualTo(ICE_LAKE.pmus());
  }
}
