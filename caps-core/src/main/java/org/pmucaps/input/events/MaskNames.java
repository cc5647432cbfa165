package org.pmucaps.input.events;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.pmucaps.model.Bit;
import org.pmucaps.model.Field;
import org.pmucaps.text.Numbers;

/** The names of the bits of an attr's masks, in both directions. */
public enum MaskNames {
  SAMPLE_TYPE("PERF_SAMPLE_", Bit.Sample.values()),
  READ_FORMAT("PERF_FORMAT_", Bit.Read.values()),
  BRANCH_SAMPLE_TYPE("PERF_SAMPLE_BRANCH_", Bit.Branch.values()),
  BP_TYPE("HW_BREAKPOINT_", Bit.Breakpoint.values());

  private final String prefix;

  @SuppressWarnings("ImmutableEnumChecker") // the list is unmodifiable
  private final List<String> names;

  MaskNames(String prefix, Bit[] bits) {
    this.prefix = prefix;
    this.names = Stream.of(bits).map(Bit::toString).toList();
  }

  /** Returns the names of a field's bits, if it is one of these masks. */
  public static Optional<MaskNames> of(Field field) {
    return Optional.ofNullable(
        switch (field) {
          case SAMPLE_TYPE -> SAMPLE_TYPE;
          case READ_FORMAT -> READ_FORMAT;
          case BRANCH_SAMPLE_TYPE -> BRANCH_SAMPLE_TYPE;
          case BP_TYPE -> BP_TYPE;
          default -> null;
        });
  }

  /** Returns what the C header puts before each name. */
  public String prefix() {
    return prefix;
  }

  /** Returns every name, from bit 0 up. */
  public List<String> names() {
    return names;
  }

  /** Returns the names of the set bits, then in hex any bits that have none. */
  public List<String> names(long mask) {
    List<String> all = names();
    List<String> set = new ArrayList<>();
    for (int bit = 0; bit < all.size(); bit++) {
      if ((mask & (1L << bit)) != 0) {
        set.add(all.get(bit));
      }
    }
    long rest = mask & (-1L << all.size());
    if (rest != 0) {
      set.add(Numbers.hex(rest));
    }
    return set;
  }

  /** Returns a mask as perf prints it, such as {@code IP|TID}; {@code 0} if no bit is set. */
  public String format(long mask) {
    return mask == 0 ? "0" : String.join("|", names(mask));
  }

  /** Returns the bits of one name, in any case, with or without the header's prefix. */
  public OptionalLong find(String name) {
    String upper = name.strip().toUpperCase(Locale.ROOT);
    String bare = upper.startsWith(prefix) ? upper.substring(prefix.length()) : upper;
    int bit = names().indexOf(bare);
    if (bit >= 0) {
      return OptionalLong.of(1L << bit);
    }
    return this != BP_TYPE
        ? OptionalLong.empty()
        : switch (bare) {
          case "EMPTY" -> OptionalLong.of(0);
          case "RW" -> OptionalLong.of(3);
          case "INVALID" -> OptionalLong.of(7);
          default -> OptionalLong.empty();
        };
  }

  /** Returns the bits of names that are known to exist. */
  public long bits(String... known) {
    long mask = 0;
    for (String name : known) {
      mask |= find(name).orElseThrow();
    }
    return mask;
  }

  /** Reads names and numbers joined by {@code |} or commas; nothing if a part is neither. */
  public OptionalLong parse(String text) {
    long mask = 0;
    for (String part : text.replace('|', ',').split(",", -1)) {
      OptionalLong number = Numbers.tryParse(part.strip());
      OptionalLong bits = number.isPresent() ? number : find(part);
      if (bits.isEmpty()) {
        return bits;
      }
      mask |= bits.getAsLong();
    }
    return OptionalLong.of(mask);
  }
}
