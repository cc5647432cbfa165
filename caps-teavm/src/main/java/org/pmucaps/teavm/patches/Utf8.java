package org.pmucaps.teavm.patches;

import java.util.Objects;

/**
 * Text from UTF-8, as the JDK decodes it. TeaVM takes overlong forms, and replaces bad bytes
 * differently.
 */
public final class Utf8 {
  public static final int REPLACEMENT = 0xfffd;

  private final char[] chars;
  private int count;

  /** Makes room for the text of so many bytes. */
  public Utf8(int bytes) {
    chars = new char[bytes];
  }

  public char[] chars() {
    return chars;
  }

  public int length() {
    return count;
  }

  public void clear() {
    count = 0;
  }

  public void add(int codePoint) {
    count += Character.toChars(codePoint, chars, count);
  }

  /**
   * Appends the text of some bytes, and returns where it stopped: before a last character that is
   * cut short, unless no more bytes will come.
   */
  public int decode(byte[] bytes, int start, int end, boolean last) {
    Objects.checkFromToIndex(start, end, bytes.length);
    int at = start;
    while (at < end) {
      int lead = bytes[at] & 0xff;
      if (lead < 0x80) {
        Objects.checkFromIndexSize(count, end - at, chars.length);
        int plain = widenAscii(bytes, at, chars, count, end - at);
        count += plain;
        at += plain;
        continue;
      }
      int length = lead < 0xc2 || lead > 0xf4 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
      int point = lead & (0x7f >> length);
      int taken = 1;
      while (taken < length
          && at + taken < end
          && continues(lead, taken, bytes[at + taken] & 0xff)) {
        point = point << 6 | (bytes[at + taken++] & 0x3f);
      }
      if (taken < length && at + taken == end && !last) {
        break;
      }
      add(
          taken != length || (length == 3 && Character.isSurrogate((char) point))
              ? REPLACEMENT
              : point);
      at += taken;
    }
    return at;
  }

  /** Copies bytes for as long as they are ASCII, and returns how many. */
  private static int widenAscii(byte[] bytes, int from, char[] chars, int to, int most) {
    int copied = 0;
    for (; copied < most && bytes[from + copied] >= 0; copied++) {
      chars[to + copied] = (char) bytes[from + copied];
    }
    return copied;
  }

  private static boolean continues(int lead, int index, int next) {
    int least = index > 1 ? 0x80 : lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    return next >= least && next <= (index == 1 && lead == 0xf4 ? 0x8f : 0xbf);
  }
}
