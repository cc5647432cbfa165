package org.pmucaps.teavm.java.util;

public final class HexFormat {
  private HexFormat() {}

  public static HexFormat of() {
    return new HexFormat();
  }

  public String toHexDigits(long value, int digits) {
    String padded = "0".repeat(digits) + Long.toHexString(value);
    return padded.substring(padded.length() - digits);
  }

  public String formatHex(byte[] bytes) {
    StringBuilder text = new StringBuilder();
    for (byte one : bytes) {
      text.append(toHexDigits(one, 2));
    }
    return text.toString();
  }

  public byte[] parseHex(CharSequence text) {
    if (text.length() % 2 != 0 || !text.chars().allMatch(HexFormat::isHexDigit)) {
      throw new IllegalArgumentException("not pairs of hex digits");
    }
    byte[] bytes = new byte[text.length() / 2];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] =
          (byte)
              (Character.digit(text.charAt(2 * i), 16) << 4
                  | Character.digit(text.charAt(2 * i + 1), 16));
    }
    return bytes;
  }

  public static boolean isHexDigit(int c) {
    return c < 0x80 && Character.digit(c, 16) >= 0;
  }
}
