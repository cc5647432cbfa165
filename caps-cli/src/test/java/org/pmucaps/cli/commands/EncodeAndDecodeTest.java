package org.pmucaps.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.pmucaps.cli.Cli;
import org.pmucaps.cli.Main;
import org.pmucaps.testing.Golden;

class EncodeAndDecodeTest {
  private static final String ICE_LAKE = Cli.machine("x86-6.1-icelake");

  @Test
  void encodeShowsFieldsByName() {
    Golden.check(
        Golden.CLI.resolve("encode.txt"),
        Cli.run("encode", "--machine", ICE_LAKE, "{cycles/call-graph=lbr/u,r1000000c0}").out());
  }

  @Test
  void encodeWritesCode() {
    Golden.check(
        Golden.CLI.resolve("encode.c"),
        Cli.run(
                "encode",
                "--machine",
                ICE_LAKE,
                "--as",
                "c",
                "{cs/time/k,mem:16:w}",
                "ms*/event=1/")
            .out());
    assertThat(Cli.run("encode", "--machine", ICE_LAKE, "--as", "perf", "{r400:u,0:1:u}").out())
        .isEqualTo("'{slots,instructions}:u'\n");
  }

  @Test
  void aBatchAnswersEachLineAndGoesOnAfterAnError() {
    Cli.Result result =
        Cli.pipe("cs:x\r\n\r\ncylces\ncs:u\n", "encode", "--machine", ICE_LAKE, "--batch", "-");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.json())
        .extracting(line -> line.has("error"))
        .containsExactly(true, true, false);
    assertThat(result.json().get(2))
        .hasToString(
            """
            {"input":"cs:u","events":[{"type":1,"size":64,"config":"0x3","exclude_kernel":1,"exclude_hv":1}]}""");
  }

  @Test
  void theStatusTellsAbsentFromUnreadAndMalformed() {
    assertThat(Cli.run("encode", "--machine", ICE_LAKE, "cs_etm//").status()).isEqualTo(1);
    assertThat(Cli.run("encode", "--machine", ICE_LAKE, "block:block_rq_issue").status())
        .isEqualTo(3);
    assertThat(Cli.run("encode", "--machine", ICE_LAKE, "{cs").status()).isEqualTo(2);
  }

  @Test
  void decodeShowsWhatNoStringCanCarry() {
    Golden.check(
        Golden.CLI.resolve("decode.txt"),
        Cli.run("decode", "--machine", ICE_LAKE, "--", "perf", "record", "-g", "ls").out());
  }

  @Test
  void decodeGivesPidAndCpuOnlyWhereTheInputHasThem() {
    JsonObject stated =
        Cli.pipe(
                "{\"pid\":-1,\"cpu\":1,\"events\":[{\"type\":4,\"config\":\"0x400\"}]}",
                "decode",
                "--machine",
                ICE_LAKE,
                "--json",
                "--batch",
                "-")
            .json()
            .get(0);
    assertThat(stated.get("names")).hasToString("[\"slots\"]");
    assertThat(stated.get("cpu").getAsInt()).isEqualTo(1);
    assertThat(
            Cli.run("decode", "--machine", ICE_LAKE, "--json", "-e", "cs").json().get(0).keySet())
        .containsExactly("events", "names", "groups");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aVendorsListMayComeThroughStandardInput() throws IOException {
    String java = System.getProperty("java.home") + "/bin/java";
    List<String> command =
        new ArrayList<>(List.of(java, "-cp", System.getProperty("java.class.path")));
    command.addAll(
        List.of(
            Main.class.getName(), "encode", "--machine", ICE_LAKE, "--vendor-events", "-", "far"));
    Process process =
        new ProcessBuilder(command).directory(Cli.ROOT.toFile()).redirectErrorStream(true).start();
    try (Writer in = process.outputWriter()) {
      in.write("[{\"EventName\":\"far\",\"Encoding\":\"cpu/event=0xd1/\"}]");
    }

    assertThat(process.inputReader().lines()).anyMatch(line -> line.contains("0xd1"));
    assertThat(
            Cli.run(
                    "encode",
                    "--vendor-events",
                    "-",
                    "--vendor-events",
                    "-",
                    "--machine",
                    ICE_LAKE,
                    "cs")
                .err())
        .contains("can stand for only one file");
  }

  @Test
  void aVendorsNamesWorkInBothDirections(@TempDir Path folder) throws IOException {
    String list = "[{\"EventName\":\"LOAD.FAR\",\"EventCode\":\"0xd1\",\"UMask\":\"0x20\"}]";
    String file = Files.writeString(folder.resolve("events.json"), list).toString();
    assertThat(Cli.run("encode", "--machine", ICE_LAKE, "--vendor-events", file, "load.far").out())
        .contains("0x20d1");
    assertThat(
            Cli.run("decode", "--machine", ICE_LAKE, "--vendor-events", file, "-e", "r20d1").out())
        .startsWith("load.far\n");
  }

  @Test
  void checkReportsPerfsFallbacksAndWhatIsNotModelled() {
    Cli.Result result =
        Cli.run(
            "check",
            "--machine",
            Cli.machine("x86-6.12-nopmu"),
            "--",
            "sudo perf record --off-cpu ls");
    assertThat(result.status()).isZero();
    assertThat(result.out()).contains("task-clock in place of cycles", "--off-cpu is not modelled");
  }
}
