package org.pmucaps.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.pmucaps.files.FileInput;
import org.pmucaps.input.capture.CaptureReader;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;

/** Lays captures out as trees, with the links that sysfs has. */
public final class Trees {
  private static final String PMUS = SysfsPmu.DEVICES + "/";

  private Trees() {}

  /** Returns the root of an in-memory tree of one of the {@link Fixtures}. */
  public static Path of(String machine) {
    return inMemory(FileInput.read(Fixtures.capture(machine)));
  }

  /** Returns the root of an in-memory tree of a capture's text. */
  public static Path inMemory(String capture) {
    return layOut(capture, Jimfs.newFileSystem(Configuration.unix()).getPath("/home/tree"));
  }

  /** Reads the machine that a capture's text describes. */
  public static MachineSnapshot host(String capture) {
    return CaptureReader.read(new ByteArrayInputStream(capture.getBytes(UTF_8)), "capture");
  }

  /** Writes a capture's files under a folder, and returns the folder. */
  public static Path layOut(String capture, Path root) {
    try {
      Files.createDirectories(root.resolve(PMUS.substring(1)));
      for (String line : capture.lines().filter(text -> text.startsWith("/")).toList()) {
        int nameEnd = line.startsWith(PMUS) ? line.indexOf('/', PMUS.length()) : 0;
        int colon = line.indexOf(':', nameEnd);
        Path file = root.resolve(line.substring(1, colon));
        if (nameEnd > 0) {
          file =
              pmuFolder(root, line.substring(PMUS.length(), nameEnd))
                  .resolve(line.substring(nameEnd + 1, colon));
        }
        Files.createDirectories(file.getParent());
        Files.writeString(
            file,
            line.substring(colon + 1) + "\n",
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
      }
      return root;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path pmuFolder(Path root, String name) throws IOException {
    Path folder = root.resolve("sys/devices/" + name);
    if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      Files.createDirectories(folder.resolve("power"));
      Files.writeString(folder.resolve("power/control"), "auto\n");
      Files.writeString(folder.resolve("uevent"), "");
      link(folder.resolve("subsystem"), "../../bus/event_source");
      link(root.resolve(PMUS.substring(1) + name), "../../../devices/" + name);
    }
    return folder;
  }

  public static void link(Path link, String target) throws IOException {
    Files.createSymbolicLink(link, link.getFileSystem().getPath(target));
  }
}
