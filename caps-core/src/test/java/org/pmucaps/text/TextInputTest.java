package org.pmucaps.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.files.FileInput;
import org.pmucaps.files.OutputFile;

class TextInputTest {
  private static final String TEXT = "caf\u00e9 \u201cx\u201d\n\n".repeat(3000);

  @ParameterizedTest
  @CsvSource({
    "UTF-8,false",
    "UTF-8,true",
    "UTF-16LE,true",
    "UTF-16BE,true",
  })
  void everyWayOfSavingGivesTheSameText(String charset, boolean marked) throws IOException {
    for (String ending : new String[] {"\n", "\r\n", "\r"}) {
      byte[] saved =
          ((marked ? "\ufeff" : "") + TEXT.replace("\n", ending))
              .getBytes(Charset.forName(charset));

      assertThat(read(saved)).isEqualTo(TEXT);
      assertThat(read(gzip(saved))).isEqualTo(TEXT);
    }
  }

  @ParameterizedTest
  @CsvSource({"UTF-16LE", "UTF-16BE"})
  void unmarkedUtf16IsNamedAndNotGuessed(String charset) {
    assertThatThrownBy(() -> read("{}\n".getBytes(Charset.forName(charset))))
        .hasMessage("input, line 1: this is UTF-16 without a byte-order mark; save it as UTF-8");
  }

  @Test
  void aByteThatIsNoUtf8CostsOnlyItself() {
    assertThat(read("caf\u00e9 x".getBytes(ISO_8859_1))).isEqualTo("caf\ufffd x\n");
  }

  @Test
  void aCoProcessGetsEachLineAsItArrives() throws IOException {
    PipedOutputStream peer = new PipedOutputStream();
    try (TextLines lines = new TextLines(new PipedInputStream(peer), "pipe")) {
      peer.write("a\r\nb\r\nhalf".getBytes(UTF_8));
      assertThat(lines.next()).isEqualTo("a");
      assertThat(lines.isReady()).isTrue();
      assertThat(lines.next()).isEqualTo("b");
      assertThat(lines.isReady()).isFalse();
      peer.close();
      assertThat(lines.next()).isEqualTo("half");
      assertThat(lines.number()).isEqualTo(3);
      assertThat(lines.next()).isNull();
    }
  }

  @Test
  void inputPastALimitIsRefused() throws IOException {
    assertThatThrownBy(() -> read(("ok\n" + "x".repeat(Limits.LINE_BYTES + 1)).getBytes(UTF_8)))
        .hasMessage("input, line 2: the line is longer than the limit of 1 MiB");

    byte[] bomb = gzip(("x".repeat(1 << 16) + "\n").repeat(300).getBytes(UTF_8));
    try (TextLines lines = new TextLines(new ByteArrayInputStream(bomb), "bomb")) {
      assertThatThrownBy(
              () -> {
                for (int i = 0; i < 300; i++) {
                  lines.next();
                }
              })
          .hasMessageContaining("500 times its gzipped size");
    }
  }

  @Test
  void failuresAreSaidPlainly(@TempDir Path folder) throws IOException {
    byte[] cut = Arrays.copyOf(gzip(TEXT.getBytes(UTF_8)), 30);

    assertThatThrownBy(() -> read(cut)).hasMessage("cannot read input: it is cut short");
    assertThatThrownBy(() -> FileInput.read(folder))
        .hasMessageEndingWith("is a folder: expected a file");
    assertThatThrownBy(() -> FileInput.read(folder.resolve("x")))
        .hasMessageEndingWith("no such file or folder");
  }

  @Test
  void aPastedCommandIsStraightened() {
    assertThat(
            TextInput.straighten(
                "perf\u00a0stat \u2013e \u2018cpu\u2013clock\u2019 \u2014all-cpus \u2014 ls"))
        .isEqualTo("perf stat -e 'cpu-clock' --all-cpus -- ls");
    assertThat(TextInput.withoutFences("```sh\nls\n```")).isEqualTo("\nls\n");
  }

  @Test
  void aFailedWriteLeavesTheOldFile() throws IOException {
    Configuration tiny = Configuration.unix().toBuilder().setBlockSize(16).setMaxSize(64).build();
    Path file = Jimfs.newFileSystem(tiny).getPath("/work/out");
    OutputFile.write(file, "old");

    assertThatThrownBy(() -> OutputFile.write(file, "new".repeat(100)))
        .hasMessageStartingWith("cannot write /work/out");
    assertThat(Files.readString(file)).isEqualTo("old");
    try (Stream<Path> left = Files.list(file.getParent())) {
      assertThat(left).containsExactly(file);
    }
  }

  private static String read(byte[] bytes) {
    return TextInput.read(new ByteArrayInputStream(bytes), "input");
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }
}
