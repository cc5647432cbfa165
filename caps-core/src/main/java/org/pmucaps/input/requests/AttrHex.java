package org.pmucaps.input.requests;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.text.SafeText;

/** An attr as the bytes of its struct, two hex digits each, as {@code %02x} prints them. */
final class AttrHex {
  private static final int FIRST_SIZE = 64;

  /** No kernel reads an attr that claims more than a page, and this is the largest. */
  private static final int LARGEST_SIZE = 65_536;

  private AttrHex() {}

  static Attr read(String text) {
    byte[] struct = bytes(text);
    if (struct.length < FIRST_SIZE) {
      throw new InputException(
          "an attr has at least " + FIRST_SIZE + " bytes, not " + struct.length);
    }
    Attr attr = Attr.fromBytes(struct, order(struct));
    long size = attr.get(Field.SIZE);
    if (size > struct.length && size <= LARGEST_SIZE) {
      throw new InputException(
          "the attr's size is " + size + ", but only " + struct.length + " bytes are given");
    }
    return attr;
  }

  private static byte[] bytes(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int at = 0; at < text.length(); at++) {
      if (!Character.isWhitespace(text.charAt(at))) {
        String pair = text.substring(at, Math.min(at + 2, text.length()));
        if (pair.length() < 2 || !isDigit(pair.charAt(0)) || !isDigit(pair.charAt(1))) {
          throw new InputException(
              "expected two hex digits for byte "
                  + bytes.size()
                  + ", at character "
                  + (at + 1)
                  + ", not "
                  + SafeText.quoted(pair));
        }
        bytes.write(Integer.parseInt(pair, 16));
        at++;
      }
    }
    return bytes.toByteArray();
  }

  private static boolean isDigit(char c) {
    return "0123456789abcdefABCDEF".indexOf(c) >= 0;
  }

  /** The type and the size are small numbers, which the wrong order makes huge. */
  private static ByteOrder order(byte[] struct) {
    ByteBuffer words = ByteBuffer.wrap(struct);
    int size = words.getInt(Integer.BYTES);
    int big = size != 0 ? size : words.getInt(0);
    return Integer.compareUnsigned(big, Integer.reverseBytes(big)) < 0
        ? ByteOrder.BIG_ENDIAN
        : ByteOrder.LITTLE_ENDIAN;
  }
}
