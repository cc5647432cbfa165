package org.pmucaps.input.pastes;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.text.Numbers;

/**
 * Finds the raw struct in hex: bare digits, C bytes, or the lines of xxd, hexdump, od and gdb. The
 * byte order is the one in which {@code size} makes sense.
 */
final class HexDump {
  private static final int FEWEST_BYTES = 16;
  private static final int FIRST_SIZE = 64;
  private static final int LARGEST_SIZE = 4_096;

  /** An address with a colon (xxd, gdb), or an offset of six to eight digits (hexdump, od). */
  private static final Pattern ADDRESS =
      Pattern.compile(
          "\\s*+(?:(?:0x)?\\p{XDigit}{4,16}+(?: <[^<>]*+>)?:|(?<offset>0\\p{XDigit}{5,7}+)(?=\\s++\\p{XDigit}{2,4}+(?:\\s|$)|\\s*+$))");

  private static final Pattern GROUP =
      Pattern.compile(
          "\\G[\\s,\"'{\\[]*+(?<prefix>0x|\\\\x)?(?<digits>\\p{XDigit}++)(?![^\\s,\"'}\\]\\\\])",
          Pattern.CASE_INSENSITIVE);

  private final PastedText paste;
  private final List<Sighting> found = new ArrayList<>();
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private byte[] lastLine = {};
  private boolean repeating;
  private boolean hasOffsets;
  private boolean octal;
  private int start;

  private HexDump(PastedText paste) {
    this.paste = paste;
  }

  static List<Sighting> find(PastedText paste) {
    HexDump dump = new HexDump(paste);
    int index = 0;
    for (String line : (Iterable<String>) paste.text().lines()::iterator) {
      if (dump.bytes.size() == 0) {
        dump.start = index;
      }
      if (!line.isBlank() && !dump.add(line)) {
        dump.finish();
      }
      index += line.length() + 1;
    }
    dump.finish();
    return dump.found;
  }

  /** Takes in a line, or returns false if it is no part of a dump. */
  private boolean add(String line) {
    if (line.strip().equals("*")) {
      repeating = lastLine.length > 0;
      return true;
    }
    Matcher address = ADDRESS.matcher(line);
    boolean addressed = address.lookingAt();
    String offset = addressed ? address.group("offset") : null;
    String data = addressed ? line.substring(address.end()) : line;
    if (offset != null && data.isBlank() && !hasOffsets) {
      return add(groups(line, false)); // digits that only look like a last offset
    }
    hasOffsets |= offset != null;
    octal |= "0000020".equals(offset) && bytes.size() == 16; // od's second line
    if (repeating && addressed) {
      repeatUpTo(address.group().replaceAll("^\\s*+(?:0x)?(\\p{XDigit}++).*", "$1"));
    }
    if (addressed && offset == null) {
      data = data.strip().replaceFirst("(?<=\\p{XDigit}{4})  .*", ""); // xxd's column of text
    }
    return add(groups(data, offset != null)) || offset != null;
  }

  private boolean add(byte[] line) {
    if (line.length > 0) {
      bytes.writeBytes(line);
      lastLine = line;
    }
    return line.length > 0;
  }

  /** A star stands for copies of the line above, up to the next offset. */
  private void repeatUpTo(String offset) {
    repeating = false;
    long end = Numbers.tryParse(offset, octal ? 8 : 16).orElse(0);
    while (bytes.size() + lastLine.length <= Math.min(end, LARGEST_SIZE)) {
      bytes.writeBytes(lastLine);
    }
  }

  /** gdb's 0x words and hexdump's 16-bit groups are numbers, from a little-endian machine. */
  private static byte[] groups(String data, boolean areNumbers) {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (Matcher group = GROUP.matcher(data); group.find(); ) {
      String digits = group.group("digits");
      boolean prefixed = group.group("prefix") != null;
      if (digits.length() % 2 != 0 && !(prefixed && digits.length() == 1)) {
        break;
      }
      byte[] value = HexFormat.of().parseHex(digits.length() == 1 ? "0" + digits : digits);
      boolean number = (prefixed || areNumbers) && value.length <= Long.BYTES;
      for (int i = 0; i < value.length; i++) {
        line.write(value[number ? value.length - 1 - i : i]);
      }
    }
    return line.toByteArray();
  }

  /** Reads the structs that stand one after another in the bytes so far. */
  private void finish() {
    byte[] all = bytes.toByteArray();
    bytes.reset();
    lastLine = new byte[0];
    repeating = false;
    hasOffsets = false;
    octal = false;
    for (int at = 0; all.length - at >= FEWEST_BYTES; ) {
      int little = ByteBuffer.wrap(all).order(ByteOrder.LITTLE_ENDIAN).getInt(at + Integer.BYTES);
      ByteOrder order =
          isSize(little) || little == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
      int size = order.equals(ByteOrder.LITTLE_ENDIAN) ? little : Integer.reverseBytes(little);
      if (!isSize(size) && !(size == 0 && at == 0 && all.length >= FIRST_SIZE)) {
        return;
      }
      int length = Math.min(Math.max(size, FIRST_SIZE), all.length - at);
      Attr.Builder attr =
          Attr.fromBytes(Arrays.copyOfRange(all, at, at + length), order).toBuilder();
      for (Field field : Field.values()) {
        if (field.end() > length && field.end() <= size) {
          attr.unknown(field);
        }
      }
      if (length < size) {
        paste.note(
            start,
            "the dump has " + length + " of the attr's " + size + " bytes; the rest is unknown");
      }
      paste.count(start);
      found.add(new Sighting(start, start, Event.of(attr.build()), List.of()));
      at += length;
    }
  }

  private static boolean isSize(int size) {
    return size >= FIRST_SIZE && size <= LARGEST_SIZE;
  }
}
