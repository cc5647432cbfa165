package org.pmucaps.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.cli.Main;
import org.pmucaps.cli.console.Console;
import org.pmucaps.fixtures.Captures;

class ServiceTest {
  private static final String MACHINE = "x86-5.10-skylake";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cycles:kpp|-e cycles:kpp",
        "perf record -b ./app|-- perf record -b ./app",
        "-e cycles --all-cpus|-e cycles --all-cpus",
        "-C 0 -e cycles|-C 0 -e cycles",
        "$ ./pmucaps check -- perf top|-- perf top"
      })
  void theAnswerIsTheCommandLines(String question, String arguments) {
    assertThat(ask("fixes", Map.of("question", question, "paranoid", "2")))
        .isEqualTo(commandLine("--paranoid 2 " + arguments));
  }

  @ParameterizedTest
  @CsvSource({
    "--from pom.xml, a page cannot open a file",
    "--batch pom.xml, a page cannot open a file",
    "--rules rules -e cs, there is no option --rules",
    "-e cs --machine=pom.xml, leave --machine out",
    "-e cs --caller root, leave --caller out"
  })
  void noOptionOpensAFileOrOverrulesAControl(String question, String message) {
    assertThat(ask("check", Map.of("question", question)).get("error").getAsString())
        .startsWith(message);
  }

  @ParameterizedTest
  @CsvSource({"EINVAL", "einval", "22", "-22", "Invalid argument", "perf says Invalid argument"})
  void anErrnoIsExplainedAndNotPlanned(String question) {
    JsonObject explanation =
        ask("check", Map.of("question", question)).getAsJsonObject("explanation");

    assertThat(explanation.get("errno").getAsString()).isEqualTo("EINVAL");
    assertThat(ask("plan", Map.of("question", question)).keySet()).contains("error");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cs,cpu/event=0xd1/u,faults|cs,cpu/event=0xd1,umask=0x2/u,faults",
        "perf record -e cpu/event=0xd1/u ./app|perf record -e cpu/event=0xd1,umask=0x2/u ./app",
        "{cs,cpu/event=0xd1/}:u|{cs,cpu/event=0xd1,umask=0x2/}:u",
        "cpu/event=0xd1,name=foo,percore=1/P|cpu/event=0xd1,umask=0x2,name=foo,percore=1/P",
        "r1d1:u|cpu/event=0xd1,umask=0x2/u",
        "perf record -g -e cycles:u ./app|perf record -g -e cycles:u,cpu/umask=0x2/u ./app",
        "-e cycles --all-cpus|-e cycles,cpu/umask=0x2/u --all-cpus",
        "{\"events\":[{\"type\":4,\"config\":209,\"name\":\"cpu/event=1/\"}]}|cpu/event=0xd1,umask=0x2/",
        "cs:u|cs:u,cpu/umask=0x2/u",
        "''|cpu/umask=0x2/u"
      })
  void aTermChangesItsOwnEventAlone(String question, String edited) {
    Map<String, String> edit =
        Map.of("question", question, "paranoid", "2", "pmu", "cpu", "term", "umask", "value", "2");
    assertThat(ask("editBits", edit).get("text").getAsString()).isEqualTo(edited);
  }

  /** The others know nothing of PMUs: they parse options, read files and write JSON. */
  @Test
  void allThatItKnowsOfPmusComesFromThePublicApi() {
    assertThat(
            new ClassFileImporter()
                    .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                    .importPackages("org.pmucaps.web")
                    .stream()
                    .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                    .map(use -> use.getTargetClass().getBaseComponentType())
                    .filter(
                        type ->
                            type.getName()
                                .matches(
                                    "org.pmucaps.(?!model|web|teavm|cli.options|cli.console)[a-z].*"))
                    .map(JavaClass::getSimpleName))
        .containsOnly("FileInput", "JsonWriter", "Numbers", "ShellLine");
  }

  private static JsonObject ask(String call, Map<String, String> texts) {
    Service service = new Service();
    String capture = Captures.machine(MACHINE).capture();
    assertThat(service.answer(Map.of("call", "load", "machine", "m", "capture", capture)))
        .isEqualTo("{}");
    Map<String, String> arguments = new HashMap<>(texts);
    arguments.putAll(Map.of("call", call, "machine", "m"));
    return JsonParser.parseString(service.answer(arguments)).getAsJsonObject();
  }

  private static JsonObject commandLine(String arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    InputStream capture = Captures.open(MACHINE);
    List<String> words =
        Stream.of(("check --summary --verbose --machine - " + arguments).split(" ")).toList();
    Main.run(
        words,
        new Console(
            capture,
            out,
            OutputStream.nullOutputStream(),
            new Console.Surroundings(Map.of(), Path.of(""), false, false, false)));
    return JsonParser.parseString(out.toString(StandardCharsets.UTF_8)).getAsJsonObject();
  }
}
