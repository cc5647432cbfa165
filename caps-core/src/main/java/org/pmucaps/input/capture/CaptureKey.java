package org.pmucaps.input.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.util.Arrays;
import java.util.Set;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.pmucaps.text.TextInput;

/**
 * A capture without what differs between hosts of one kind. Captures with equal keys describe
 * machines that behave alike, so only one of them needs to be parsed; unequal keys prove nothing.
 */
public final class CaptureKey {
  /** In the line of the log that belongs to {@link Detail#SAMPLE_RATE}. */
  public static final String RATE_LOWERED = "interrupt took too long";

  private final byte[] text;
  private final int hash;

  /** What differs between hosts of one kind, and matters to some requests only. */
  public enum Detail {
    /** The numbers that dynamic PMUs got at boot. */
    PMU_TYPES,
    /** Which tracepoints there are, which depends on the modules that are loaded. */
    TRACEPOINT_NAMES,
    TRACEPOINT_IDS,
    /** The highest sampling rate, which the kernel lowers by itself. */
    SAMPLE_RATE
  }

  private CaptureKey(byte[] text) {
    this.text = text;
    CRC32 sum = new CRC32();
    sum.update(text);
    this.hash = (int) sum.getValue();
  }

  /** Makes the key of a file's bytes, with these details kept. Messages call it {@code name}. */
  public static CaptureKey of(byte[] capture, String name, Set<Detail> kept) {
    byte[] bytes = capture;
    String chars = new String(bytes, ISO_8859_1);
    boolean plain = bytes.length > 1 && bytes[0] > 0 && bytes[1] > 0 && chars.indexOf('\r') < 0;
    if (!plain) {
      bytes = TextInput.read(new ByteArrayInputStream(capture), name).getBytes(UTF_8);
      chars = new String(bytes, ISO_8859_1);
    }
    return new CaptureKey(new CaptureNoise(bytes, chars, kept).remove());
  }

  /** Returns the bytes of memory that it takes. */
  public int size() {
    return text.length;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CaptureKey key && Arrays.equals(text, key.text);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
