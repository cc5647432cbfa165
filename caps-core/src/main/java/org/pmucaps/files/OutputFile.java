package org.pmucaps.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.pmucaps.model.InputException;

/** Writes a file so that it is complete or absent: a failure leaves what was there before. */
public final class OutputFile {
  private OutputFile() {}

  /** Writes what goes in a file. */
  @FunctionalInterface
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  public static void write(Path file, String text) {
    write(file, out -> out.write(text));
  }

  public static void write(Path file, byte[] bytes) {
    store(file, out -> out.write(bytes));
  }

  public static void write(Path file, Content content) {
    store(
        file,
        out -> {
          Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
          content.writeTo(text);
          text.flush();
        });
  }

  private interface Bytes {
    void writeTo(OutputStream out) throws IOException;
  }

  private static void store(Path file, Bytes content) {
    try {
      if (!Files.exists(file)) {
        replace(file, content);
      } else if (Files.isRegularFile(file)) {
        replace(file.toRealPath(), content);
      } else {
        // A pipe or a device, such as /dev/stdout, must not be replaced.
        try (OutputStream out = Files.newOutputStream(file)) {
          content.writeTo(out);
        }
      }
    } catch (IOException e) {
      throw new InputException("cannot write " + file + ": " + FileInput.reason(e), e);
    }
  }

  private static void replace(Path file, Bytes content) throws IOException {
    Path draft = file.resolveSibling(".pmucaps-" + UUID.randomUUID());
    try {
      try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW)) {
        content.writeTo(out);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
