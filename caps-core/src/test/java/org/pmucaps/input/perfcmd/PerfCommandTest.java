package org.pmucaps.input.perfcmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.engine.Checker;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.testing.Checks;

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
    assertThat(attrs(Checks.firstTry(X86, null, null, "perf", "stat", "–e", "‘{cs,faults}’", "ls")))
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
    assertThat(asked("x86-6.12-alderlake", "perf stat -e cpu_atom/cycles/,nosuch -C 0").requests())
        .map(request -> request.events().get(0).problem().message())
        .containsExactly(
            "perf leaves this out: it works on CPUs 1, and not on 0",
            "this machine has no event 'nosuch'");
  }

  @Test
  void namesWhatIsNotModelled() {
    Checker checker = Checks.on(X86);
    assertThat(
            Checks.commands(checker)
                .check(Checks.invocation(checker, "perf record -v --off-cpu ls", Caller.ROOT, 2))
                .run()
                .notes())
        .containsExactly("--off-cpu is not modelled, and may change the answer");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
          me@box:/src/perf$ perf record -ag -F99 -- sleep 1      # sudo perf record -ag -F99 -- sleep 1
          perf stat -p $(pidof a b) -e "$E" 2>&1 | tee log    # sudo perf stat -p $(pidof a b) -e "$E" 2>&1 | tee log
          cd x && A=1 perf mem -t load record --ldlat=9 ./app # cd x && sudo env A=1 perf mem -t load record --ldlat=9 ./app
          time taskset -c 1 perf stat sh -c 'a; b'            # time sudo taskset -c 1 perf stat sh -c 'a; b'
          ➜ src git:(main) ✗ perf record ls && perf report     # sudo perf record ls && sudo perf report
          perf list && perf stat ls                           # perf list && sudo perf stat ls
          sudo -u nobody perf c2c record -- -a                # sudo perf c2c record -- -a
          """)
  void isWrittenAgainAsItWasTyped(String typed, String asRoot) {
    assertThat(PerfCommand.parse(List.of(typed)).asRoot()).hasToString(asRoot);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          perf report                               | expected a perf command that opens events
          perf sched latency                        | expected a perf command that opens events
          perf stat -e 'cs                          | never closed
          perf stat --all-usr ls                    | did you mean '--all-user'?
          perf stat --per ls                        | could be
          perf stat -e                              | needs a value
          perf stat -e cs -p me                     | take numbers
          perf record --call-graph dwarf,99999 ls   | a stack size is 1 to 65528
          perf record -m 1X ls                      | -m takes pages
          perf record -k wall ls                    | -k takes monotonic
          """)
  void rejectsWhatPerfRejects(String command, String message) {
    assertThatThrownBy(() -> asked(X86, command))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          perf stat -e cs/freq=9/ ls                | does not take the term 'freq'
          perf stat -e cs -G web ls                 | only with -a or -C
          perf stat --per-core ls                   | only with -a or -C
          perf stat -a -G web -e cs                 | before their cgroups
          perf stat -C 5                            | the CPUs that are online are 0-1
          perf stat --group ls                      | perf 7.3 has no option --group
          perf record -c 1 -F 1 ls                  | not both
          perf record -F 999999 --strict-freq ls    | over perf_event_max_sample_rate
          perf record -e intel_bts// ls             | only with --per-thread
          perf record -e duration_time -e intel_pt//,intel_pt// ls | takes one intel_pt event
          perf record --snapshot ls                 | needs a tracer's event
          perf record --user-regs=ax,zz ls          | no register 'zz'
          perf record -e intel_pt//u --filter 'filter a @ x,filter b @ x,start c @ x' ls | 2 address filters (nr_addr_filters), not 3
          perf top ls                               | runs no workload
          simpleperf record                         | needs a workload
          """)
  void stopsWherePerfStops(String command, String message) {
    assertThat(asked(X86, command).requests())
        .singleElement()
        .extracting(request -> request.events().get(0).problem().message())
        .asString()
        .contains(message);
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
    String command = "perf record -e cycles,intel_pt//u ls";
    Session session = Checks.firstTry(X86, Caller.USER, 2, command);
    assertThat(session.options()).isEqualTo(new Session.Options(64, 32, false));
    assertThat(attrs(session).get(0).get(Field.AUX_WATERMARK)).isEqualTo(32 * 4096 / 4);
    assertThat(Checks.firstTry(X86, Caller.ROOT, 2, command).options())
        .isEqualTo(new Session.Options(128, 1024, false));
  }

  private static Session asked(String machine, String command) {
    return Checks.firstTry(machine, null, null, command);
  }

  private static List<Attr> attrs(Session session) {
    return session.requests().stream().flatMap(request -> request.attrs().stream()).toList();
  }
}
