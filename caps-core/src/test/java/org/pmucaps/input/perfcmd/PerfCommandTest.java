package org.pmucaps.input.perfcmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.testing.Fixtures;

class PerfCommandTest {
  private static final String X86 = "x86-6.1-icelake";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$ sudo -E /usr/bin/perf_6.1 --no-pager record -ge{cs,faults} --all-user -- ls -a",
        "perf record –g –e “{cs,faults}” —all-user ls",
        "perf\u00a0record -g --event='{cs,faults}' \\\n  --all-u -o out.data ls 2>&1 | tee log",
        "```sh\nLANG=C perf record -g -e \"{cs,faults}\" --all-user ls # it's slow\n```"
      })
  void readsACommandAsItWasPasted(String pasted) {
    assertThat(attrs(asked(X86, pasted)))
        .isEqualTo(attrs(asked(X86, "perf record -g -e {cs,faults} --all-user ls")));
  }

  @Test
  void mendsWordsThatAShellHasAlreadySplit() {
    PerfCommand split = PerfCommand.parse(List.of("perf", "stat", "–e", "‘{cs,faults}’", "ls"));
    assertThat(attrs(split.asked(new EventEncoder(Fixtures.host(X86)), null, null)))
        .isEqualTo(attrs(asked(X86, "perf stat -e {cs,faults} ls")));
  }

  @Test
  void sudoMakesTheCallerRoot() {
    assertThat(asked(X86, "sudo perf stat -e cs ls").requests().get(0).caller())
        .isEqualTo(Caller.ROOT);
    assertThat(asked(X86, "perf stat -e cs sudo ls").requests().get(0).caller()).isNull();
  }

  @Test
  void anEventWithNoneOfTheChosenCpusIsRefused() {
    assertThat(asked(X86, "perf stat -e cs,nosuch -C 5").requests())
        .map(request -> request.events().get(0).problem().message())
        .containsExactly(
            "perf leaves this out: it works on CPUs 0-1, and not on 5",
            "this machine has no event 'nosuch'");
  }

  @Test
  void namesWhatIsNotModelled() {
    PerfCommand command =
        PerfCommand.parse(List.of("perf record -v -S --filter x --user-regs=ax ls"));
    assertThat(command.notModelled()).containsExactly("--snapshot", "--filter", "--user-regs");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          perf top                                  | expected a perf stat or perf record command
          perf stat -e 'cs                          | never closed
          perf stat --all-usr ls                    | did you mean '--all-user'?
          perf stat --per ls                        | could be
          perf stat -e                              | needs a value
          perf stat -e cs/freq=9/ ls                | does not take the term 'freq'
          perf stat -e cs -G web ls                 | only with -a or -C
          perf stat -a -G web -e cs                 | before their cgroups
          perf stat --topdown -a                    | not modelled: --topdown
          perf stat -e cs -p me                     | take numbers
          perf record -c 1 -F 1 ls                  | not both
          perf record -F 999999 --strict-freq ls    | over perf_event_max_sample_rate
          perf record --call-graph dwarf,99999 ls   | a stack size is 1 to 65528
          perf record -m 1X ls                      | -m takes pages
          perf record -k wall ls                    | -k takes monotonic
          perf record -e intel_bts// ls             | only with --per-thread
          perf record -e duration_time -e intel_pt//,intel_pt// ls | takes one intel_pt event
          """)
  void rejectsWhatPerfRejects(String command, String message) {
    assertThatThrownBy(() -> asked(X86, command))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void bpfCountersAreCpuWideWhateverTheTarget() {
    Session session = asked(X86, "perf stat --bpf-counters -e cycles -p 42");
    Request request = session.requests().get(0);
    assertThat(session.options().bpfCounters()).isTrue();
    assertThat(request.pid()).isEqualTo(-1);
    assertThat(request.cpus()).containsExactly(0, 1);
    assertThat(request.attrs().get(0)).hasToString("{type=0, size=144}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-e cs_etm//u                | 0x10008000",
        "-e cs_etm/contextid=0/u     | 0x10000000",
        "-e cs_etm//u --per-thread   | 0x0"
      })
  void coreSightGetsPidsAndTimesWhenTasksShareABuffer(String options, long config) {
    Session session = asked("arm64-6.12-vhe", "perf record " + options + " ls");
    assertThat(attrs(session))
        .extracting(attr -> attr.get(Field.CONFIG))
        .containsExactly(config, 9L);
    assertThat(attrs(session).get(1).has(Field.CONTEXT_SWITCH)).isTrue();
  }

  @Test
  void aTraceGetsSmallerBuffersWithoutPrivilege() {
    PerfCommand command = PerfCommand.parse(List.of("perf record -e cycles,intel_pt//u ls"));
    EventEncoder encoder = new EventEncoder(Fixtures.host(X86));
    Session session = command.asked(encoder, Caller.USER, 2);
    assertThat(session.options()).isEqualTo(new Session.Options(64, 32, false));
    assertThat(attrs(session).get(0).get(Field.AUX_WATERMARK)).isEqualTo(32 * 4096 / 4);
    assertThat(command.asked(encoder, Caller.ROOT, 2).options())
        .isEqualTo(new Session.Options(128, 1024, false));
  }

  private static Session asked(String machine, String command) {
    return PerfCommand.parse(List.of(command))
        .asked(new EventEncoder(Fixtures.host(machine)), null, null);
  }

  private static List<Attr> attrs(Session session) {
    return session.requests().stream().flatMap(request -> request.attrs().stream()).toList();
  }
}
