package org.pmucaps.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.pmucaps.input.capture.SnapshotBuilder;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.text.LazyList;

/**
 * What the running kernel logged while it booted, which is when PMU drivers report.
 *
 * <p>At its end /dev/kmsg waits for more, and Java cannot ask it not to. So it is read only while
 * it still has its first record, and only up to a line that every boot prints. /var/log/dmesg is
 * left alone, as it may be from another boot.
 */
final class KernelLog {
  private static final String DEVICE = "/dev/kmsg";
  private static final long DEVICE_NUMBER = 1 << 8 | 11;
  private static final int RECORD_BYTES = 8192;

  private KernelLog() {}

  static void read(SnapshotBuilder machine) {
    try {
      new FileInputStream(DEVICE).close();
      machine.addDeferred(MachinePaths.LOG, LazyList.of(KernelLog::readDevice));
    } catch (IOException e) {
      machine.unreadable(MachinePaths.LOG);
    }
  }

  private static List<String> readDevice() {
    try (InputStream in = new FileInputStream(DEVICE)) {
      // Some containers put their console there.
      boolean genuine = Files.getAttribute(Path.of(DEVICE), "unix:rdev").equals(DEVICE_NUMBER);
      return genuine ? bootMessages(in) : List.of();
    } catch (IOException e) {
      return List.of();
    }
  }

  /** Reads records of the form {@code PRIORITY,SEQUENCE,TIME,FLAGS;MESSAGE}, one for each read. */
  static List<String> bootMessages(InputStream in) throws IOException {
    List<String> messages = new ArrayList<>();
    byte[] buffer = new byte[RECORD_BYTES];
    for (int length = in.read(buffer); length > 0; length = in.read(buffer)) {
      String record = new String(buffer, 0, length, UTF_8);
      boolean wrapped = messages.isEmpty() && !record.startsWith(",0,", record.indexOf(','));
      boolean fromKernel = record.indexOf(',') == 1;
      if (wrapped
          || !fromKernel
          || record.contains(";Freeing unused kernel")
          || record.contains(" as init process")) {
        break;
      }
      messages.add(record.substring(record.indexOf(';') + 1).split("\n", 2)[0]);
    }
    return messages;
  }
}
