package org.pmucaps.teavm.java.security;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** SHA-256, after FIPS 180-4. */
public final class MessageDigest {
  private static final int BLOCK = 64;

  /** The constants are the first bits of the fractions of the roots of these. */
  private static final int[] PRIMES =
      IntStream.rangeClosed(2, 311)
          .filter(n -> IntStream.range(2, n).allMatch(d -> n % d != 0))
          .toArray();

  private MessageDigest() {}

  public static MessageDigest getInstance(String algorithm) {
    if (!algorithm.equals("SHA-256")) {
      throw new UnsupportedOperationException(algorithm);
    }
    return new MessageDigest();
  }

  public byte[] digest(byte[] message) {
    ByteBuffer padded = ByteBuffer.allocate((message.length + Long.BYTES) / BLOCK * BLOCK + BLOCK);
    padded
        .put(message)
        .put((byte) 0x80)
        .putLong(padded.capacity() - Long.BYTES, 8L * message.length)
        .rewind();
    int[] constants =
        IntStream.of(PRIMES).map(prime -> fraction(Math.pow(prime, 1.0 / 3))).toArray();
    int[] hash = IntStream.of(PRIMES).limit(8).map(prime -> fraction(Math.sqrt(prime))).toArray();
    while (padded.hasRemaining()) {
      compress(padded, constants, hash);
    }
    ByteBuffer digest = ByteBuffer.allocate(hash.length * Integer.BYTES);
    IntStream.of(hash).forEach(digest::putInt);
    return digest.array();
  }

  private static void compress(ByteBuffer block, int[] constants, int[] hash) {
    int[] w = new int[constants.length];
    int[] v = hash.clone();
    for (int t = 0; t < w.length; t++) {
      w[t] =
          t < 16
              ? block.getInt()
              : w[t - 16]
                  + (turns(w[t - 15], 7, 18) ^ (w[t - 15] >>> 3))
                  + w[t - 7]
                  + (turns(w[t - 2], 17, 19) ^ (w[t - 2] >>> 10));
      int choice = (v[4] & v[5]) ^ (~v[4] & v[6]);
      int majority = (v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]);
      int first =
          v[7]
              + (turns(v[4], 6, 11) ^ Integer.rotateRight(v[4], 25))
              + choice
              + constants[t]
              + w[t];
      int second = (turns(v[0], 2, 13) ^ Integer.rotateRight(v[0], 22)) + majority;
      System.arraycopy(v, 0, v, 1, 7);
      v[4] += first;
      v[0] = first + second;
    }
    Arrays.setAll(hash, i -> hash[i] + v[i]);
  }

  private static int turns(int word, int one, int other) {
    return Integer.rotateRight(word, one) ^ Integer.rotateRight(word, other);
  }

  private static int fraction(double root) {
    return (int) (long) (root * 0x1p32);
  }
}
