package org.pmucaps.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pmucaps.text.LazyList;

/**
 * The bundled rules in a form that loads without a TOML parser, and is decoded only where it is
 * read. It is the number of ints, a tree of ints in prefix order, where each text ends, and the
 * texts.
 */
public final class Bundle {
  public static final String RESOURCE = "/org/pmucaps/rules/bundled.bin";

  // A node is its kind and an operand: a text's index, a flag, or where its children end.
  private static final int TEXT = 0;
  private static final int NUMBER = 1;
  private static final int FLAG = 2;
  private static final int LIST = 3;
  private static final int TABLE = 4;
  private static final int NODE = 2;

  private final byte[] bytes;
  private final int ints;

  /** Threads may race to fill this, and the values of a table: each makes an equal value. */
  private final @Nullable String[] texts;

  private Bundle(byte[] bytes) {
    this.bytes = bytes;
    this.ints = intAt(0);
    this.texts = new String[ints - after(1) - 1];
  }

  public static byte[] write(List<Table> files) {
    List<Integer> ints = new ArrayList<>(List.of(0));
    Map<String, Integer> texts = new LinkedHashMap<>();
    flatten(files.stream().map(file -> List.of(file.where(), file.values())).toList(), ints, texts);
    ByteArrayOutputStream utf8 = new ByteArrayOutputStream();
    ints.add(0);
    for (String text : texts.keySet()) {
      utf8.writeBytes(text.getBytes(UTF_8));
      ints.add(utf8.size());
    }
    ints.set(0, ints.size());
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * ints.size() + utf8.size());
    ints.forEach(bytes::putInt);
    return bytes.put(utf8.toByteArray()).array();
  }

  @SuppressWarnings("unchecked") // write() puts a name and a table in each pair
  static List<Table> load() {
    try (InputStream in = Bundle.class.getResourceAsStream(RESOURCE)) {
      Bundle bundle =
          new Bundle(Objects.requireNonNull(in, "this build has no bundled rules").readAllBytes());
      return ((List<List<Object>>) bundle.value(1))
          .stream()
              .map(pair -> new Table((String) pair.get(0), (Map<String, Object>) pair.get(1)))
              .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void flatten(Object value, List<Integer> tree, Map<String, Integer> texts) {
    int node = tree.size();
    if (value instanceof Map<?, ?> table) {
      tree.addAll(List.of(TABLE, 0));
      table.forEach(
          (key, item) -> {
            flatten(key, tree, texts);
            flatten(item, tree, texts);
          });
      tree.set(node + 1, tree.size());
    } else if (value instanceof List<?> list) {
      tree.addAll(List.of(LIST, 0));
      list.forEach(item -> flatten(item, tree, texts));
      tree.set(node + 1, tree.size());
    } else if (value instanceof Boolean flag) {
      tree.addAll(List.of(FLAG, flag ? 1 : 0));
    } else {
      tree.addAll(
          List.of(
              value instanceof Long ? NUMBER : TEXT,
              texts.computeIfAbsent(value.toString(), added -> texts.size())));
    }
  }

  private Object value(int node) {
    return switch (intAt(node)) {
      case TEXT -> text(node);
      case NUMBER -> Long.valueOf(text(node));
      case FLAG -> intAt(node + 1) != 0;
      case LIST -> LazyList.of(() -> items(node));
      default -> new Entries(node);
    };
  }

  private List<Object> items(int list) {
    List<Object> items = new ArrayList<>();
    for (int item = list + NODE; item < after(list); item = after(item)) {
      items.add(value(item));
    }
    return items;
  }

  private String text(int node) {
    int index = intAt(node + 1);
    String text = texts[index];
    if (text == null) {
      int bounds = ints - texts.length - 1 + index;
      text =
          new String(
              bytes,
              Integer.BYTES * ints + intAt(bounds),
              intAt(bounds + 1) - intAt(bounds),
              UTF_8);
      texts[index] = text;
    }
    return text;
  }

  private int after(int node) {
    return intAt(node) >= LIST ? intAt(node + 1) : node + NODE;
  }

  private int intAt(int index) {
    int at = Integer.BYTES * index;
    return bytes[at] << 24
        | (bytes[at + 1] & 0xff) << 16
        | (bytes[at + 2] & 0xff) << 8
        | (bytes[at + 3] & 0xff);
  }

  /** A table, whose keys are in order. */
  private final class Entries extends AbstractMap<String, Object> {
    private final String[] keys;
    private final int[] nodes;
    private final @Nullable Object[] values;

    Entries(int table) {
      int size = 0;
      for (int key = table + NODE, end = after(table); key < end; key = after(key + NODE)) {
        size++;
      }
      keys = new String[size];
      nodes = new int[size];
      values = new Object[size];
      for (int i = 0, key = table + NODE; i < size; key = after(nodes[i++])) {
        keys[i] = text(key);
        nodes[i] = key + NODE;
      }
    }

    @Override
    public boolean containsKey(Object key) {
      return indexOf((String) key) >= 0;
    }

    @Override
    public @Nullable Object get(Object key) {
      int index = indexOf((String) key);
      return index < 0 ? null : valueAt(index);
    }

    private int indexOf(String key) {
      for (int low = 0, high = keys.length; low < high; ) {
        int middle = (low + high) >>> 1;
        int order = keys[middle].compareTo(key);
        if (order == 0) {
          return middle;
        }
        low = order < 0 ? middle + 1 : low;
        high = order < 0 ? high : middle;
      }
      return -1;
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
      Map<String, Object> all = new LinkedHashMap<>();
      for (int i = 0; i < keys.length; i++) {
        all.put(keys[i], valueAt(i));
      }
      return Collections.unmodifiableMap(all).entrySet();
    }

    private Object valueAt(int index) {
      Object value = values[index];
      if (value == null) {
        value = value(nodes[index]);
        values[index] = value;
      }
      return value;
    }
  }
}
