package org.pmucaps.files;

import com.moandjiezana.toml.Toml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.pmucaps.model.InputException;
import org.pmucaps.rules.Table;
import org.pmucaps.text.Limits;
import org.pmucaps.text.TextInput;

/** Reads rule files with TOML4J. */
public final class TomlFiles {
  private static final long FORMAT = 1;

  private TomlFiles() {}

  /** Reads one file, or every .toml file below a folder in the order of their paths. */
  public static List<Table> read(Path folder, boolean relativeNames) {
    List<Path> files;
    try (Stream<Path> found = Files.walk(folder.toRealPath(), Limits.NESTING)) {
      Path real = folder.toRealPath();
      files =
          found
              .filter(TomlFiles::isRuleFile)
              .map(real::relativize)
              .sorted(Comparator.comparing(TomlFiles::portable))
              .toList();
    } catch (IOException e) {
      throw FileInput.failure(folder.toString(), e);
    } catch (UncheckedIOException e) {
      throw new InputException(folder + ": " + e.getMessage(), e);
    }
    if (files.isEmpty()) {
      throw new InputException(folder + ": expected rule files, whose names end in .toml");
    }
    List<Table> tables = new ArrayList<>();
    for (Path file : files) {
      Path path = folder.resolve(file);
      tables.add(parse(relativeNames ? portable(file) : path.toString(), FileInput.read(path)));
    }
    return tables;
  }

  public static Table parse(String name, String text) {
    String safe = new TomlGuard(name, TextInput.withoutFences(text)).checked();
    Map<String, Object> values;
    try {
      values = new Toml().read(safe).toMap();
    } catch (RuntimeException e) {
      // TOML4J reports most faults as IllegalStateException, and some as whatever went wrong
      // inside.
      String reason =
          e instanceof IllegalStateException ? String.valueOf(e.getMessage()).strip() : "not valid";
      throw new InputException(
          name + ": " + TomlGuard.restored(reason) + " (rule files are TOML 0.4)", e);
    }
    Table file = new Table(name, table(name, values));
    if (!file.has("format")) {
      throw file.error("a rule file opens with format = " + FORMAT);
    }
    if (file.number("format") != FORMAT) {
      throw file.error(
          "format "
              + file.number("format")
              + " needs a newer pmucaps; this one reads format "
              + FORMAT);
    }
    return file;
  }

  private static boolean isRuleFile(Path file) {
    return Files.isRegularFile(file) && file.toString().toLowerCase(Locale.ROOT).endsWith(".toml");
  }

  private static String portable(Path relative) {
    return relative.toString().replace('\\', '/');
  }

  /** Sorts the keys, whose order TOML4J loses, so that the bundle is reproducible. */
  private static Map<String, Object> table(String name, Map<?, ?> parsed) {
    Map<String, Object> table = new TreeMap<>();
    parsed.forEach(
        (key, value) -> table.put(key.toString().replace("\"", ""), plain(name, key, value)));
    return Collections.unmodifiableMap(table);
  }

  private static Object plain(String name, Object key, Object value) {
    if (value instanceof Map<?, ?> table) {
      return table(name, table);
    }
    if (value instanceof List<?> list) {
      return list.stream().map(item -> plain(name, key, item)).toList();
    }
    if (value instanceof String text) {
      return TomlGuard.restored(text);
    }
    if (value instanceof Long || value instanceof Boolean) {
      return value;
    }
    throw new InputException(
        name
            + ": write the value of "
            + key
            + " as a string; rule files hold no fractions or dates");
  }
}
