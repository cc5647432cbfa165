package org.pmucaps.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.cli.Cli;

/** What a caller in a container is told. */
class ContainersTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          docker   | check --caller root -e cpu-clock -a       | 3 | run --security-opt seccomp=unconfined IMAGE
          docker   | check -- perf stat -e cpu-clock ls        | 3 | run --cap-add=PERFMON --security-opt
          pod      | check -e cpu-clock -a                     | 1 | [container.capability-not-held]
          pod      | check -- perf stat -e cpu-clock -a ls     | 1 | {runAsUser: 0, runAsNonRoot: false, capabilities
          pod      | check -- perf stat -e sched:sched_wakeup  | 1 | run --user 0 --cap-add=PERFMON
          rootless | check -e task-clock:u --other-user        | 3 | target.in_user_namespace
          rootless | check -- perf stat -e cpu-clock -a ls     | 1 | sudo docker run --userns=host --cap-add=PERFMON
          """)
  void theRemedyComesFromOutside(String container, String command, int status, String advice) {
    Cli.Result result = MissingPmusTest.run("container-" + container, command);

    assertThat(result.status()).isEqualTo(status);
    assertThat(result.out()).contains(advice).doesNotContain("sudo perf", "sudo setcap");
  }
}
