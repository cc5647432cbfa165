package org.pmucaps.nojvm.patches;

import java.io.IOException;
import java.io.InputStream;
import org.pmucaps.nojvm.host.CStrings;
import org.pmucaps.nojvm.host.Libc;
import org.pmucaps.teavm.patches.Patch;
import org.pmucaps.teavm.patches.Reads;
import org.teavm.runtime.fs.VirtualFileSystem;
import org.teavm.runtime.fs.memory.InMemoryVirtualFileSystem;

/** What TeaVM's runtime would print, or take from the process. */
public final class RuntimePatches {
  private static final String RESOURCE =
      "org.teavm.backend.c.runtime.CResources$ResourceInputStream";

  private RuntimePatches() {}

  @Patch(value = "java.lang.Package", adds = true)
  public static String getImplementationVersion(Package any) {
    return CStrings.at(Libc.version());
  }

  /** Nothing reads it, and the usual one would bring in TeaVM's own file access. */
  @Patch(value = "org.teavm.runtime.fs.VirtualFileSystemProvider", isStatic = true)
  public static VirtualFileSystem getInstance() {
    return new InMemoryVirtualFileSystem();
  }

  /** In one copy, where the usual way makes three. */
  @Patch(value = RESOURCE, adds = true)
  public static byte[] readAllBytes(InputStream resource) throws IOException {
    byte[] bytes = new byte[remaining(resource)];
    return resource.read(bytes, 0, bytes.length) < 0 ? new byte[0] : bytes;
  }

  @Reads(RESOURCE)
  private static native int remaining(InputStream resource);
}
