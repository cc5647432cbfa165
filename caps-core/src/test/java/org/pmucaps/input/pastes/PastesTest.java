package org.pmucaps.input.pastes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.pmucaps.input.pastes.Pasted.attr;
import static org.pmucaps.input.pastes.Pasted.encoder;
import static org.pmucaps.input.pastes.Pasted.parse;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.pmucaps.input.events.Targets;
import org.pmucaps.input.pastes.Paste.Group;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.RecordingWriter;
import org.pmucaps.text.Limits;

class PastesTest {
  private static String call(int config, int cpu, int groupFd, String result) {
    return "perf_event_open({type=1, size=64, config="
        + config
        + "}, -1, "
        + cpu
        + ", "
        + groupFd
        + ", 0) = "
        + result
        + "\n";
  }

  /** Returns each group as its configs, its CPUs and the errno. */
  private static List<String> outline(String text) {
    return parse(text).groups().stream()
        .map(
            group -> {
              Request request = group.request();
              KernelAnswer answer = group.answer();
              return request.attrs().stream().map(attr -> attr.get(Field.CONFIG)).toList()
                  + " on "
                  + (request.cpus().isEmpty() ? List.of(request.cpu()) : request.cpus())
                  + (answer == null
                      ? ""
                      : answer.opened() ? " opened" : " " + answer.errno() + "@" + answer.event());
            })
        .toList();
  }

  @Test
  void rebuildsGroupsAndFoldsTheirCpus() {
    String text =
        call(1, 0, -1, "3")
            + call(1, 1, -1, "4")
            + call(5, 0, -1, "5")
            + call(2, 0, 3, "6")
            + call(2, 1, 4, "7");

    assertThat(outline(text)).containsExactly("[1, 2] on [0, 1] opened", "[5] on [0] opened");
    assertThat(parse(text).events()).hasSize(5);
  }

  @Test
  void aRefusedMemberIsAnAttemptOfItsOwn() {
    String refused = call(1, 0, -1, "3") + call(2, 0, 3, "-1 EINVAL (Invalid argument)");

    assertThat(outline(refused)).containsExactly("[1, 2] on [0] EINVAL@1");
    assertThat(outline(refused + call(3, 0, 3, "4")))
        .containsExactly("[1, 3] on [0] opened", "[1, 2] on [0] EINVAL@1");
  }

  @Test
  void aDescriptorThatComesAgainWasClosed() {
    assertThat(outline(call(1, 0, -1, "3") + call(1, 0, -1, "3"))).hasSize(1);
    assertThat(outline(call(1, 0, -1, "3") + call(1, 0, -1, "4"))).hasSize(2);
    assertThat(outline(call(1, 0, -1, "3") + call(2, 0, -1, "3") + call(4, 0, 3, "4")))
        .containsExactly("[1] on [0] opened", "[2, 4] on [0] opened");
  }

  @Test
  void groupsByOrderWherePerfPrintedNoDescriptors() {
    String text =
        """
        perf_event_attr: config 0x1
        sys_perf_event_open: pid 9  cpu 0  group_fd -1  flags 0x8
        sys_perf_event_open: pid 9  cpu 1  group_fd -1  flags 0x8
        perf_event_attr: config 0x2
        sys_perf_event_open: pid 9  cpu 0  group_fd 3  flags 0x8
        sys_perf_event_open: pid 9  cpu 1  group_fd 4  flags 0x8
        perf_event_attr: config 0x3
        sys_perf_event_open: pid 9  cpu 0  group_fd -1  flags 0x8
        sys_perf_event_open failed, error -95
        decreasing precise_ip by one (2)
        """;

    assertThat(outline(text)).containsExactly("[1, 2] on [0, 1]", "[3] on [0] null@0");
  }

  @Test
  void aMemberWithoutItsLeaderIsTakenAloneAndSaidSo() {
    assertThat(outline(call(1, 0, 9, "-1 EINVAL"))).containsExactly("[1] on [0]");
    assertThat(parse(call(1, 0, 9, "3")).notes())
        .singleElement()
        .asString()
        .contains("descriptor 9");
  }

  @Test
  void refusesWhatIsPastALimit() {
    assertThatThrownBy(() -> parse("\n".repeat(Limits.PASTE_LINES + 1)))
        .hasMessageContaining("more lines than the limit");
    String text = call(1, 0, -1, "3") + call(1, 0, 3, "4").repeat(Limits.GROUP_EVENTS);

    assertThatThrownBy(() -> parse(text))
        .hasMessageContaining("line 4097: the group has more events than the limit");
  }

  @Test
  void whatTheUserGivesOverridesThePasteAndVoidsItsAnswer() {
    Paste paste = parse(call(1, 1, -1, "-1 EACCES"));
    Group asRoot =
        paste
            .on(
                encoder("arm64-6.12-vhe"),
                new Targets(null, null, false, false, false, Caller.of("root"), 1, Map.of()))
            .get(0);
    Group onTask =
        paste
            .on(
                encoder("arm64-6.12-vhe"),
                new Targets(0, null, false, false, false, null, null, Map.of()))
            .get(0);

    assertThat(asRoot.request())
        .extracting(Request::pid, Request::cpu, Request::paranoid)
        .containsExactly(-1, 1, 1);
    assertThat(asRoot.answer()).isEqualTo(new KernelAnswer(false, Errno.EACCES, 0));
    assertThat(onTask.request()).extracting(Request::pid, Request::cpu).containsExactly(0, -1);
    assertThat(onTask.answer()).isNull();
  }

  @Test
  void readsRequestsInJson() {
    Paste paste =
        parse(
            "```json\n{\"id\":\"a\",\"pid\":-1,\"cpu\":1,\"events\":[\"task-clock\",{\"type\":1,\"size\":64,\"config\":2}]}\n```");

    assertThat(paste.events())
        .extracting(event -> event.attr().get(Field.CONFIG))
        .containsExactly(1L, 2L);
    assertThat(paste.groups().get(0).request())
        .extracting(Request::id, Request::cpu)
        .containsExactly("a", 1);
  }

  @Test
  void carriesARecordingsTypesOverByName() {
    byte[] file =
        new RecordingWriter(
                attr("type=0 config=0x6300000001"),
                attr("type=98 config=4"),
                attr("type=4 config=0x3c"))
            .feature(11, 3, "perf", "record", "-ag")
            .feature(16, 3, 99, "cpu_atom", 98, "msr", 4, "cpu")
            .feature(17, 1, "{anon_group}", 1, 2)
            .record(9, 1L)
            .file();
    Paste paste = Pastes.recorded(file, "perf.data");
    List<Group> hybrid = paste.on(encoder("x86-6.12-alderlake"), Targets.DEFAULT);
    List<Event> onArm =
        paste.on(encoder("arm64-6.12-vhe"), Targets.DEFAULT).get(1).request().events();
    long atom = Fixtures.host("x86-6.12-alderlake").pmu("cpu_atom").orElseThrow().type();
    long msr = Fixtures.host("x86-6.12-alderlake").pmu("msr").orElseThrow().type();

    assertThat(hybrid.get(0).request().attrs().get(0).get(Field.CONFIG)).isEqualTo(atom << 32 | 1);
    assertThat(hybrid.get(1).request().attrs())
        .extracting(attr -> attr.get(Field.TYPE))
        .containsExactly(msr, 4L);
    assertThat(hybrid).allMatch(group -> group.request().pid() == -1);
    assertThat(Objects.requireNonNull(onArm.get(0).problem()).message())
        .contains("no PMU named 'msr'");
    assertThat(onArm.get(1).problem()).isNull();
  }
}
