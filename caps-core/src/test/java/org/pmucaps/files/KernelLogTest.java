package org.pmucaps.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** On the real device, a read past the last record would wait for ever. */
class KernelLogTest {
  @Test
  void readingStopsAtTheEndOfBoot() throws IOException {
    assertThat(
            read(
                "5,0,0,-;first\n KEY=x\n",
                "6,1,9,-;Run /init as init process\n",
                "6,2,9,-;later\n"))
        .containsExactly("first");
    assertThat(read("5,0,0,-;first\n", "30,1,9,-;from user space\n", "6,2,9,-;later\n"))
        .containsExactly("first");
  }

  @Test
  void aLogThatHasWrappedIsNotRead() throws IOException {
    assertThat(read("6,700,0,-;late\n")).isEmpty();
  }

  private static List<String> read(String... records) throws IOException {
    return KernelLog.bootMessages(
        new SequenceInputStream(
            Collections.enumeration(
                Stream.of(records)
                    .map(record -> new ByteArrayInputStream(record.getBytes(UTF_8)))
                    .toList())));
  }
}
