package org.pmucaps.nojvm.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.teavm.interop.Address;

/** Strings that end in NUL, in UTF-8. */
public final class CStrings {
  private CStrings() {}

  public static byte[] of(Object text) {
    return (text + "\0").getBytes(UTF_8);
  }

  public static String at(Address start) {
    int length = 0;
    while (start.add(length).getByte() != 0) {
      length++;
    }
    return new String(bytes(start, length), UTF_8);
  }

  /** Reads a table of strings that ends in NULL, as argv does. */
  public static List<String> table(Address start) {
    List<String> all = new ArrayList<>();
    for (Address entry = start; entry.getAddress() != null; entry = entry.add(Address.sizeOf())) {
      all.add(at(entry.getAddress()));
    }
    return all;
  }

  /** Copies memory that is C's. */
  public static byte[] bytes(Address start, int length) {
    byte[] bytes = new byte[length];
    Address.moveMemoryBlock(start, Address.ofData(bytes), length);
    return bytes;
  }
}
