package org.pmucaps.drivers.uncore;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.files.FileInput;
import org.pmucaps.machine.FactValue;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.rules.Table;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.Trees;

class UncoreTest {
  private static final String SERVER = "derived/intel-uncore-broadwell-ep";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # The fixed counter is beside the general ones.
          ubox/event=1/,ubox/event=2/,ubox/event=0xff/                             | ACCEPTED - at -1
          ubox/event=1/,ubox/event=2/,ubox/event=3/                                | REFUSED EINVAL at 2
          # An event with one choice is placed first, whenever it was opened.
          cbox_0/event=1/,cbox_0/event=9/,cbox_0/event=0x11/                       | ACCEPTED - at -1
          cbox_0/event=9/,cbox_0/event=9/,cbox_0/event=0x11/                       | REFUSED EINVAL at 2
          pcu/event=0x80/,pcu/event=0x81/,pcu/event=0xc0/,pcu/event=1/             | ACCEPTED - at -1
          pcu/event=0x80/,pcu/event=0x81/,pcu/event=0xc0/,pcu/event=0xfe/          | REFUSED EINVAL at 3
          # A filter matters only to the events that use its field.
          cbox_0/event=1,tid_en,filter_tid=1/,cbox_0/event=1,filter_tid=2/         | ACCEPTED - at -1
          cbox_0/event=1,tid_en,filter_tid=1/,cbox_0/event=1,tid_en,filter_tid=2/  | REFUSED EINVAL at 1
          qpi_0/event=0x38,mask0=1/,qpi_0/event=0x38,mask0=1/                      | ACCEPTED - at -1
          qpi_0/event=0x38,mask0=1/,qpi_0/event=0x38,mask0=2/                      | REFUSED EINVAL at 1
          """)
  void checksAGroupAgainstItsBox(String members, String expected) {
    String events = "{uncore_" + members.replace("/,", "/,uncore_") + "}";
    assertThat(answer(events, 0)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          45 | event=0x1b/,event=0x1c/,event=0x34/,event=0x35/                | ACCEPTED - at -1
          45 | event=0x1b/,event=0x1c/,event=0x1d/                            | REFUSED EINVAL at 2
          62 | event=0x34/,event=0x35/,event=0x37/                            | REFUSED EINVAL at 2
          # The opcode moved to the top half of the filter with Ivy Bridge.
          45 | config=0x135,config1=0x800000/,config=0x336/                   | REFUSED EINVAL at 1
          62 | config=0x135,config1=0x800000/,config=0x336/                   | ACCEPTED - at -1
          62 | config=0x135,config1=0x10000000000000/,config=0x336/           | REFUSED EINVAL at 1
          """)
  void checksTheCacheBoxesOfSandyAndIvyBridgeServers(int model, String members, String expected) {
    String events = "{uncore_cbox_0/" + members.replace("/,", "/,uncore_cbox_0/") + "}";
    assertThat(answer(events, 0, "cpu.model=" + model)).isEqualTo(expected);
  }

  @Test
  void isUnsureOfAClashBeforeTheLimitsWereCorrected() {
    String two = "{uncore_cbox_0/event=0x11/,uncore_cbox_0/event=0x11/}";
    assertThat(answer(two, 0, "kernel.release=5.15.5")).isEqualTo("REFUSED EINVAL at 1");
    assertThat(answer(two, 0, "kernel.release=5.15.4")).startsWith("UNKNOWN");
  }

  @Test
  void knowsTheIdleStatesOfADie() {
    Checker checker = Checkers.of(Trees.host("/sys/bus/event_source/devices/cstate_die/type:12\n"));
    assertThat(
            checker
                .bound(checker.machine().pmu("cstate_die").orElseThrow())
                .binding()
                .spec()
                .name())
        .isEqualTo("cstate");
  }

  @Test
  void movesAnEventToTheReaderOfItsOwnSocket() {
    Checker checker = Checks.on(SERVER);
    assertThat(
            checker
                .check(Session.of(request("{task-clock,uncore_ubox/event=1/}", 2)))
                .get(0)
                .findings()
                .get(0)
                .message())
        .contains("is moved to CPU 0");
    assertThat(answer("{task-clock,uncore_ubox/event=1/}", 1)).isEqualTo("ACCEPTED - at -1");
  }

  @Test
  void leavesADiscoveredCountOpenUntilItIsGiven() {
    String three = "{uncore_pcu/event=1/,uncore_pcu/event=2/,uncore_pcu/event=3/}";
    assertThat(answer("uncore_pcu/event=1/", 0, "cpu.model=143")).isEqualTo("ACCEPTED - at -1");
    assertThat(answer(three, 0, "cpu.model=143")).startsWith("UNKNOWN");
    assertThat(answer(three, 0, "cpu.model=143", "uncore.counters@uncore_pcu=2"))
        .isEqualTo("REFUSED EINVAL at 2");
  }

  @Test
  void knowsNoLimitsOnAPlatformThatNoRuleDescribes() {
    String two = "{uncore_cbox_0/event=0x11/,uncore_cbox_0/event=0x11/}";
    assertThat(answer("uncore_cbox_0/event=0x11/", 0, "cpu.model=87"))
        .isEqualTo("ACCEPTED - at -1");
    assertThat(answer(two, 0, "cpu.model=87", "uncore.counters=4")).startsWith("UNKNOWN");
  }

  @ParameterizedTest
  @CsvSource({
    "x86-5.10-skylake, skylake_sp",
    "x86-6.1-icelake, ice_lake_sp",
    "x86-7.3-icelake, ice_lake_sp",
    "x86-6.12-alderlake, tiger_lake"
  })
  void findsThePlatformFromThePmusAlone(String whole, String platform) {
    String pmus =
        FileInput.read(Fixtures.capture(whole))
            .lines()
            .filter(line -> line.startsWith("/sys/bus/"))
            .collect(Collectors.joining("\n"));
    assertThat(Checkers.of(Trees.host(pmus)).fact(UncorePlatform.FACT).value()).isEqualTo(platform);
    assertThat(Checks.on(whole).fact(UncorePlatform.FACT).value()).isEqualTo(platform);
  }

  @Test
  void readsEveryBoxOfEveryPlatform() {
    for (Table platform : Checks.on(SERVER).book().table("uncore").tables("platform")) {
      StringBuilder capture = new StringBuilder("/proc/sys/kernel/arch:x86_64\n");
      int type = 10;
      for (Table box : platform.tables("box")) {
        String name = UncorePlatform.words(box, "names").get(0);
        capture.append("/sys/bus/event_source/devices/uncore_" + name + "/type:" + type++ + "\n");
      }
      Checker checker =
          Checkers.of(
              Trees.host(capture.toString()).assuming(UncorePlatform.FACT, platform.text("name")));
      assertThat(checker.machine().pmus().values())
          .extracting(pmu -> checker.describe(pmu).facts().get("uncore.has_fixed_counter"))
          .hasSameSizeAs(platform.tables("box"))
          .allMatch(FactValue::isKnown);
    }
  }

  private static String answer(String events, long cpu, String... assumptions) {
    return Checks.gist(
        Checks.on(SERVER, assumptions).check(Session.of(request(events, cpu))).get(0));
  }

  private static Request request(String events, long cpu) {
    return Checks.requests(
            Checks.on(SERVER), new Table("test", Map.of("events", events, "cpu", cpu)))
        .get(0);
  }
}
