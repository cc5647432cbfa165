package org.pmucaps.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.cli.Cli;

/** The cause of an absence is printed wherever the absence is. */
class MissingPmusTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          missing-wsl       | check -e cpu/event=0x3c/              | 1 | virtual machine
          missing-wsl       | check -- sudo perf stat -d ./app      | 0 | virtual machine
          missing-wsl       | check -- sudo perf record ./app       | 0 | virtual machine
          missing-wsl       | check -- perf stat -e cycles ./app    | 1 | .wslconfig
          missing-arm-board | check -e cycles:u                     | 1 | in the device tree
          missing-arm-board | show                                  | 0 | without CONFIG_CORESIGHT
          missing-spe-kpti  | check -e arm_spe_0//                  | 1 | boot with kpti=off
          missing-spe-kpti  | check -- perf record -e arm_spe// ls  | 1 | boot with kpti=off
          missing-spe-kpti  | check -- sudo perf mem record ./app   | 1 | boot with kpti=off
          missing-spe-kpti  | show                                  | 0 | modprobe coresight_etm4x
          missing-amd       | check -e cpu_core/event=1/            | 1 | its CPUs have cpu
          missing-perf      | check -e cpu-clock                    | 1 | gets ENOSYS
          missing-perf      | check -- perf stat ./app              | 1 | fails with ENOSYS
          """)
  void theCauseIsPrinted(String machine, String command, int status, String cause) {
    Cli.Result result = run(machine, command);

    assertThat(result.status()).isEqualTo(status);
    assertThat(result.out().replaceAll("\\s+", " ")).contains(cause).doesNotContain("did you mean");
  }

  @ParameterizedTest
  @CsvSource({"cycels, cycles", "cpu_clock, cpu-clock"})
  void aSlipStillGetsItsHint(String written, String meant) {
    assertThat(run("missing-wsl", "check -e " + written).out())
        .contains("did you mean '" + meant + "'")
        .doesNotContain("[missing.");
  }

  static Cli.Result run(String machine, String command) {
    String named = "$0 --machine " + Cli.machine("derived/" + machine);
    return Cli.run(command.replaceFirst("\\S+", named).split(" ", -1));
  }
}
