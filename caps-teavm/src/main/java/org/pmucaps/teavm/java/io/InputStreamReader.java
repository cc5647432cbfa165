package org.pmucaps.teavm.java.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import org.pmucaps.teavm.patches.Utf8;

/** Reads UTF-8, or UTF-16 that starts with its mark, and replaces bad bytes as the JDK does. */
public final class InputStreamReader extends Reader {
  private final InputStream in;
  private final boolean wide;
  private final byte[] bytes = new byte[1024];
  private final Utf8 text = new Utf8(bytes.length);
  private int held;
  private int given;
  private boolean ended;
  private @Nullable ByteOrder order;

  public InputStreamReader(InputStream in, Charset charset) {
    this.in = in;
    this.wide = !charset.equals(UTF_8);
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    while (given == text.length() && !ended) {
      fill();
    }
    int count = Math.min(length, text.length() - given);
    System.arraycopy(text.chars(), given, into, offset, count);
    given += count;
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public boolean ready() throws IOException {
    return given < text.length() || in.available() > 0;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void fill() throws IOException {
    int count = in.read(bytes, held, bytes.length - held);
    ended = count < 0;
    held += Math.max(count, 0);
    text.clear();
    given = 0;
    int used = wide ? decodeWide() : text.decode(bytes, 0, held, ended);
    held -= used;
    System.arraycopy(bytes, used, bytes, 0, held);
  }

  private int decodeWide() {
    int at = 0;
    if (order == null && held >= 2) {
      order = bytes[0] == (byte) 0xfe ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
      at = 2;
    }
    for (; at + 2 <= held; at += 2) {
      char unit = unit(at);
      if (!Character.isHighSurrogate(unit)) {
        text.add(Character.isSurrogate(unit) ? Utf8.REPLACEMENT : unit);
      } else if (at + 4 <= held) {
        at += 2;
        text.add(
            Character.isLowSurrogate(unit(at))
                ? Character.toCodePoint(unit, unit(at))
                : Utf8.REPLACEMENT);
      } else {
        break;
      }
    }
    if (ended && at < held) {
      text.add(Utf8.REPLACEMENT);
    }
    return at;
  }

  private char unit(int at) {
    int high = order == ByteOrder.BIG_ENDIAN ? 0 : 1;
    return (char) (bytes[at + high] << Byte.SIZE | (bytes[at + 1 - high] & 0xff));
  }
}
