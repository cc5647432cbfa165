package org.pmucaps.input.capture;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.Alias;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/** Makes a {@link SysfsPmu} of its folder's files. A file that holds nonsense costs a warning. */
record PmuParser(String name, NavigableMap<String, String> files, SnapshotBuilder machine) {
  private static final Map<String, Field> CONFIG_WORDS =
      Map.of(
          "config",
          Field.CONFIG,
          "config1",
          Field.CONFIG1,
          "config2",
          Field.CONFIG2,
          "config3",
          Field.CONFIG3,
          "config4",
          Field.CONFIG4);

  /** Terms that an event may use on any PMU, besides the config words. */
  private static final Set<String> COMMON_TERMS = Set.of("period", "freq", "name", "metric-id");

  SysfsPmu parse() {
    dropOversized();
    Map<String, SysfsFormat> formats = formats();
    return new SysfsPmu(
        name,
        type(),
        Collections.unmodifiableMap(formats),
        Collections.unmodifiableMap(events(formats)),
        Collections.unmodifiableMap(folder("caps")),
        cpus("cpus"),
        cpus("cpumask"),
        files.get("alias"),
        Collections.unmodifiableMap(fixedFields()),
        Collections.unmodifiableMap(files));
  }

  private void dropOversized() {
    for (Iterator<Map.Entry<String, String>> all = files.entrySet().iterator(); all.hasNext(); ) {
      Map.Entry<String, String> file = all.next();
      if (file.getValue().length() > Limits.SYSFS_VALUE_BYTES) {
        warn(
            file.getKey(),
            "it is larger than the limit of " + Limits.size(Limits.SYSFS_VALUE_BYTES));
        all.remove();
      }
    }
  }

  private long type() {
    String text = files.get("type");
    if (text == null) {
      if (!machine.isLacking(SysfsPmu.DEVICES + "/" + name, "type")) {
        warn("type", "it is missing, so this PMU's events cannot be encoded");
      }
      return SysfsPmu.NO_TYPE;
    }
    long type = Numbers.tryParse(text).orElse(SysfsPmu.NO_TYPE);
    if (type < 0 || type > Field.TYPE.max()) {
      expected("type", "a number of at most 32 bits", text);
      return SysfsPmu.NO_TYPE;
    }
    return type;
  }

  private Map<String, SysfsFormat> formats() {
    Map<String, SysfsFormat> formats = new TreeMap<>();
    for (Map.Entry<String, String> file : folder("format").entrySet()) {
      String text = file.getValue();
      int colon = text.indexOf(':');
      Field word = colon < 0 ? null : CONFIG_WORDS.get(text.substring(0, colon));
      long mask = mask(text.substring(colon + 1));
      if (word == null || mask == 0) {
        expected(
            "format/" + file.getKey(),
            "bits 0 to 63 of config to config4, as in config:0-7,32-35",
            text);
      } else {
        formats.put(file.getKey(), new SysfsFormat(file.getKey(), word, mask));
      }
    }
    return formats;
  }

  /** Returns the bits of a list such as {@code 0-7,32}, or 0 if it is malformed. */
  private static long mask(String ranges) {
    long mask = 0;
    for (String range : ranges.split(",", -1)) {
      int dash = range.indexOf('-');
      long low =
          Numbers.tryParse((dash < 0 ? range : range.substring(0, dash)).strip(), 10).orElse(-1);
      long high = Numbers.tryParse(range.substring(dash + 1).strip(), 10).orElse(-1);
      if (low < 0 || high < low || high >= Long.SIZE) {
        return 0;
      }
      mask |= (-1L >>> (Long.SIZE - 1 - high)) & (-1L << low);
    }
    return mask;
  }

  private Map<String, Alias> events(Map<String, SysfsFormat> formats) {
    Map<String, String> folder = folder("events");
    Map<String, Alias> events = new TreeMap<>();
    for (Map.Entry<String, String> file : folder.entrySet()) {
      String event = file.getKey();
      if (!isProperty(event)) {
        checkTerms(event, file.getValue(), formats);
        events.put(
            event,
            new Alias(
                event,
                file.getValue(),
                scale(event, folder.get(event + ".scale")),
                folder.get(event + ".unit"),
                !folder.getOrDefault(event + ".per-pkg", "0").equals("0"),
                !folder.getOrDefault(event + ".snapshot", "0").equals("0")));
      }
    }
    return events;
  }

  private static boolean isProperty(String file) {
    return file.endsWith(".scale")
        || file.endsWith(".unit")
        || file.endsWith(".per-pkg")
        || file.endsWith(".snapshot");
  }

  /** A faulty event stays listed, as in perf: using it then says what is wrong with it. */
  private void checkTerms(String event, String terms, Map<String, SysfsFormat> formats) {
    for (String term : terms.split(",", -1)) {
      int equals = term.indexOf('=');
      String key = (equals < 0 ? term : term.substring(0, equals)).strip();
      if (!formats.containsKey(key)
          && !CONFIG_WORDS.containsKey(key)
          && !COMMON_TERMS.contains(key)
          && !machine.isLacking(SysfsPmu.DEVICES + "/" + name, "format/" + key)) {
        warn("events/" + event, "its term " + SafeText.quoted(key) + " is not in format/");
        return;
      }
    }
  }

  private @Nullable String scale(String event, @Nullable String text) {
    if (text == null) {
      return null;
    }
    if (Numbers.isDecimal(text) && Double.isFinite(Double.parseDouble(text))) {
      return text;
    }
    expected("events/" + event + ".scale", "a number", text);
    return null;
  }

  private @Nullable CpuSet cpus(String file) {
    String text = files.get(file);
    if (text == null) {
      return null;
    }
    CpuSet cpus;
    try {
      cpus = CpuSet.parse(text);
    } catch (InputException e) {
      warn(file, String.valueOf(e.getMessage()));
      return null;
    }
    machine.charge(cpus.last() / Byte.SIZE);
    return cpus;
  }

  private Map<Field, Long> fixedFields() {
    Map<Field, Long> fixed = new EnumMap<>(Field.class);
    for (Map.Entry<String, String> file : folder("attr").entrySet()) {
      Optional<Field> field = Field.named(file.getKey());
      OptionalLong value = Numbers.tryParse(file.getValue());
      if (field.isEmpty()) {
        warn("attr/" + file.getKey(), "perf_event_attr has no such field");
      } else if (value.isEmpty()
          || Long.compareUnsigned(value.getAsLong(), field.get().max()) > 0) {
        expected(
            "attr/" + file.getKey(),
            "a number up to " + Long.toUnsignedString(field.get().max()),
            file.getValue());
      } else {
        fixed.put(field.get(), value.getAsLong());
      }
    }
    return fixed;
  }

  /** Returns the files directly in a subfolder, by name. */
  private Map<String, String> folder(String folder) {
    Map<String, String> found = new TreeMap<>();
    for (Map.Entry<String, String> file :
        files.subMap(folder + "/", folder + (char) ('/' + 1)).entrySet()) {
      String inside = file.getKey().substring(folder.length() + 1);
      if (inside.indexOf('/') < 0) {
        found.put(inside, file.getValue());
      }
    }
    return found;
  }

  private void expected(String file, String what, String text) {
    warn(file, "expected " + what + ", not " + SafeText.quoted(text));
  }

  private void warn(String file, String problem) {
    machine.warn(SysfsPmu.DEVICES + "/" + name + "/" + file, problem);
  }
}
