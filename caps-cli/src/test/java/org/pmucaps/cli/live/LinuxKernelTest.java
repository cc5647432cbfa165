package org.pmucaps.cli.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.pmucaps.cli.Cli;
import org.pmucaps.files.FileInput;
import org.pmucaps.model.InputException;

/** Small real runs. They hold whatever the kernel allows this user. */
class LinuxKernelTest {
  @Test
  void anUnknownArchitectureIsNotGuessed() {
    assertThat(LinuxKernel.syscallNumber("aarch64")).isEqualTo(241);
    assertThatThrownBy(() -> LinuxKernel.syscallNumber("mips64el"))
        .isInstanceOf(InputException.class);
  }

  @Test
  void anotherMachineCannotBeAsked() {
    String machine = Cli.machine("x86-6.12-nopmu");

    assertThat(Cli.run("verify", "--machine", machine).err()).contains("cannot take --machine");
    assertThat(Cli.run("capture", "--probe", "--machine", machine).err())
        .contains("cannot take --machine");
    assertThat(Cli.run("check", "--live", "-e", "cycles", "--machine", machine).status())
        .isEqualTo(2);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void verifyAccountsForEveryRequest(@TempDir Path folder) {
    Cli.Result run = Cli.run("verify", "--count", "40", "--json", "--out", folder.toString());
    JsonObject result = run.json().get(0);
    String recording = FileInput.read(Path.of(result.getAsJsonArray("files").get(1).getAsString()));

    assertThat(
            Stream.of("agrees", "mismatches", "unknown", "transient")
                .mapToInt(key -> result.get(key).getAsInt())
                .sum())
        .isEqualTo(40);
    assertThat(run.status()).isEqualTo(Math.min(1, result.get("mismatches").getAsInt()));
    assertThat(recording.lines()).hasSize(40 - result.get("transient").getAsInt());
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aProbedCaptureReadsBack() {
    Cli.Result probed = Cli.run("capture", "--probe");

    assertThat(probed.status()).isZero();
    assertThat(Cli.pipe(probed.out(), "capture", "--machine", "-").out().lines())
        .containsAll(probed.out().lines().filter(line -> line.startsWith("# ")).toList());
    assertThat(Cli.run("capture", "--probe", "--assume", "cpu.guest=true").err())
        .contains("cannot take --assume");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void noKernelOpensAnAttrLargerThanAPage() {
    Cli.Result run =
        Cli.pipe("{\"events\":[{\"type\":1,\"size\":70000}]}", "check", "--live", "--batch", "-");

    assertThat(run.status()).isOne();
    assertThat(run.json().get(0).getAsJsonObject("kernel").get("errno").getAsString())
        .isIn("E2BIG", "EACCES", "EPERM", "ENOSYS");
  }
}
