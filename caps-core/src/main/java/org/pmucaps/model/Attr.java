package org.pmucaps.model;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An immutable {@code struct perf_event_attr}, with a mask of the bits whose value is not known.
 *
 * <pre>{@code
 * Attr cycles = Attr.builder().set(Field.TYPE, Attr.HARDWARE).set(Field.EXCLUDE_KERNEL).build();
 * byte[] struct = cycles.toBytes(ByteOrder.nativeOrder());
 * }</pre>
 */
public final class Attr {
  /** {@code PERF_TYPE_HARDWARE}. */
  public static final int HARDWARE = 0;

  /** {@code PERF_TYPE_SOFTWARE}. */
  public static final int SOFTWARE = 1;

  /** {@code PERF_TYPE_TRACEPOINT}. */
  public static final int TRACEPOINT = 2;

  /** {@code PERF_TYPE_HW_CACHE}. */
  public static final int HW_CACHE = 3;

  /** {@code PERF_TYPE_RAW}. */
  public static final int RAW = 4;

  /** {@code PERF_TYPE_BREAKPOINT}. */
  public static final int BREAKPOINT = 5;

  private static final int[] PUBLISHED_SIZES = {64, 72, 80, 96, 104, 112, 120, 128, 136, 144, 176};
  private static final int NAMED_WORDS = 22;
  private static final int MAX_BYTES = 65_536;
  private static final Field[] FIELDS = Field.values();

  private final long[] words;
  private final long @Nullable [] unknown;

  /** Whether somebody chose its size. This does not count in {@link #equals}. */
  private final boolean sized;

  private Attr(long[] words, long @Nullable [] unknown, boolean sized) {
    this.sized = sized;
    this.words = words;
    this.unknown = unknown;
  }

  /** Returns a builder with every field zero. */
  public static Builder builder() {
    return new Builder(new long[NAMED_WORDS], null, false);
  }

  /**
   * Reads the bytes of a C struct, which may be shorter or longer than any known today.
   *
   * @throws InputException if there are more than 65,536 bytes, the largest page
   */
  public static Attr fromBytes(byte[] struct, ByteOrder order) {
    if (struct.length > MAX_BYTES) {
      throw new InputException("an attr has at most " + MAX_BYTES + " bytes, not " + struct.length);
    }
    long[] words = new long[Math.max(NAMED_WORDS, (struct.length + 7) / Long.BYTES)];
    ByteBuffer.wrap(Arrays.copyOf(struct, words.length * Long.BYTES))
        .order(order)
        .asLongBuffer()
        .get(words);
    return new Attr(
        trimmed(order == ByteOrder.BIG_ENDIAN ? mirrored(words, false) : words), null, true);
  }

  /** Returns the C struct: as many bytes as {@code size} says, from 64 up to 65,536. */
  public byte[] toBytes(ByteOrder order) {
    ByteBuffer bytes = ByteBuffer.allocate(words.length * Long.BYTES).order(order);
    bytes.asLongBuffer().put(order == ByteOrder.BIG_ENDIAN ? mirrored(words, true) : words);
    return Arrays.copyOf(
        bytes.array(), (int) Math.min(Math.max(get(Field.SIZE), PUBLISHED_SIZES[0]), MAX_BYTES));
  }

  /** Returns a field's value, which is zero where it is not known. */
  public long get(Field field) {
    return (words[field.word()] >>> field.shift()) & field.max();
  }

  /** Returns whether a field is not zero. */
  public boolean has(Field field) {
    return (words[field.word()] & field.mask()) != 0;
  }

  /** Returns whether a bit of a mask is set. */
  public boolean has(Bit bit) {
    return (get(bit.field()) & bit.mask()) != 0;
  }

  /** Returns whether a field's value is known; strace, for one, hides some. */
  public boolean knows(Field field) {
    return (unknownWord(field.word()) & field.mask()) == 0;
  }

  /** Returns whether the value of every field is known. */
  public boolean isComplete() {
    return unknown == null;
  }

  /** Returns the number of 64-bit words that may hold something. */
  public int wordCount() {
    return words.length;
  }

  /** Returns one 64-bit word of the struct, in little-endian layout; zero past the last. */
  public long word(int index) {
    return index < words.length ? words[index] : 0;
  }

  /** Returns the bits of one word whose value is not known. */
  public long unknownWord(int index) {
    return unknown != null && index < unknown.length ? unknown[index] : 0;
  }

  /**
   * Returns the fields to print: type, size and all that are not zero, a union by the name in
   * effect.
   */
  public List<Field> fields() {
    List<Field> shown = new ArrayList<>();
    for (Field field : FIELDS) {
      if ((has(field) || field == Field.TYPE || field == Field.SIZE)
          && knows(field)
          && inEffect(field)) {
        shown.add(field);
      }
    }
    return shown;
  }

  /** Returns the fields whose value is not known, a union by the name in effect. */
  public List<Field> unknownFields() {
    return unknown == null
        ? List.of()
        : Arrays.stream(FIELDS).filter(f -> !knows(f) && inEffect(f)).toList();
  }

  /** Returns the set bits that belong to no field, by the byte offset of their word. */
  public SortedMap<Integer, Long> extra() {
    long[] rest = words.clone();
    for (Field field : FIELDS) {
      rest[field.word()] &= ~field.mask();
    }
    SortedMap<Integer, Long> extra = new TreeMap<>();
    for (int i = 0; i < rest.length; i++) {
      if (rest[i] != 0) {
        extra.put(i * Long.BYTES, rest[i]);
      }
    }
    return extra;
  }

  /**
   * Returns a copy with one field changed. A {@code size} that was chosen stays, and any other
   * grows to hold the field.
   */
  public Attr with(Field field, long value) {
    return toBuilder().set(field, value).build();
  }

  /** Returns a copy with more bits of its masks set. */
  public Attr with(Bit... bits) {
    Builder more = toBuilder();
    for (Bit bit : bits) {
      more.set(bit.field(), more.get(bit.field()) | bit.mask());
    }
    return more.build();
  }

  /** Returns a builder that starts from this attr, with its {@code size} chosen or not as here. */
  public Builder toBuilder() {
    return new Builder(words.clone(), unknown == null ? null : unknown.clone(), sized);
  }

  private boolean inEffect(Field field) {
    return switch (field) {
      case SAMPLE_PERIOD -> !has(Field.FREQ);
      case SAMPLE_FREQ -> has(Field.FREQ);
      case WAKEUP_EVENTS -> !has(Field.WATERMARK);
      case WAKEUP_WATERMARK -> has(Field.WATERMARK);
      case CONFIG1, CONFIG2 -> get(Field.TYPE) != BREAKPOINT;
      case BP_ADDR, BP_LEN -> get(Field.TYPE) == BREAKPOINT;
      case KPROBE_FUNC,
          UPROBE_PATH,
          KPROBE_ADDR,
          PROBE_OFFSET,
          AUX_START_PAUSED,
          AUX_PAUSE,
          AUX_RESUME ->
          false;
      default -> true;
    };
  }

  /** Converts between the two layouts: a big-endian compiler fills each word from its top. */
  private static long[] mirrored(long[] words, boolean toBigEndian) {
    long[] out = words.clone();
    int flags = Field.DISABLED.word();
    out[flags] = Long.reverse(words[flags]);
    for (Field field : FIELDS) {
      boolean overlaid = field.width() == 1 && field.word() != flags;
      if (!overlaid) {
        int fromTop = Long.SIZE - field.shift() - field.width();
        int from = toBigEndian ? field.shift() : fromTop;
        int to = toBigEndian ? fromTop : field.shift();
        long value = (words[field.word()] >>> from) & field.max();
        if (field == Field.AUX_ACTION) {
          value = Integer.toUnsignedLong(Integer.reverse((int) value));
        }
        out[field.word()] = (out[field.word()] & ~(field.max() << to)) | (value << to);
      }
    }
    // The two reserved 16-bit fields have no Field, but must be swapped too.
    for (int word :
        new int[] {Field.SAMPLE_MAX_STACK.word(), Field.SAMPLE_SIMD_REGS_ENABLED.word()}) {
      long reserved = toBigEndian ? words[word] >>> 48 : words[word] << 48;
      out[word] = (out[word] & (toBigEndian ? ~0xffffL : -1L >>> 16)) | reserved;
    }
    return out;
  }

  private static long[] trimmed(long[] words) {
    int length = words.length;
    while (length > NAMED_WORDS && words[length - 1] == 0) {
      length--;
    }
    return Arrays.copyOf(words, length);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Attr that
        && Arrays.equals(words, that.words)
        && Arrays.equals(unknown, that.unknown);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(words);
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (Field field : fields()) {
      long value = get(field);
      text.add(
          field.cName()
              + "="
              + (field.isHex() ? "0x" + Long.toHexString(value) : Long.toUnsignedString(value)));
    }
    extra().forEach((offset, bits) -> text.add("@" + offset + "=0x" + Long.toHexString(bits)));
    unknownFields().forEach(field -> text.add(field.cName() + "=?"));
    return text.toString();
  }

  /**
   * Builds an attr. Unless it is set, {@code size} is the smallest published one that holds the
   * fields set.
   */
  public static final class Builder {
    private long[] words;
    private long @Nullable [] unknown;
    private boolean sized;
    private int reach;

    private Builder(long[] words, long @Nullable [] unknown, boolean sized) {
      this.words = words;
      this.unknown = unknown;
      this.sized = sized;
    }

    /** Sets a flag. */
    public Builder set(Field field) {
      return set(field, 1);
    }

    /**
     * Sets a field.
     *
     * @throws InputException if the value does not fit; only {@code clockid} may be negative, and
     *     it is read back as unsigned
     */
    public Builder set(Field field, long given) {
      long value = field == Field.CLOCKID && given == (int) given ? given & field.max() : given;
      if ((value & ~field.max()) != 0) {
        throw new InputException(
            field.cName()
                + " holds 0 to "
                + Long.toUnsignedString(field.max())
                + ", not "
                + Long.toUnsignedString(value));
      }
      words[field.word()] = (words[field.word()] & ~field.mask()) | (value << field.shift());
      if (unknown != null) {
        unknown[field.word()] &= ~field.mask();
      }
      sized |= field == Field.SIZE;
      // Clearing a field of an attr that has a size already is no reason to grow.
      reach = value == 0 && get(Field.SIZE) != 0 ? reach : Math.max(reach, field.end());
      return this;
    }

    /** Returns a field's value so far. */
    public long get(Field field) {
      return (words[field.word()] >>> field.shift()) & field.max();
    }

    /** Marks a field's value as not known. */
    public Builder unknown(Field field) {
      if (unknown == null) {
        unknown = new long[NAMED_WORDS];
      }
      unknown[field.word()] |= field.mask();
      words[field.word()] &= ~field.mask();
      sized |= field == Field.SIZE;
      return this;
    }

    /**
     * Sets bits that have no name: those of a little-endian value that starts at a byte offset.
     *
     * @throws InputException if the offset lies outside the largest page
     */
    public Builder extra(int byteOffset, long bits) {
      if (byteOffset < 0 || byteOffset > MAX_BYTES - Long.BYTES) {
        throw new InputException("an attr has no byte " + byteOffset);
      }
      int at = byteOffset;
      for (long rest = bits; rest != 0; rest >>>= Byte.SIZE, at++) {
        if (at / Long.BYTES >= words.length) {
          words = Arrays.copyOf(words, at / Long.BYTES + 1);
        }
        words[at / Long.BYTES] |= (rest & 0xff) << (at % Long.BYTES * Byte.SIZE);
        reach = Math.max(reach, at + 1);
      }
      return this;
    }

    /** Raises {@code size}, where it is too small, to the published size that holds a field. */
    public Builder growTo(Field field) {
      boolean tooSmall = Math.max(get(Field.SIZE), PUBLISHED_SIZES[0]) < field.end();
      reach = Math.max(reach, field.end());
      return sized && tooSmall ? set(Field.SIZE, sizeFor(field.end())) : this;
    }

    /** Returns the attr. */
    public Attr build() {
      long[] built = trimmed(words);
      if (!sized) {
        long size = Math.max(get(Field.SIZE), sizeFor(reach));
        built[Field.SIZE.word()] = get(Field.TYPE) | (size << Field.SIZE.shift());
      }
      boolean complete = unknown == null || Arrays.stream(unknown).allMatch(word -> word == 0);
      return new Attr(built, complete || unknown == null ? null : unknown.clone(), sized);
    }

    private static int sizeFor(int bytes) {
      for (int size : PUBLISHED_SIZES) {
        if (size >= bytes) {
          return size;
        }
      }
      return (bytes + 7) / Long.BYTES * Long.BYTES;
    }
  }
}
