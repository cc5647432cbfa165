package org.pmucaps.input.pastes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.pmucaps.input.pastes.Pasted.attr;
import static org.pmucaps.input.pastes.Pasted.attrs;
import static org.pmucaps.input.pastes.Pasted.parse;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;

class PerfOutputTest {
  private static final String BLOCK =
      """
      Using CPUID GenuineIntel-6-9A-3
      ------------------------------------------------------------
      perf_event_attr:
        type                             3 (PERF_TYPE_HW_CACHE)
        size                             136
        config                           0x800010002 (cpu_atom/PERF_COUNT_HW_CACHE_RESULT_MISS | PERF_COUNT_HW_CACHE_OP_READ | PERF_COUNT_HW_CACHE_LL/)
        { sample_period, sample_freq }   997
        sample_type                      IP|TID|BRANCH_STACK
        read_format                      ID|LOST
        freq                             1
        precise_ip                       2
        use_clockid                      1
        { wakeup_events, wakeup_watermark } 1
        { bp_addr, config1 }             0x3f
        branch_sample_type               USER|CALL_STACK
        clockid                          -1
      ------------------------------------------------------------
      sys_perf_event_open: pid 77  cpu 3  group_fd -1  flags 0x8
      sys_perf_event_open failed, error -13
      mmap size 528384B
      """;
  private static final Attr IN_BLOCK =
      attr(
          "type=3 size=136 config=0x800010002 sample_freq=997 sample_type=0x803 read_format=0x14 freq"
              + " precise_ip=2 use_clockid wakeup_events config1=0x3f branch_sample_type=0x801 clockid=0xffffffff");

  private static final String EVLIST =
      """
      cs_etm/@tmc_etr0/u: type: 9 (uprobe), size: 128, config: 0x4000, { sample_period, sample_freq }: 1, sample_type: IP|TID|CPU|IDENTIFIER, read_format: ID, disabled: 1, exclude_kernel: 1, mmap2: 1, aux_watermark: 2097152
      mem:0x1000:w: type: 5, size: 128, { sample_period, sample_freq }: 1, sample_type: IP|TID|CPU|IDENTIFIER, read_format: ID, bp_type: 2, { bp_addr, config1 }: 0x1000, { bp_len, config2 }: 0x4
      task-clock: type: 1, size: 128, config: 0x1, sample_id_all: 1
      """;
  private static final List<Attr> IN_EVLIST =
      List.of(
          attr(
              "type=9 size=128 config=0x4000 sample_period sample_type=0x10083 read_format=4 disabled exclude_kernel mmap2 aux_watermark=2097152"),
          attr(
              "type=5 size=128 sample_period sample_type=0x10083 read_format=4 bp_type=2 bp_addr=0x1000 bp_len=4"),
          attr("type=1 size=128 config sample_id_all"));

  private static void assertIsBlock(String text) {
    Paste paste = parse(text);
    assertThat(paste.events()).extracting(Event::attr).containsExactly(IN_BLOCK);
    assertThat(paste.events().get(0).pmu()).isEqualToIgnoringCase("cpu_atom");
    assertThat(paste.groups().get(0).request().pid()).isEqualTo(77);
    assertThat(paste.groups().get(0).answer()).isEqualTo(new KernelAnswer(false, Errno.EACCES, 0));
    assertThat(paste.notes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "> ",
        ">> > ",
        "    ",
        "# ",
        " * ",
        "2031-01-02T03:04:LINE.5Z ",
        "[LINE.120] ",
        "Jan  2 03:04:05 box job[LINE]: ",
        "web_1  | ",
        "\033[1m"
      })
  void readsBehindAnyPrefix(String prefix) {
    StringBuilder block = new StringBuilder();
    int number = 7;
    for (String line : BLOCK.lines().toList()) {
      block.append(prefix.replace("LINE", Integer.toString(number++))).append(line).append('\n');
    }

    assertIsBlock("It fails:\n```console\n" + block + "```\nThanks\n");
    assertThat(attrs(EVLIST.replaceAll("(?m)^", prefix))).isEqualTo(IN_EVLIST);
  }

  @Test
  void readsABlockThatWasReflowed() {
    assertIsBlock(BLOCK.replaceAll("\\s+", " "));
    assertIsBlock(BLOCK.replaceAll(" {3,}", "\n"));
    assertIsBlock(BLOCK.replace("\n", "\n\n").replace(' ', '\u00a0'));
    assertIsBlock(BLOCK.replace("perf_event_attr:", ""));
    assertIsBlock(BLOCK.toUpperCase(Locale.ROOT));
  }

  @Test
  void readsABlockThatARemarkOrAMailerBroke() {
    assertIsBlock(
        BLOCK.replace("ID|LOST\n", "ID|LOST   <-- new\n  ^^^^^^^\n\nWhy is this set?\n\n"));
    assertIsBlock(
        BLOCK.replace("BRANCH_STACK", "BRANCH_=\nSTACK").replace("  freq", "=C2=A0 freq"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\nThat is all that I have.\n", "perf_event_attr:\n size 128\n-----"})
  void aBlockWithoutItsEndIsUnknownPastTheCut(String after) {
    String cut = BLOCK.substring(0, BLOCK.indexOf("  precise_ip"));

    for (String text : List.of(cut, cut.replace("perf_event_attr:", ""))) {
      Paste paste = parse(text + after);
      assertThat(paste.events().get(0).partialAttr().unknownFields())
          .contains(Field.PRECISE_IP, Field.CONFIG1)
          .doesNotContain(Field.EXCLUDE_KERNEL, Field.FREQ);
      assertThat(paste.notes()).singleElement().asString().contains("past the cut");
    }
  }

  @Test
  void aBlockWithoutItsStartIsAnAttrOfItsOwn() {
    Paste paste =
        parse(
            BLOCK
                + "  pinned 1\n  freq 1\n  mmap2 1\n-----\nsys_perf_event_open: pid 1 cpu 0 group_fd -1 flags 0 = 3");

    assertThat(paste.groups()).extracting(group -> group.request().pid()).containsExactly(77, 1);
    assertThat(paste.events().get(1).attr().unknownFields())
        .startsWith(Field.TYPE)
        .endsWith(Field.INHERIT);
  }

  @Test
  void whatFollowsEvlistIsNoPartOfIt() {
    String wrapped = "x: type: 1,\nsize: 128, sample_type: IP|TID|TIME, disabled: 1, inherit: 1\n";

    for (String after : List.of("Thanks", "...", "pinned 1", "$ perf script")) {
      assertThat(attrs(wrapped + after))
          .containsExactly(attr("type=1 size=128 sample_type=7 disabled inherit"));
    }
  }

  @Test
  void readsEvlistWrappedAtAnyColumn() {
    for (int width = 50; width < 100; width++) {
      assertThat(attrs(EVLIST.replaceAll("(.{" + width + "})(?=.)", "$1\n")))
          .as("cut at %d", width)
          .isEqualTo(IN_EVLIST);
      assertThat(attrs(EVLIST.replaceAll("(.{1," + width + "})( |\n)", "$1\n")))
          .as("filled to %d", width)
          .isEqualTo(IN_EVLIST);
    }
  }

  @Test
  void theEventsNameTellsItsPmuBeforeTheReadersRemark() {
    assertThat(parse(EVLIST).events()).extracting(Event::pmu).containsExactly("cs_etm", null, null);
    assertThat(parse("type 12 (msr)\nsize 136\nconfig 0 (tsc)").events().get(0).pmu())
        .isEqualTo("msr");
  }

  @Test
  void knowsWhichPrintersLeftOut0x() {
    assertThat(
            attrs(
                "x: type: 4, size: 112, config: 10, { bp_len, config2 }: c0, sample_regs_user: 100, sample_stack_user: 100"))
        .containsExactly(
            attr(
                "type=4 size=112 config=16 config2=0xc0 sample_regs_user=256 sample_stack_user=100"));
    assertThat(
            attrs(
                "x: sample_freq=10, type: 4, config: 10, size: 80, sample_type: IP|TID\ny: sample_freq=1, size: 80, sample_type: 17"))
        .containsExactly(
            attr("type=4 size=80 config=10 sample_freq=10 sample_type=3"),
            attr("size=80 sample_freq sample_type=17"));
  }

  @Test
  void readsTheTwoColumnsOfPerf3() {
    Paste paste =
        parse(
            """
            perf_event_attr:
              type                5
              size                96
              config              0
              sample_period       9
              sample_freq         9
              sample_type         0x107
              disabled            1    inherit             0
              excl.callchain_kern 0    excl.callchain_user 1
              bp_type             0x2
              bp_len              10
              config2             0xa
            ------------------------------------------------------------
            perf_event_open: pid 5  cpu 0  group_fd -1  flags 0
            """);

    assertThat(paste.events().get(0).attr())
        .isEqualTo(
            attr(
                "type=5 size=96 sample_period=9 sample_type=0x107 disabled exclude_callchain_user bp_type=2 bp_len=10"));
    assertThat(paste.groups().get(0).request().pid()).isEqualTo(5);
    assertThat(paste.groups().get(0).answer()).isNull();
  }

  @Test
  void readsReportHeadersAndADebuggersStruct() {
    Event header =
        parse(
                "# event : name = msr/tsc/, , id = { 5, 6 }, type = 7, size = 128, config = 0x10, sample_type = IP")
            .events()
            .get(0);
    Attr old =
        attrs(
                "# event : name = cycles, type = 0, config = 0x1, config1 = 0x0, config2 = 0x0, excl_usr = 0, excl_kern = 1, precise_ip = 0, id = { 5 }")
            .get(0);

    assertThat(header.attr()).isEqualTo(attr("type=7 size=128 config=16 sample_type"));
    assertThat(header.pmu()).isEqualTo("msr");
    assertThat(old.get(Field.EXCLUDE_KERNEL)).isOne();
    assertThat(old.unknownFields())
        .contains(Field.SIZE, Field.EXCLUDE_HV)
        .doesNotContain(Field.EXCLUDE_USER);
    assertThat(
            attrs(
                "$1 = {type = 4, size = 128, config = 60, {sample_period = 5, sample_freq = 5},\n  pinned = 1, __reserved_1 = 0}"))
        .containsExactly(attr("type=4 size=128 config=60 sample_period=5 pinned"));
  }

  @Test
  void saysWhatItDoesNotUnderstand() {
    Paste paste =
        parse("\nperf_event_attr:\n size 128\n sample_type IP|FUTURE\n novelty 1\n pinned 1\n ...");
    Attr attr = paste.events().get(0).attr();

    assertThat(attr.unknownFields())
        .contains(Field.SAMPLE_TYPE, Field.EXCLUSIVE)
        .doesNotContain(Field.INHERIT, Field.CONFIG3);
    assertThat(attr.get(Field.PINNED)).isOne();
    assertThat(paste.notes()).hasSize(2).allMatch(note -> note.startsWith("paste, line 2: "));
  }

  @Test
  void proseIsNoAttr() {
    assertThatThrownBy(
            () ->
                parse("The type 4 has size 128, and perf_event_attr: is a struct.\nface\ndeadbeef"))
        .hasMessageStartingWith("paste holds no perf_event_attr: expected");
  }
}
