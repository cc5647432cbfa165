package org.pmucaps.rules;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.pmucaps.text.LazyList;

/**
 * The bundled rules in a form that loads without a TOML parser, which would double the time of a
 * short run. It is an array of ints, a tree in prefix order, followed by all the text.
 */
public final class Bundle {
  public static final String RESOURCE = "/org/pmucaps/rules/bundled.bin";

  private static final int TEXT = 0;
  private static final int NUMBER = 1;
  private static final int FLAG = 2;
  private static final int LIST = 3;
  private static final int TABLE = 4;

  private final int[] tree;
  private final String[] texts;
  private int at;

  private Bundle(int[] tree, String[] texts, int at) {
    this.at = at;
    this.tree = tree;
    this.texts = texts;
  }

  public static byte[] write(List<Table> files) {
    List<Integer> tree = new ArrayList<>();
    Map<String, Integer> texts = new LinkedHashMap<>();
    flatten(files.stream().map(file -> List.of(file.where(), file.values())).toList(), tree, texts);
    byte[] utf8 = String.join("\0", texts.keySet()).getBytes(StandardCharsets.UTF_8);
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * (1 + tree.size()) + utf8.length);
    bytes.putInt(tree.size());
    tree.forEach(bytes::putInt);
    return bytes.put(utf8).array();
  }

  static List<Table> load() {
    try (InputStream in = Bundle.class.getResourceAsStream(RESOURCE)) {
      return read(Objects.requireNonNull(in, "this build has no bundled rules").readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @SuppressWarnings("unchecked") // write() puts a name and a table in each pair
  static List<Table> read(byte[] bytes) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    int[] tree = new int[buffer.getInt()];
    buffer.asIntBuffer().get(tree);
    int textStart = Integer.BYTES * (1 + tree.length);
    String text = new String(bytes, textStart, bytes.length - textStart, StandardCharsets.UTF_8);
    List<Table> files = new ArrayList<>();
    for (List<Object> pair :
        (List<List<Object>>) new Bundle(tree, text.split("\0", -1), 0).next()) {
      files.add(new Table((String) pair.get(0), (Map<String, Object>) pair.get(1)));
    }
    return files;
  }

  private static void flatten(Object value, List<Integer> tree, Map<String, Integer> texts) {
    if (value instanceof Map<?, ?> table) {
      tree.addAll(List.of(TABLE, table.size()));
      table.forEach(
          (key, item) -> {
            tree.add(texts.computeIfAbsent((String) key, added -> texts.size()));
            flatten(item, tree, texts);
          });
    } else if (value instanceof List<?> list) {
      tree.addAll(List.of(LIST, list.size(), 0));
      int start = tree.size();
      list.forEach(item -> flatten(item, tree, texts));
      tree.set(start - 1, tree.size());
    } else if (value instanceof Boolean flag) {
      tree.addAll(List.of(FLAG, flag ? 1 : 0));
    } else {
      tree.addAll(
          List.of(
              value instanceof Long ? NUMBER : TEXT,
              texts.computeIfAbsent(value.toString(), added -> texts.size())));
    }
  }

  private Object next() {
    int kind = tree[at++];
    int operand = tree[at++];
    return switch (kind) {
      case TEXT -> texts[operand];
      case NUMBER -> Long.valueOf(texts[operand]);
      case FLAG -> operand != 0;
      case LIST -> list(operand);
      default -> table(operand);
    };
  }

  /**
   * Passes over a list, which says where it ends. Most are examples, fixes and other CPUs' tables,
   * and are never read.
   */
  private List<Object> list(int size) {
    int start = at + 1;
    at = tree[at];
    return LazyList.of(() -> new Bundle(tree, texts, start).items(size));
  }

  private List<Object> items(int size) {
    List<Object> items = new ArrayList<>(size);
    while (items.size() < size) {
      items.add(next());
    }
    return items;
  }

  private Map<String, Object> table(int size) {
    Map<String, Object> table = new LinkedHashMap<>(2 * size);
    for (int i = 0; i < size; i++) {
      table.put(texts[tree[at++]], next());
    }
    return Collections.unmodifiableMap(table);
  }
}
