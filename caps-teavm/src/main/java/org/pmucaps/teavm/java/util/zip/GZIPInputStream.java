package org.pmucaps.teavm.java.util.zip;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/** RFC 1952. TeaVM's stops after the first member, and does not tell damage from other failures. */
public final class GZIPInputStream extends InputStream {
  private static final int MAGIC = 0x8b1f;
  private static final int CRC_POLYNOMIAL = 0xedb88320;
  private static final int DEFLATE = 8;
  private static final int HAS_CHECKSUM = 2;
  private static final int HAS_EXTRA = 4;
  private static final List<Integer> HAS_TEXTS = List.of(8, 16);

  private final byte[] packed = new byte[512];
  private final PushbackInputStream in;
  private int checksum;
  private Inflater inflater;
  private int held;
  private boolean ended;

  public GZIPInputStream(InputStream stream) throws IOException {
    in = new PushbackInputStream(stream, packed.length);
    inflater = startMember();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (!ended && length > 0) {
      if (inflater.finished()) {
        endMember();
        continue;
      }
      int count = inflate(into, offset, length);
      if (count > 0) {
        checksum = crc32(checksum, into, offset, count);
        return count;
      }
    }
    return length == 0 ? 0 : -1;
  }

  @Override
  public int available() {
    return ended ? 0 : 1;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private int inflate(byte[] into, int offset, int length) throws IOException {
    if (inflater.needsInput()) {
      held = in.read(packed, 0, packed.length);
      if (held < 0) {
        throw new EOFException();
      }
      inflater.setInput(packed, 0, held);
    }
    try {
      return inflater.inflate(into, offset, length);
    } catch (DataFormatException e) {
      throw new ZipException(e.getMessage());
    }
  }

  private Inflater startMember() throws IOException {
    checksum = 0;
    require(number(2) == MAGIC && number(1) == DEFLATE);
    long flags = number(1);
    number(6);
    for (long left = (flags & HAS_EXTRA) == 0 ? 0 : number(2); left > 0; left--) {
      number(1);
    }
    for (int text : HAS_TEXTS) {
      for (long last = flags & text; last != 0; ) {
        last = number(1);
      }
    }
    require((flags & HAS_CHECKSUM) == 0 || (checksum & 0xffff) == number(2));
    checksum = 0;
    return new Inflater(true);
  }

  private void endMember() throws IOException {
    in.unread(packed, held - inflater.getRemaining(), inflater.getRemaining());
    require(checksum == (int) number(4) && (int) inflater.getBytesWritten() == (int) number(4));
    try {
      inflater = startMember();
    } catch (IOException noOtherMember) {
      ended = true;
    }
  }

  /** Reads a little-endian number, which counts towards the header's checksum. */
  private long number(int bytes) throws IOException {
    long number = 0;
    for (int i = 0; i < bytes; i++) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      checksum = crc32(checksum, new byte[] {(byte) next}, 0, 1);
      number |= (long) next << (Byte.SIZE * i);
    }
    return number;
  }

  private static int crc32(int sum, byte[] bytes, int start, int count) {
    int crc = ~sum;
    for (int at = start; at < start + count; at++) {
      crc ^= Byte.toUnsignedInt(bytes[at]);
      for (int bit = 0; bit < Byte.SIZE; bit++) {
        crc = (crc >>> 1) ^ (-(crc & 1) & CRC_POLYNOMIAL);
      }
    }
    return ~crc;
  }

  private static void require(boolean isRight) throws ZipException {
    if (!isRight) {
      throw new ZipException();
    }
  }
}
