package org.pmucaps.cli.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;

/** Seeded damage to an input: what editors, mailers and slips do, and what libraries differ on. */
final class Damage {
  private static final List<String> PIECES =
      List.of(
          "\t",
          " ",
          "\r\n",
          "\r",
          "\n",
          "\n\n",
          "\0",
          "\u001b[1m",
          "\u000b",
          "\u0085",
          "\u00a0",
          "\u2003",
          "\u2028",
          "\ufeff",
          "\u201c",
          "\u2013",
          "\u00e9",
          "\u00df",
          "\u0130",
          "\u0663",
          "\ud83d\ude00",
          "{",
          "}",
          "[",
          "]",
          "(",
          ")",
          "'",
          "\"",
          "\\",
          "/",
          ":",
          ",",
          "=",
          "-",
          "--",
          "*",
          "?",
          "$1",
          "%s",
          "#",
          "@",
          ".",
          "...",
          "|",
          "<",
          ">",
          "```",
          "0",
          "-1",
          "+1",
          "0x",
          "1e9",
          "0.5",
          "007",
          "2147483648",
          "9223372036854775808",
          "18446744073709551616",
          "0xffffffffffffffff",
          "null",
          "NaN");

  private final Random random;

  Damage(long seed) {
    random = new Random(seed);
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Returns the input with a few edits. */
  byte[] edited(byte[] input) {
    byte[] bytes = input;
    for (int left = 1 + random.nextInt(3 + input.length / 400); left > 0; left--) {
      bytes = editedOnce(bytes);
    }
    return bytes;
  }

  /** Returns it edited, and now and then saved in another form, which may be damaged too. */
  byte[] saved(byte[] input) throws IOException {
    byte[] bytes = edited(input);
    byte[] saved =
        switch (random.nextInt(16)) {
          case 0 ->
              ("\ufeff" + new String(bytes, UTF_8))
                  .getBytes(pick(List.of(StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)));
          case 1 -> inTwoGzipMembers(bytes);
          default -> bytes;
        };
    return saved != bytes && random.nextBoolean() ? editedOnce(saved) : saved;
  }

  private byte[] editedOnce(byte[] bytes) {
    int start = random.nextInt(bytes.length + 1);
    int end = Math.min(bytes.length, start + pick(List.of(0, 0, 1, 1, 2, 8, 40)));
    int other = random.nextInt(bytes.length + 1);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(bytes, 0, start);
    switch (random.nextInt(12)) {
      case 0 -> end = bytes.length;
      case 1, 2 -> out.write(random.nextInt(256));
      case 3, 4 -> out.write(bytes, other, random.nextInt(Math.min(60, bytes.length - other) + 1));
      case 5 -> {}
      default -> out.writeBytes(pick(PIECES).getBytes(UTF_8));
    }
    out.write(bytes, end, bytes.length - end);
    return out.toByteArray();
  }

  private static byte[] inTwoGzipMembers(byte[] bytes) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int half = bytes.length / 2;
    for (byte[] part :
        List.of(Arrays.copyOf(bytes, half), Arrays.copyOfRange(bytes, half, bytes.length))) {
      try (GZIPOutputStream member = new GZIPOutputStream(out)) {
        member.write(part);
      }
    }
    return out.toByteArray();
  }
}
