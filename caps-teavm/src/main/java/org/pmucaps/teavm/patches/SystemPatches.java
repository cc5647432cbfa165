package org.pmucaps.teavm.patches;

import org.jspecify.annotations.Nullable;

/** What TeaVM would ask of its host. */
public final class SystemPatches {
  private SystemPatches() {}

  /** There are no tables to make a trace from. */
  @Patch("java.lang.Throwable")
  public static Throwable fillInStackTrace(Throwable failure) {
    return failure;
  }

  @Patch(value = "java.lang.System", isStatic = true)
  public static @Nullable String getProperty(String key) {
    return key.equals("line.separator") ? "\n" : null;
  }
}
