package org.pmucaps.input.pastes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pmucaps.input.pastes.Pasted.attr;
import static org.pmucaps.input.pastes.Pasted.attrs;
import static org.pmucaps.input.pastes.Pasted.parse;

import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;

class StraceOutputTest {
  private static final String LINE =
      "perf_event_open({type=PERF_TYPE_HW_CACHE, size=0x88 /* PERF_ATTR_SIZE_??? */, config=0x4<<32|"
          + "PERF_COUNT_HW_CACHE_RESULT_MISS<<16|PERF_COUNT_HW_CACHE_OP_WRITE<<8|PERF_COUNT_HW_CACHE_LL,"
          + " sample_freq=99, sample_type=PERF_SAMPLE_IP|PERF_SAMPLE_BRANCH_STACK|0x80000000, read_format=0,"
          + " freq=1, precise_ip=2 /* requested to have 0 skid */, __reserved_1=0x2 /* Bits 63..38 */, ...},"
          + " 12, 1, -1, PERF_FLAG_PID_CGROUP|PERF_FLAG_FD_CLOEXEC) = -1 EINVAL (Invalid argument)\n";

  private static void assertIsLine(String text) {
    Paste paste = parse(text);
    Request request = paste.groups().get(0).request();
    Attr attr = request.attrs().get(0);
    Attr expected =
        attr(
            "type=3 size=136 config=0x400010102 sample_freq=99 sample_type=0x80000801 freq precise_ip=2 defer_output");

    assertThat(paste.events()).as(text).hasSize(1);
    for (int word = 0; word < attr.wordCount(); word++) {
      assertThat(attr.word(word)).as(text).isEqualTo(expected.word(word));
    }
    assertThat(attr.unknownFields())
        .as(text)
        .startsWith(Field.WAKEUP_EVENTS)
        .endsWith(Field.CONFIG3);
    assertThat(request)
        .as(text)
        .extracting(Request::pid, Request::cpu, Request::flags, Request::target)
        .containsExactly(12, 1, 12L, Request.Target.CGROUP);
    assertThat(paste.groups().get(0).answer())
        .as(text)
        .isEqualTo(new KernelAnswer(false, Errno.EINVAL, 0));
    assertThat(paste.notes()).as(text).isEmpty();
  }

  @Test
  void threadsWithTheSameCallsAreOne() {
    StringBuilder text = new StringBuilder();
    int[][] configPidAndFlags = {
      {1, 7, 0}, {1, 8, 0}, {1, 9, 0}, {2, 9, 0}, {1, 10, 0}, {1, 0, 0}, {1, 11, 4}, {1, 12, 4}
    };
    for (int[] one : configPidAndFlags) {
      text.append(
          String.format(
              Locale.ROOT,
              "perf_event_open({type=PERF_TYPE_SOFTWARE, size=64, config=%d}, %d, -1, -1, %d) = %d\n",
              one[0],
              one[1],
              one[2],
              text.length()));
    }
    Paste paste = parse(text.toString());
    assertThat(paste.groups())
        .extracting(group -> group.request().pid())
        .containsExactly(7, 9, 9, 0, 11, 12);
    assertThat(paste.notes())
        .singleElement()
        .asString()
        .contains("2 threads, with 2 of the descriptors");
  }

  @Test
  void readsALineAmongOthers() {
    assertIsLine(
        "close(3) = 0\n[pid  41] 10:11:12.000013 "
            + LINE
            + "recvmsg(4, {type=RTM_NEWADDR, flags=0}, 0) = 9\n");
    assertIsLine(
        LINE.replace(
            "open({",
            "open( <unfinished ...>\n42 read(0, \"\", 1) = 0\n41 <... perf_event_open resumed>{"));
    assertIsLine(
        LINE.replace(" 12,", " 12</sys/fs/cgroup/a>,").replace("...", "\u2026").replace("*", ""));
    assertIsLine(LINE.replace("=", "=3D").replaceAll("(.{60}[a-z])", "$1=\n"));
  }

  @Test
  void readsALineWrappedAtAnyColumn() {
    for (int width = 40; width < 130; width++) {
      assertIsLine(LINE.replaceAll("(.{" + width + "})", "$1\n"));
      assertIsLine(LINE.replaceAll("(.{1," + width + "}) ", "$1\n").replaceAll("(?m)^", "> "));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PERF_COUNT_HW_CACHE_DTLB|PERF_COUNT_HW_CACHE_OP_READ<<8|PERF_COUNT_HW_CACHE_RESULT_MISS<<16",
        "0x1 /* PERF_COUNT_HW_CACHE_RESULT_MISS */<<16|0 /* PERF_COUNT_HW_CACHE_OP_READ */<<8|0x3",
        "65539"
      })
  void theFirstAbbreviationHidesAllButThreeFields(String config) {
    Attr attr =
        attrs(
                "perf_event_open({type=0x3, size=PERF_ATTR_SIZE_VER2, config="
                    + config
                    + ", ...}, 0, -1, -1, 0) = 3")
            .get(0);

    assertThat(attr.get(Field.CONFIG)).isEqualTo(0x10003);
    assertThat(attr.unknownFields())
        .startsWith(Field.SAMPLE_PERIOD)
        .contains(Field.EXCLUDE_KERNEL)
        .endsWith(Field.BRANCH_SAMPLE_TYPE);
  }

  @Test
  void aVerboseLineHidesOnlyWhatThatStraceDidNotKnow() {
    String line =
        "perf_event_open({type=PERF_TYPE_BREAKPOINT, size=SIZE, config=0, exclusive_user=1, use_clockid=1, wakeup_events=0,"
            + " bp_type=HW_BREAKPOINT_RW, bp_addr=0x10, bp_len=10, clockid=CLOCK_BOOTTIME,"
            + " sample_max_stack=0 /* bytes 110..111: 0x5 */MORE}, 0, -1, -1, 0) = 3";
    Attr whole = attrs(line.replace("=SIZE", "=PERF_ATTR_SIZE_VER5").replace("MORE", "")).get(0);
    Attr larger =
        attrs(
                line.replace("=SIZE", "=0x80 /* PERF_ATTR_SIZE_??? */ => PERF_ATTR_SIZE_VER5")
                    .replace("MORE", ", ..."))
            .get(0);

    assertThat(whole)
        .isEqualTo(
            attr(
                    "type=5 size=112 exclude_user use_clockid bp_type=3 bp_addr=16 bp_len=10 clockid=7")
                .toBuilder()
                .extra(110, 5)
                .build());
    assertThat(larger.get(Field.SIZE)).isEqualTo(128);
    assertThat(larger.extra()).isEqualTo(Map.of(104, 5L << 48));
    assertThat(larger.unknownFields())
        .containsExactly(Field.AUX_SAMPLE_SIZE, Field.AUX_ACTION, Field.SIG_DATA);
  }

  @Test
  void anAddressAloneLeavesEveryFieldUnknown() {
    Request request =
        parse("perf_event_open(0x7ffc10, 0xffffffff, 0x2, 0xffffffff, 0) = 3")
            .groups()
            .get(0)
            .request();

    assertThat(request.attrs().get(0).fields()).isEmpty();
    assertThat(request).extracting(Request::pid, Request::cpu).containsExactly(-1, 2);
  }

  @Test
  void aLineThatIsCutOffKeepsItsWholeFields() {
    Paste paste =
        parse(
            "perf_event_open({type=PERF_TYPE_RAW, size=PERF_ATTR_SIZE_VER7, config=0x11, sample_period=10\nThanks");

    assertThat(paste.events().get(0).attr().fields())
        .containsExactly(Field.TYPE, Field.SIZE, Field.CONFIG);
    assertThat(paste.groups().get(0).place()).isEqualTo(Paste.Place.UNSTATED);
  }
}
