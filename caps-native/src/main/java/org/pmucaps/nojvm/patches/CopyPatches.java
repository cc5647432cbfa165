package org.pmucaps.nojvm.patches;

import org.jspecify.annotations.Nullable;
import org.pmucaps.nojvm.host.Libc;
import org.pmucaps.teavm.patches.Patch;
import org.pmucaps.teavm.patches.Reads;
import org.teavm.interop.Address;

/** TeaVM's copy one element at a time, which would be a third of a short run. */
public final class CopyPatches {
  private static final String BUILDER = "java.lang.StringBuilder";

  private CopyPatches() {}

  @Patch(value = "java.util.Arrays", isStatic = true)
  public static byte[] copyOf(byte[] bytes, int length) {
    byte[] copy = new byte[length];
    System.arraycopy(bytes, 0, copy, 0, Math.min(length, bytes.length));
    return copy;
  }

  @Patch(value = "java.util.Arrays", isStatic = true)
  public static char[] copyOf(char[] chars, int length) {
    char[] copy = new char[length];
    System.arraycopy(chars, 0, copy, 0, Math.min(length, chars.length));
    return copy;
  }

  @Patch(BUILDER)
  public static StringBuilder append(StringBuilder builder, @Nullable String text) {
    String added = text == null ? "null" : text;
    int end = grow(builder, added.length());
    Libc.copy(
        Address.ofData(buffer(builder)).add((long) Character.BYTES * end),
        Address.ofData(characters(added)),
        (long) Character.BYTES * added.length());
    return builder;
  }

  @Patch(BUILDER)
  public static StringBuilder append(StringBuilder builder, char[] chars, int start, int count) {
    int end = grow(builder, count);
    System.arraycopy(chars, start, buffer(builder), end, count);
    return builder;
  }

  @Patch(BUILDER)
  public static StringBuilder append(StringBuilder builder, char c) {
    int end = grow(builder, 1);
    buffer(builder)[end] = c;
    return builder;
  }

  @Patch(value = "org.pmucaps.teavm.patches.Utf8", isStatic = true)
  public static int widenAscii(byte[] bytes, int from, char[] chars, int to, int most) {
    return Libc.widenAscii(
        Address.ofData(bytes).add(from), Address.ofData(chars).add(Character.BYTES * to), most);
  }

  @Patch(value = "java.util.zip.GZIPInputStream", isStatic = true)
  public static int crc32(int sum, byte[] bytes, int start, int count) {
    return Libc.crc32(sum, Address.ofData(bytes).add(start), count);
  }

  /** Returns the length that it had. */
  private static int grow(StringBuilder builder, int count) {
    int length = builder.length();
    builder.ensureCapacity(length + count);
    builder.setLength(length + count);
    return length;
  }

  @Reads("java.lang.String")
  private static native char[] characters(String text);

  @Reads("java.lang.AbstractStringBuilder")
  private static native char[] buffer(StringBuilder builder);
}
