package org.pmucaps.tools.verify;

import java.util.List;
import java.util.Random;

/** Seeded choices. {@link Random}'s sequence is specified, so a seed means the same on any JVM. */
final class Dice {
  private final Random random;

  Dice(long seed) {
    random = new Random(seed);
  }

  boolean chance(int percent) {
    return below(100) < percent;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  /** Picks one; a value that is listed twice is twice as likely. */
  long pick(long... options) {
    return options[below(options.length)];
  }

  <T> T pick(List<T> options) {
    return options.get(below(options.size()));
  }
}
