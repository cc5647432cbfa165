package org.pmucaps.web.wasm;

import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import org.pmucaps.teavm.patches.Patch;

/** A page has no {@link Files} but the one that was dropped, which every path stands for. */
public final class PagePatches {
  private static final String FILES = "java.nio.file.Files";

  private PagePatches() {}

  @Patch(value = "org.pmucaps.files.FileInput", isStatic = true)
  public static InputStream open(Path file) {
    return new DroppedFile();
  }

  @Patch(value = FILES, isStatic = true, adds = true)
  public static SeekableByteChannel newByteChannel(Path file, OpenOption... options) {
    return new DroppedFile();
  }

  @Patch(value = FILES, isStatic = true)
  public static boolean isRegularFile(Path file, LinkOption... options) {
    return true;
  }

  @Patch(value = FILES, isStatic = true)
  public static boolean isDirectory(Path file, LinkOption... options) {
    return false;
  }
}
