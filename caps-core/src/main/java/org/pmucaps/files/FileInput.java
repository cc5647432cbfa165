package org.pmucaps.files;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.pmucaps.input.capture.SnapshotBuilder;
import org.pmucaps.input.perfdata.PerfData;
import org.pmucaps.input.perfdata.Recording;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.InputException;
import org.pmucaps.text.TextInput;

/** Opens the files that a user names. Every failure is an {@link InputException}. */
public final class FileInput {
  private FileInput() {}

  /** Opens a file's bytes. It may be a pipe, as a shell's {@code <(command)} is. */
  public static InputStream open(Path file) {
    if (Files.isDirectory(file)) {
      throw new InputException(file + " is a folder: expected a file");
    }
    try {
      // Only FileInputStream can say how much is waiting in a pipe; only Files says why it fails.
      return file.getFileSystem().equals(FileSystems.getDefault()) && Files.isReadable(file)
          ? new FileInputStream(file.toFile())
          : Files.newInputStream(file);
    } catch (IOException e) {
      throw failure(file.toString(), e);
    }
  }

  /** Returns a file's whole text, with {@code \n} after every line. */
  public static String read(Path file) {
    return TextInput.read(open(file), file.toString());
  }

  /**
   * Reads the headers of a perf.data file, a named pipe, or the folder that {@code perf record
   * --threads} writes.
   */
  public static Recording recording(Path path) {
    Path file = headerFile(path);
    if (!isRecording(file)) {
      return PerfData.read(open(file), file.toString());
    }
    try (SeekableByteChannel channel = Files.newByteChannel(file)) {
      return PerfData.read(channel, file.toString());
    } catch (IOException e) {
      throw failure(file.toString(), e);
    }
  }

  /** Returns whether a path is a recording that can be sought in. It consumes no pipe. */
  public static boolean isRecording(Path path) {
    Path file = headerFile(path);
    try (InputStream in = Files.isRegularFile(file) ? open(file) : InputStream.nullInputStream()) {
      return PerfData.startsWithMagic(in);
    } catch (IOException e) {
      throw failure(file.toString(), e);
    }
  }

  private static Path headerFile(Path path) {
    return Files.isDirectory(path) && Files.exists(path.resolve("data"))
        ? path.resolve("data")
        : path;
  }

  static InputException failure(String name, IOException cause) {
    return new InputException("cannot read " + name + ": " + reason(cause), cause);
  }

  /** Returns why a file could not be read or written, in plain words. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    return TextInput.reason(
        failure instanceof FileSystemException named
            ? new IOException(named.getReason())
            : failure);
  }

  /**
   * Notes why a file of a tree gave nothing. One that is not there, or has just gone, is no fault.
   */
  static void failed(SnapshotBuilder machine, String path, IOException failure) {
    if (failure instanceof AccessDeniedException) {
      machine.unreadable(path);
    } else if (!(failure instanceof NoSuchFileException)) {
      machine.warn(path, reason(failure));
      if (path.startsWith(SysfsPmu.DEVICES)) {
        machine.lacks(path);
      }
    }
  }
}
