package org.pmucaps.teavm.patches;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.Locale;

/**
 * Characters and their bytes. TeaVM would unpack its Unicode tables for ASCII, which takes
 * milliseconds.
 */
public final class CharacterPatches {
  private static final String CHARACTER = "java.lang.Character";
  private static final int ASCII = 0x80;

  private CharacterPatches() {}

  @Patch(value = CHARACTER, isStatic = true)
  public static char toLowerCase(char c) {
    return (char)
        (c >= ASCII ? Character.toLowerCase((int) c) : isUpperCase(c) ? c - 'A' + 'a' : c);
  }

  @Patch(value = CHARACTER, isStatic = true)
  public static char toUpperCase(char c) {
    return (char)
        (c >= ASCII ? Character.toUpperCase((int) c) : isLowerCase(c) ? c - 'a' + 'A' : c);
  }

  @Patch(value = CHARACTER, isStatic = true)
  public static boolean isUpperCase(int c) {
    return c < ASCII ? c >= 'A' && c <= 'Z' : Character.getType(c) == Character.UPPERCASE_LETTER;
  }

  @Patch(value = CHARACTER, isStatic = true)
  public static boolean isLowerCase(int c) {
    return c < ASCII ? c >= 'a' && c <= 'z' : Character.getType(c) == Character.LOWERCASE_LETTER;
  }

  @Patch(value = CHARACTER, isStatic = true)
  public static boolean isLetter(int c) {
    return c < ASCII
        ? isUpperCase(c) || isLowerCase(c)
        : isOfType(c, Character.UPPERCASE_LETTER, Character.OTHER_LETTER);
  }

  @Patch(value = CHARACTER, isStatic = true)
  public static boolean isDigit(int c) {
    return c < ASCII
        ? c >= '0' && c <= '9'
        : Character.getType(c) == Character.DECIMAL_DIGIT_NUMBER;
  }

  @Patch(value = CHARACTER, isStatic = true)
  public static boolean isLetterOrDigit(int c) {
    return isLetter(c) || isDigit(c);
  }

  @Patch(value = CHARACTER, isStatic = true)
  public static boolean isSpaceChar(int c) {
    return c < ASCII
        ? c == ' '
        : isOfType(c, Character.SPACE_SEPARATOR, Character.PARAGRAPH_SEPARATOR);
  }

  @Patch(value = CHARACTER, isStatic = true)
  @SuppressWarnings("CharacterGetNumericValue") // The advised method is this one.
  public static int digit(int c, int radix) {
    int value =
        c >= ASCII
            ? Character.getNumericValue(c)
            : isDigit(c) ? c - '0' : isLetter(c) ? toLowerCase((char) c) - 'a' + 10 : -1;
    return value < radix ? value : -1;
  }

  /** This letter's other case is two characters, as is that of a sharp s. */
  @Patch("java.lang.String")
  @SuppressWarnings("StringCaseLocaleUsage") // TeaVM has one locale
  public static String toLowerCase(String text, Locale root) {
    return (text.indexOf(0x130) < 0 ? text : text.replace("\u0130", "i\u0307")).toLowerCase();
  }

  @Patch("java.lang.String")
  @SuppressWarnings("StringCaseLocaleUsage")
  public static String toUpperCase(String text, Locale root) {
    return (text.indexOf(0xdf) < 0 ? text : text.replace("\u00df", "SS")).toUpperCase();
  }

  /** Strings are made from UTF-8 and Latin-1 alone. */
  @Patch("java.nio.charset.Charset")
  public static CharBuffer decode(Charset charset, ByteBuffer buffer) {
    byte[] bytes = buffer.array();
    int start = buffer.arrayOffset() + buffer.position();
    int end = start + buffer.remaining();
    buffer.position(buffer.limit());
    Utf8 text = new Utf8(end - start);
    if (charset.equals(UTF_8)) {
      text.decode(bytes, start, end, true);
    } else {
      for (int at = start; at < end; at++) {
        text.add(Byte.toUnsignedInt(bytes[at]));
      }
    }
    return CharBuffer.wrap(text.chars(), 0, text.length());
  }

  @Patch("java.lang.String")
  public static byte[] getBytes(String text, Charset charset) {
    byte[] bytes = new byte[text.length()];
    for (int at = 0; at < bytes.length; at++) {
      if (text.charAt(at) >= ASCII) {
        ByteBuffer encoded = charset.encode(text);
        byte[] all = new byte[encoded.remaining()];
        encoded.get(all);
        return all;
      }
      bytes[at] = (byte) text.charAt(at);
    }
    return bytes;
  }

  private static boolean isOfType(int c, int first, int last) {
    return Character.getType(c) >= first && Character.getType(c) <= last;
  }
}
