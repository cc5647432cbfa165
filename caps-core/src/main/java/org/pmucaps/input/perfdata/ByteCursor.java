package org.pmucaps.input.perfdata;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.pmucaps.model.Attr;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;

/**
 * Reads perf's values from one piece of a file, in the recorder's byte order. Reading past the
 * piece's end throws {@link BufferUnderflowException}.
 */
final class ByteCursor {
  /** The size of the first attr, which a {@code size} of 0 stands for. */
  static final int FIRST_ATTR_BYTES = 64;

  private final ByteBuffer bytes;
  private final String file;
  private final long start;

  ByteCursor(ByteBuffer bytes, String file, long start) {
    this.bytes = bytes;
    this.file = file;
    this.start = start;
  }

  int remaining() {
    return bytes.remaining();
  }

  int u16() {
    return Short.toUnsignedInt(bytes.getShort());
  }

  long u32() {
    return Integer.toUnsignedLong(bytes.getInt());
  }

  long u64() {
    return bytes.getLong();
  }

  /** Returns the next bytes as a piece of their own. */
  ByteCursor take(long length) {
    if (length < 0 || length > remaining()) {
      throw new BufferUnderflowException();
    }
    int at = bytes.position();
    bytes.position(at + (int) length);
    return new ByteCursor(bytes.slice(at, (int) length).order(bytes.order()), file, start + at);
  }

  /** Reads the number of items that follow, each of at least one 32-bit word. */
  int count(String what, int limit) {
    long count = u32();
    if (count > remaining() / Integer.BYTES) {
      throw new BufferUnderflowException();
    }
    return within(count, what, limit);
  }

  /** Returns a count of things at this place, or refuses the file if it passes a limit. */
  int within(long count, String what, int limit) {
    if (count > limit) {
      throw new InputException(
          file + ", byte " + start + ": " + count + " " + what + ", over the limit of " + limit);
    }
    return (int) count;
  }

  /** Reads a length, then that many bytes of text and padding. */
  String string() {
    return take(u32()).text();
  }

  /** Reads text up to a NUL or the end. */
  String text() {
    int first = bytes.position();
    int length = 0;
    while (bytes.hasRemaining() && bytes.get() != 0) {
      length++;
    }
    return UTF_8.decode(bytes.slice(first, length)).toString();
  }

  /** Reads an attr of the size that it states, or of all that is left if that is less. */
  Attr attr() {
    byte[] struct = new byte[FIRST_ATTR_BYTES];
    bytes.get(struct);
    long stated = Integer.toUnsignedLong(ByteBuffer.wrap(struct).order(bytes.order()).getInt(4));
    long held = Math.min(Math.max(stated, FIRST_ATTR_BYTES), FIRST_ATTR_BYTES + remaining());
    struct = Arrays.copyOf(struct, within(held, "bytes in an attr", Limits.PERF_DATA_ATTR_BYTES));
    bytes.get(struct, FIRST_ATTR_BYTES, struct.length - FIRST_ATTR_BYTES);
    return Attr.fromBytes(struct, bytes.order());
  }
}
