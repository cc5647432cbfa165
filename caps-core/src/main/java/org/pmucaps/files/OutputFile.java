package org.pmucaps.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.pmucaps.model.InputException;

/** Writes a file so that it is complete or absent: a failure leaves what was there before. */
public final class OutputFile {
  private OutputFile() {}

  public static void write(Path file, String text) {
    write(file, text.getBytes(UTF_8));
  }

  public static void write(Path file, byte[] bytes) {
    try {
      if (!Files.exists(file)) {
        replace(file, bytes);
      } else if (Files.isRegularFile(file)) {
        replace(file.toRealPath(), bytes);
      } else {
        // A pipe or a device, such as /dev/stdout, must not be replaced.
        Files.write(file, bytes);
      }
    } catch (IOException e) {
      throw new InputException("cannot write " + file + ": " + FileInput.reason(e), e);
    }
  }

  private static void replace(Path file, byte[] bytes) throws IOException {
    Path draft = file.resolveSibling(".pmucaps-" + UUID.randomUUID());
    try {
      Files.write(draft, bytes, StandardOpenOption.CREATE_NEW);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
