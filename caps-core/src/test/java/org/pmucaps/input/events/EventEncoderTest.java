package org.pmucaps.input.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.files.MachineReader;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.SyntaxException;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.text.Limits;

class EventEncoderTest {
  private static final EventEncoder HYBRID = on("x86-6.12-alderlake");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x86-6.1-icelake      | Instructions:k               | type=0 config=0x1 exclude_user=1 exclude_hv=1
          x86-6.1-icelake      | cpu/instructions/            | type=4 config=0xc0
          x86-6.1-icelake      | cpu/cycles/                  | type=0
          x86-6.1-icelake      | l1d-speculative-load-miss    | type=3 config=0x10200
          x86-6.1-icelake      | cpu/r1a8,edge/               | type=4 config=0x401a8
          x86-6.1-icelake      | cpu/event=1,config=0x100/    | type=4 config=0x101
          x86-6.1-icelake      | cpu/event=slots/             | type=4 config=0x400
          x86-6.1-icelake      | cycles/freq=99,no-inherit=0/ | type=0 sample_freq=99 inherit=1 freq=1
          x86-6.1-icelake      | cycles:P                     | type=0 precise_ip=3
          x86-6.1-icelake      | intel_pt//                   | type=9 config=0x300e601
          x86-6.1-icelake      | intel_pt/tsc=0,cyc/          | type=9 config=0x300e203
          x86-6.1-icelake      | mem:16:x                     | type=5 bp_type=4 bp_addr=0x10 bp_len=8
          arm64-6.12-vhe       | mem:16:x                     | type=5 bp_type=4 bp_addr=0x10 bp_len=4
          x86-6.12-nopmu       | cycles                       | type=0
          x86-6.12-nopmu       | sched:sched_process_exec     | type=2 config=0x12f
          x86-6.12-nopmu       | {cs:u,faults:D}:ke           | {type=1 config=0x3 exclusive=1 exclude_hv=1,type=1 config=0x2 pinned=1 exclude_user=1 exclude_hv=1}
          x86-6.12-alderlake   | cycles                       | type=0 config=0xa00000000,type=0 config=0x400000000
          x86-6.12-alderlake   | {cs,cycles}                  | {type=1 config=0x3,type=0 config=0xa00000000},type=0 config=0x400000000
          x86-6.12-alderlake   | {cpu_core/r1/,cpu_atom/r1/}  | {type=4 config=0x1,type=10 config=0x1}
          x86-6.12-alderlake   | arb/event=1/                 | type=20 config=0x1,type=21 config=0x1
          x86-6.12-alderlake   | uncore_a*[!0]/event=1/       | type=21 config=0x1
          x86-6.12-alderlake   | default_core/event=1/        | type=10 config=0x1
          arm64-6.12-biglittle | cycles,duration_time         | type=0 config=0xb00000000,type=0 config=0xa00000000
          """)
  void encodes(String machine, String text, String expected) {
    assertThat(
            on(machine).encode(text).stream()
                .map(EventEncoderTest::describe)
                .collect(Collectors.joining(",")))
        .isEqualTo(expected);
  }

  @Test
  void armKernelsBeforeExtendedTypesGetOnePlainEventForEachKindOfCore() {
    EventEncoder old =
        new EventEncoder(Fixtures.host("arm64-6.12-biglittle").assuming("kernel.release", "6.1"));
    List<Event> events = old.encode("cycles").stream().flatMap(List::stream).toList();
    assertThat(events)
        .extracting(Event::pmu)
        .containsExactly("armv8_cortex_a53", "armv8_cortex_a72");
    assertThat(events).allMatch(event -> event.attr().get(Field.CONFIG) == 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cycles:ux                 | x         | 'x' is no modifier
          cycles:uku                | u         | given twice
          {cs:pp}:pp                | pp        | three times at most
          cs:W                      | W         | belongs after a group
          {cs,{faults}}             | {         | cannot hold another group
          cs;faults                 | ;         | expected a comma or the end
          cpu_core/event=256/       | event=256 | event holds 0 to 255 (0xff), not 256 (0x100)
          cpu_core/umask/           | umask     | needs a value
          cpu_core/edge=on/         | edge=on   | takes a number
          cpu_core/edge/:u          | :         | with no colon
          cpu_core/slots,mem-loads/ | mem-loads | only one
          cs/perod=5/               | perod=5   | did you mean 'period'?
          cs/branch_type=anny/      | branch_type=anny | did you mean 'any'?
          sched:sched_switch/freq=1/ | freq=1   | a tracepoint does not take
          mem:0x10:rr               | r         | given twice
          1:18446744073709551616    | 18446744073709551616 | does not fit in 64 bits
          duration_time             | duration_time | opens no event
          """)
  void pointsAtBadSyntax(String text, String underlined, String reason) {
    SyntaxException fault = catchThrowableOfType(SyntaxException.class, () -> HYBRID.encode(text));
    assertThat(fault.reason()).contains(reason);
    assertThat(text.substring(fault.start(), fault.end())).isEqualTo(underlined);
    assertThat(fault).hasMessageContaining("column " + (text.lastIndexOf(underlined) + 1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cylces:u           | cylces   | did you mean 'cycles'?
          cpu/event=1/       | cpu      | its CPUs have cpu_atom and cpu_core
          cpu_core/umsak=1/u | umsak=1  | did you mean 'umask'?
          msr                | msr      | is a PMU, not an event
          """)
  void whatTheMachineLacksIsAProblem(String text, String underlined, String message) {
    Event.Problem problem = first(HYBRID, text).problem();
    assertThat(problem.message()).contains(message);
    assertThat(text.substring(problem.start(), problem.end())).isEqualTo(underlined);
    assertThat(problem.missing()).isNull();
  }

  @Test
  void aTracepointThatWasNotReadIsMissingAndNotAbsent() {
    assertThat(first(HYBRID, "block:block_rq_issue").problem().missing().how())
        .contains("events/block/block_rq_issue/id");
  }

  @Test
  void eachPartOfTheTextKnowsTheBitsThatItDecides() {
    String text = "cs, cpu_core/slots,edge,name=mine/upp";
    Event.Source source = HYBRID.encode(text).get(1).get(0).source();
    assertThat(source.name()).isEqualTo("mine");
    assertThat(text.substring(source.start(), source.end())).startsWith("cpu_core").endsWith("pp");
    assertThat(deciding(source, new Field.Bits(Field.CONFIG, 0x400))).containsExactly("slots");
    assertThat(deciding(source, new Field.Bits(Field.CONFIG, 1 << 18))).containsExactly("edge");
    assertThat(deciding(source, Field.Bits.of(Field.EXCLUDE_KERNEL))).containsExactly("u");
    assertThat(deciding(source, Field.Bits.of(Field.PRECISE_IP))).containsExactly("pp");
  }

  @ParameterizedTest
  @CsvSource({
    "contextid:config:14, 14",
    "contextid:config:14 contextid_in_vmid:config:15 pid:config:15, 15",
    "contextid:config:15, 15",
    "contextid:config:15 contextid1:config:14 contextid2:config:15, 15"
  })
  void pidTracesThePidOnEveryLayout(String formats, int bit) throws IOException {
    EventEncoder encoder = with("cs_etm", ("format/" + formats).replace(" ", " format/"));
    assertThat(first(encoder, "cs_etm/pid/u").attr().get(Field.CONFIG)).isEqualTo(1L << bit);
  }

  @Test
  void aSinkIsNamedAfterAnAtSign() throws IOException {
    EventEncoder encoder = with("cs_etm", "format/sinkid:config2:0-31 sinks/tmc_etr0:0xa7c3dddd");
    assertThat(first(encoder, "cs_etm/@tmc_etr0/").attr().get(Field.CONFIG2))
        .isEqualTo(0xa7c3ddddL);
    assertThat(first(encoder, "cs_etm/@tmc_etf0/").problem().message()).endsWith("it has tmc_etr0");
  }

  @Test
  void aliasesTakeParametersAndMayLookLikeRawCodes() throws IOException {
    EventEncoder encoder =
        with(
            "box",
            "format/event:config:0-3,8-11 format/core:config1:0-7 events/busy:event=0x12,core=?"
                + " events/read:event=1 events/broken:event=0x100");
    Attr busy = first(encoder, "box/busy,core=7/").attr();
    assertThat(List.of(busy.get(Field.CONFIG), busy.get(Field.CONFIG1)))
        .containsExactly(0x102L, 7L);
    assertThat(first(encoder, "busy").problem().message()).endsWith("add core=N");
    assertThat(first(encoder, "box/read/").attr().get(Field.CONFIG)).isEqualTo(1);
    assertThat(first(encoder, "broken").problem().message()).contains("does not fit its PMU");
  }

  @Test
  void sizesHaveLimits() {
    assertThatThrownBy(() -> HYBRID.encode("{" + "cs,".repeat(Limits.GROUP_EVENTS) + "cs}"))
        .hasMessageContaining("a group has at most");
    assertThatThrownBy(() -> HYBRID.encode("cs/" + "nr,".repeat(Limits.EVENT_TERMS) + "nr/"))
        .hasMessageContaining("an event has at most");
    assertThatThrownBy(() -> HYBRID.encode("cs,".repeat(Limits.SESSION_EVENTS) + "cs"))
        .hasMessageContaining("a list has at most");
  }

  @Test
  void anyTextEncodesOrGetsAPlaceInIt() {
    String[] pieces =
        ("cs cycles cpu_core cpu_* mem r1 1 0x event slots name cpu max-stack call-graph sched u p D"
                + " : : / / / , , = = { } ' @ ? [ ] - é \t")
            .split(" ", -1);
    Random random = new Random(1);
    for (int i = 0; i < 5_000; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(random.nextInt(9), 0, pieces.length).forEach(piece -> text.append(pieces[piece]));
      try {
        assertThat(HYBRID.encode(text.toString())).isNotEmpty();
      } catch (SyntaxException fault) {
        assertThat(fault.end()).as("%s", text).isBetween(fault.start(), text.length());
      }
    }
  }

  private static List<String> deciding(Event.Source source, Field.Bits bits) {
    return source.terms().stream()
        .filter(term -> term.bits().stream().anyMatch(bits::overlaps))
        .map(term -> source.text().substring(term.start(), term.end()))
        .toList();
  }

  private static String describe(List<Event> group) {
    String attrs =
        group.stream()
            .map(event -> event.attr().toString().replaceAll(", size=\\d+|[{},]", ""))
            .collect(Collectors.joining(","));
    return group.size() == 1 ? attrs : "{" + attrs + "}";
  }

  private static Event first(EventEncoder encoder, String text) {
    return encoder.encode(text).get(0).get(0);
  }

  private static EventEncoder on(String machine) {
    return new EventEncoder(Fixtures.host(machine));
  }

  /** Returns a machine with one PMU, whose files are given as PATH:TEXT words. */
  private EventEncoder with(String pmu, String files) throws IOException {
    String start = SysfsPmu.DEVICES + "/" + pmu + "/";
    String capture = start + "type:9\n" + start + files.replace(" ", "\n" + start) + "\n";
    return new EventEncoder(
        MachineReader.read(Files.writeString(folder.resolve("m.txt"), capture)));
  }

  @Test
  void aFormatOnAGenericEventIsWellFormedAlsoWithNoCorePmu() {
    EventEncoder bare = new EventEncoder(Fixtures.host("x86-6.12-nopmu"));

    assertThat(bare.encode("cycles/edge/").get(0).get(0).problem()).isNotNull();
  }
}
