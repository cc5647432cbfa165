package org.pmucaps.teavm.patches;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collections, streams and buffers. */
@SuppressWarnings("NonApiType") // A patch takes the class that it is for.
public final class CollectionPatches {
  private CollectionPatches() {}

  /** Only pmucaps' own code gets these maps, and on a JVM its tests hold that it changes none. */
  @Patch(value = "java.util.Collections", isStatic = true, adds = true)
  public static <K, V> NavigableMap<K, V> unmodifiableNavigableMap(NavigableMap<K, V> map) {
    return map;
  }

  @Patch(value = "java.util.Collections", isStatic = true, adds = true)
  public static <K, V> NavigableMap<K, V> emptyNavigableMap() {
    return new TreeMap<>();
  }

  @Patch(value = "java.util.Collection", adds = true)
  public static <T> Stream<T> parallelStream(Collection<T> items) {
    return items.stream();
  }

  @Patch(value = "java.util.stream.Stream", isStatic = true, adds = true)
  public static <T> Stream<T> ofNullable(@Nullable T item) {
    return item == null ? Stream.empty() : Stream.of(item);
  }

  @Patch(value = "java.io.ByteArrayOutputStream", adds = true)
  public static void writeBytes(ByteArrayOutputStream out, byte[] bytes) {
    out.write(bytes, 0, bytes.length);
  }

  @Patch(value = "java.nio.ByteBuffer", adds = true)
  public static ByteBuffer slice(ByteBuffer buffer, int start, int length) {
    Objects.checkFromIndexSize(start, length, buffer.limit());
    return ByteBuffer.wrap(buffer.array(), buffer.arrayOffset() + start, length).slice();
  }

  /** The array throws for a bad index, which makes this a leaf for the translator. */
  @Patch("java.util.ArrayList")
  public static Object get(ArrayList<?> list, int index) {
    return array(list)[index < size(list) ? index : -1];
  }

  @Reads("java.util.ArrayList")
  private static native Object[] array(ArrayList<?> list);

  @Reads("java.util.ArrayList")
  private static native int size(ArrayList<?> list);

  /** The tests on a JVM hold that no list is changed under its iterator. */
  @Patch("java.util.AbstractList$1")
  public static void checkConcurrentModification(Object iterator) {}

  /** TeaVM's forgets what it has seen each time that it is resumed, as under flatMap. */
  @Patch("java.util.stream.impl.SimpleStreamImpl")
  public static <T> Stream<T> distinct(Stream<T> items) {
    return items.filter(new HashSet<T>()::add);
  }

  @Patch("java.util.stream.intimpl.SimpleIntStreamImpl")
  public static IntStream distinct(IntStream numbers) {
    return numbers.filter(new HashSet<Integer>()::add);
  }

  /** TeaVM's empty copies divide by their size. */
  @Patch(value = "java.util.Map", isStatic = true)
  public static <K, V> Map<K, V> copyOf(Map<K, V> map) {
    return Collections.unmodifiableMap(new HashMap<>(map));
  }

  @Patch(value = "java.util.Set", isStatic = true)
  public static <T> Set<T> copyOf(Collection<T> items) {
    return Collections.unmodifiableSet(new HashSet<>(items));
  }

  @Patch(value = "java.util.Set", isStatic = true)
  public static <T> Set<T> of(T[] items) {
    return copyOf(Arrays.asList(items));
  }

  /** TeaVM's leaves out the delimiter after empty items at the start. */
  @Patch(value = "java.util.stream.Collectors", isStatic = true)
  public static Collector<CharSequence, ?, String> joining(
      CharSequence delimiter, CharSequence prefix, CharSequence suffix) {
    return Collectors.collectingAndThen(
        Collectors.<CharSequence>toList(),
        parts -> prefix + String.join(delimiter, parts) + suffix);
  }

  /** TeaVM's drops a last word that is over half full. */
  @Patch("java.util.BitSet")
  public static long[] toLongArray(BitSet bits) {
    long[] words = new long[(bits.length() + Long.SIZE - 1) / Long.SIZE];
    for (int bit = bits.nextSetBit(0); bit >= 0; bit = bits.nextSetBit(bit + 1)) {
      words[bit / Long.SIZE] |= 1L << bit;
    }
    return words;
  }
}
