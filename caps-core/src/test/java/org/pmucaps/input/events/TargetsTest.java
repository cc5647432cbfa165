package org.pmucaps.input.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.testing.Fixtures;

class TargetsTest {
  /** CPU 0 is a cpu_core and CPU 1 a cpu_atom. */
  private static final EventEncoder HYBRID = new EventEncoder(Fixtures.host("x86-6.12-alderlake"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cs                  |   |     | false | 0 on [-1]
          power/energy-cores/ |   |     | false | -1 on [0]
          power/energy-cores/ | 7 |     | false | 7 on [-1]
          cs                  |   | 1   | false | -1 on [1]
          cs                  | 7 | 0-1 | false | 7 on [0, 1]
          cs                  |   |     | true  | -1 on [0, 1]
          cycles              |   |     | true  | -1 on [1]; -1 on [0]
          cycles              |   | 0   | false | -1 on [0]
          cpu_core/cycles/    |   | 0-2 | false | -1 on [0, 2]
          cpu_atom/cycles/    |   | 0   | false | -1 on [0]
          cs/cpu=cpu_atom/    |   |     | false | -1 on [1]
          """)
  void placesEvents(String events, Integer pid, String cpus, boolean all, String expected) {
    Targets targets =
        new Targets(
            pid, cpus == null ? null : CpuSet.parse(cpus), all, false, false, null, null, Map.of());
    assertThat(
            targets.session(HYBRID, List.of(events)).requests().stream()
                .map(
                    each ->
                        each.pid()
                            + " on "
                            + (each.cpus().isEmpty() ? List.of(each.cpu()) : each.cpus()))
                .collect(Collectors.joining("; ")))
        .isEqualTo(expected);
  }

  @Test
  void aCgroupIsOpenedOnEachCpu() {
    Targets targets = new Targets(null, null, false, true, false, null, null, Map.of());
    Request request = targets.session(HYBRID, List.of("cs")).requests().get(0);
    assertThat(request.target()).isEqualTo(Request.Target.CGROUP);
    assertThat(request.pid()).isPositive();
    assertThat(request.cpus()).containsExactly(0, 1);
  }

  @Test
  void settingsTakeNamesAndMakeRoomForThemselves() {
    Map<Field, Long> settings =
        Targets.parseSettings(
            List.of(
                "sample_type=ip|PERF_SAMPLE_DATA_SRC|0x4",
                "sample_freq=99",
                "sig_data=1",
                "pinned"));
    Targets targets = new Targets(null, null, false, false, false, null, null, settings);
    Attr attr = targets.session(HYBRID, List.of("cs")).requests().get(0).attrs().get(0);
    assertThat(attr)
        .hasToString(
            "{type=1, size=128, config=0x3, sample_freq=99, sample_type=0x8005, pinned=1, freq=1, sig_data=0x1}");
  }

  @ParameterizedTest
  @CsvSource({
    "exclude_kernl=1, did you mean 'exclude_kernel'?",
    "precise_ip=4, holds 0 to 3",
    "config, needs a value",
    "read_format=IP, TOTAL_TIME_ENABLED"
  })
  void refusesABadSetting(String setting, String message) {
    assertThatThrownBy(() -> Targets.parseSettings(List.of(setting))).hasMessageContaining(message);
  }
}
