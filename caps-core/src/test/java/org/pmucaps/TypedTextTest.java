package org.pmucaps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.RecordingWriter;
import org.pmucaps.text.Limits;

/** One box for every form of question, and the way back to its text. */
class TypedTextTest {
  private static final Preflight ARM = DetailTest.on("arm64-6.12-vhe");

  static Stream<Arguments> texts() {
    return Stream.of(
        Arguments.of("cycles:u", "events", 1),
        Arguments.of(" {cycles,instructions}, cs\n", "events", 2),
        Arguments.of("```\ncycles\n{cs,\n faults}\n```", "events", 2),
        Arguments.of("-M IPC", "metrics", 1),
        Arguments.of("perf stat -e cs,faults ls", "command", 2),
        Arguments.of("$ sudo perf stat \\\n  -e cs ls\n", "command", 1),
        Arguments.of("strace -f perf stat -e cs ls", "command", 1),
        Arguments.of("simpleperf stat -e page-faults ls", "command", 1),
        Arguments.of(
            "$ perf stat -e cs ls\nError:\nNo permission to enable cs event.", "terminal", 1),
        Arguments.of("   <not supported>      cycles:uI", "message", 1),
        Arguments.of(DetailTest.STRACE, "strace", 1),
        Arguments.of(
            "$ perf evlist -v\ncs: type: 1, size: 128, config: 0x3, disabled: 1", "perf-output", 1),
        Arguments.of(DetailTest.HEX, "hex", 1),
        Arguments.of("{\"events\":[\"cs\"]}", "requests", 1),
        Arguments.of("what perf asked for\n{\"events\":[\"cs\"]}", "requests", 1));
  }

  @ParameterizedTest
  @MethodSource("texts")
  void tellsTheFormsApart(String text, String form, int requests) {
    Question question = Question.fromText(text);
    Answer answer = ARM.check(question);

    assertThat(DetailTest.summary(answer).get("read_as").getAsString()).isEqualTo(form);
    assertThat(answer.verdicts()).hasSize(requests);
    assertThat(question.toText()).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "perf|expected a perf command",
        "perf lst|expected a perf command",
        "sudo pe|expected a perf command",
        "$ ./perf_6.1 rec|expected a perf command",
        "perf stat -e|needs a value",
        "perf record -e \"cs|never closed",
        "{cs,|expected an event",
        "cs faults|expected a comma",
        "{\"eve|holds no perf_event_attr",
        "{\"events\":[|brackets",
        "perf_event_open({ty|holds no perf_event_attr",
        "''|is empty"
      })
  void halfOfSomethingGetsItsOwnParsersMessage(String text, String message) {
    assertThatThrownBy(() -> ARM.check(Question.fromText(text)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void theLimitsOfAPasteHold() {
    for (String text :
        List.of(
            "cs,\n".repeat(Limits.TEXT_BYTES / 4 + 1),
            "a".repeat(Limits.LINE_BYTES + 1),
            "cs\n".repeat(Limits.SESSION_EVENTS + 1))) {
      assertThatThrownBy(() -> ARM.check(Question.fromText(text)))
          .isInstanceOf(InputException.class)
          .hasMessageMatching("(?s).*(limit|at most).*");
    }
  }

  @Test
  void whatWasGivenInPartsHasOneText() {
    assertThat(Question.events("a,b", "{c,d}").with(Setup.DEFAULT.onAllCpus()).toText())
        .isEqualTo("a,b,{c,d}");
    assertThat(Question.metrics("IPC", "CPI").toText()).isEqualTo("-M IPC,CPI");
    assertThat(Question.perfCommand("perf", "stat", "-e", "{a,b}", "my app").toText())
        .isEqualTo("perf stat -e '{a,b}' 'my app'");
  }

  @Test
  void aFileGivesItsDecodedTextEvenWithNoAttr() throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
      out.write("\ufeffdear list,\r\nhelp".getBytes(UTF_8));
    }

    assertThat(Question.read(new ByteArrayInputStream(zipped.toByteArray()), "mail").toText())
        .isEqualTo("dear list,\nhelp\n");
  }

  @ParameterizedTest
  @CsvSource({"-a", "-g"})
  void aRecordingsTextGetsItsVerdictsOnAnyMachine(String option, @TempDir Path folder)
      throws IOException {
    Attr onAtom = Attr.builder().set(Field.CONFIG, 99L << 32 | 1).set(Field.SIZE, 128).build();
    Attr msr = onAtom.with(Field.TYPE, 98).with(Field.CONFIG, 0);
    Attr raw = onAtom.with(Field.TYPE, 4).with(Field.CONFIG, 0x3c);
    byte[] bytes =
        new RecordingWriter(onAtom, msr, raw)
            .feature(3, "secret-host")
            .feature(11, 4, "perf", "record", option, "./secret-app")
            .feature(
                12, 3, 128, onAtom, 0, "cpu_atom/instructions/", msr, 0, "msr/tsc/", raw, 0, "r3c")
            .feature(16, 3, 99, "cpu_atom", 98, "msr", 4, "cpu")
            .feature(17, 1, "{anon_group}", 1, 2)
            .record(9, 1L)
            .file();
    Question recorded = Question.read(Files.write(folder.resolve("perf.data"), bytes));
    String text = recorded.toText();

    assertThat(text)
        .hasLineCount(2)
        .contains("\"pmu\":\"msr\"", "msr/tsc/")
        .doesNotContain("secret");
    assertThat(Question.read(new ByteArrayInputStream(bytes), "dropped").toText()).isEqualTo(text);
    assertThat(DetailTest.summary(ARM.check(recorded)).get("read_as").getAsString())
        .isEqualTo("recording");
    Setup root = Setup.DEFAULT.by(Caller.ROOT);
    for (String machine : Fixtures.recorded()) {
      Preflight preflight = DetailTest.on(machine);
      Answer direct = preflight.check(recorded.with(root));
      Answer retold = preflight.check(Question.fromText(text).with(root));
      assertThat(retold.session()).as(machine).isEqualTo(direct.session());
      assertThat(retold.causes()).as(machine).isEqualTo(direct.causes());
    }
  }
}
