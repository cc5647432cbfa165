package org.pmucaps.input.perfdata;

import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.perfdata.Recording.Entry;
import org.pmucaps.input.perfdata.Recording.Recorder;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;

/** Gathers a recording's headers, which have one form in a file's sections and a pipe's records. */
final class Headers {
  private static final List<String> TRACES =
      List.of(
          "unknown",
          "intel_pt",
          "intel_bts",
          "cs_etm",
          "arm_spe",
          "cpum_sf",
          "hisi_ptt",
          "vpa_dtl");

  /** The features that are read, each with its bit. */
  private enum Feature {
    OSRELEASE(4),
    VERSION(5),
    ARCH(6),
    NRCPUS(7),
    CPUDESC(8),
    CPUID(9),
    CMDLINE(11),
    EVENT_DESC(12),
    PMU_MAPPINGS(16),
    GROUP_DESC(17),
    COMPRESSED(27),
    CPU_PMU_CAPS(28),
    HYBRID_TOPOLOGY(30),
    PMU_CAPS(31),
    /** Android's simpleperf keeps its version and the events' names here. */
    META_INFO(129);

    private final int bit;

    Feature(int bit) {
      this.bit = bit;
    }

    static @Nullable Feature of(long bit) {
      for (Feature feature : values()) {
        if (feature.bit == bit) {
          return feature;
        }
      }
      return null;
    }
  }

  private final List<Attr> attrs = new ArrayList<>();
  private final List<Entry> described = new ArrayList<>();
  private final Map<String, String> namesByTypeAndConfig = new HashMap<>();
  private final Map<Long, Long> groupSizes = new HashMap<>();
  private final Map<Feature, String> strings = new EnumMap<>(Feature.class);
  private final Set<Feature> seen = EnumSet.noneOf(Feature.class);
  private final List<String> command = new ArrayList<>();
  private final Map<String, Long> pmuTypes = new TreeMap<>();
  private final Map<String, Map<String, String>> pmuCaps = new TreeMap<>();
  private final Map<String, String> pmuCpus = new TreeMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private boolean compressed;
  private int newestRecord;
  private long cpus;
  private int capsRead;
  private @Nullable String tool;
  private @Nullable String trace;
  private @Nullable EtmMetadata etm;

  static boolean reads(int featureBit) {
    return Feature.of(featureBit) != null;
  }

  void warn(String warning) {
    warnings.add(warning);
  }

  void sawCompressed() {
    compressed = true;
  }

  void sawRecord(int type) {
    newestRecord = Math.max(newestRecord, type);
  }

  void addAttr(ByteCursor entry) {
    entry.within(attrs.size() + 1L, "events", Limits.PERF_DATA_EVENTS);
    attrs.add(entry.attr());
  }

  void addTraceInfo(ByteCursor body) {
    if (trace != null) {
      return;
    }
    long kind = body.u32();
    body.u32(); // padding
    trace = TRACES.get(kind < TRACES.size() ? (int) kind : 0);
    if (trace.equals("cs_etm")) {
      etm = EtmMetadata.read(body);
    }
  }

  /** Takes in one feature. An empty one says nothing, and ends the list of them in a pipe. */
  void addFeature(long bit, ByteCursor body) {
    Feature feature = Feature.of(bit);
    if (feature == null || body.remaining() == 0 || !seen.add(feature)) {
      return;
    }
    try {
      read(feature, body);
    } catch (BufferUnderflowException overrun) {
      warn("the " + feature + " section is damaged: it is shorter than its contents");
    }
  }

  private void read(Feature feature, ByteCursor body) {
    switch (feature) {
      case OSRELEASE, ARCH, CPUDESC, CPUID -> strings.put(feature, body.string());
      case VERSION -> tool = ("perf " + body.string()).strip();
      case NRCPUS -> {
        body.u32(); // those present
        cpus = body.u32();
      }
      case CMDLINE -> {
        for (int n = body.count("command words", Limits.PERF_DATA_ITEMS); n > 0; n--) {
          command.add(body.string());
        }
      }
      case EVENT_DESC -> readDescriptions(body);
      case PMU_MAPPINGS -> {
        for (int n = body.count("PMUs", Limits.PMUS); n > 0; n--) {
          long type = body.u32();
          pmuTypes.put(body.string(), type);
        }
      }
      case GROUP_DESC -> {
        for (int n = body.count("groups", Limits.PERF_DATA_ITEMS); n > 0; n--) {
          body.string(); // its name
          groupSizes.put(body.u32(), body.u32());
        }
      }
      case COMPRESSED -> {
        body.u32(); // the version
        compressed |= body.u32() != 0; // perf stat writes the section with no method
      }
      case CPU_PMU_CAPS -> pmuCaps.put("cpu", readCaps(body));
      case HYBRID_TOPOLOGY -> {
        for (int n = body.count("PMUs", Limits.PMUS); n > 0; n--) {
          pmuCpus.put(body.string(), body.string());
        }
      }
      case PMU_CAPS -> {
        for (int n = body.count("PMUs", Limits.PMUS); n > 0; n--) {
          Map<String, String> caps = readCaps(body);
          pmuCaps.put(body.string(), caps);
        }
      }
      case META_INFO -> readSimpleperfInfo(body);
    }
  }

  private void readDescriptions(ByteCursor body) {
    int count = body.count("events", Limits.PERF_DATA_EVENTS);
    long attrBytes = body.u32();
    for (int i = 0; i < count; i++) {
      Attr attr = body.take(attrBytes).attr();
      long ids = body.u32();
      described.add(new Entry(attr, body.string(), i));
      body.take(ids * Long.BYTES);
    }
  }

  private Map<String, String> readCaps(ByteCursor body) {
    int count = body.count("caps", Limits.PERF_DATA_ITEMS);
    capsRead = body.within((long) capsRead + count, "caps", Limits.PERF_DATA_ITEMS);
    Map<String, String> caps = new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      caps.put(body.string(), body.string());
    }
    return Collections.unmodifiableMap(caps);
  }

  /** Keys and values, each ended by a NUL; the events are lines of {@code name,type,config}. */
  private void readSimpleperfInfo(ByteCursor body) {
    for (int items = 1; body.remaining() > 0; items++) {
      body.within(items, "keys", Limits.PERF_DATA_ITEMS);
      String key = body.text();
      String value = body.text();
      if (key.equals("simpleperf_version")) {
        tool = "simpleperf " + value;
      } else if (key.equals("event_type_info")) {
        for (String line : value.split("\n", Limits.PERF_DATA_EVENTS)) {
          int comma = line.lastIndexOf(',', line.lastIndexOf(',') - 1);
          if (comma > 0 && namesByTypeAndConfig.size() < Limits.PERF_DATA_EVENTS) {
            namesByTypeAndConfig.put(line.substring(comma + 1), line.substring(0, comma));
          }
        }
      }
    }
  }

  Recording recording(DataFile file, boolean pipe, boolean cutOff, boolean tracingData) {
    if (attrs.isEmpty()) {
      described.forEach(entry -> attrs.add(entry.attr()));
    }
    if (attrs.isEmpty()) {
      String cause =
          warnings.isEmpty() ? "it ends at byte " + file.size() : warnings.iterator().next();
      throw new InputException(file.name() + " describes no event: " + cause);
    }
    Recorder recorder =
        new Recorder(
            tool,
            strings.get(Feature.ARCH),
            strings.get(Feature.OSRELEASE),
            strings.get(Feature.CPUDESC),
            strings.get(Feature.CPUID),
            cpus,
            List.copyOf(command));
    return new Recording(
        pipe,
        file.order(),
        compressed,
        cutOff,
        tracingData,
        newestRecord,
        recorder,
        entries(),
        Collections.unmodifiableMap(pmuTypes),
        Collections.unmodifiableMap(pmuCaps),
        Collections.unmodifiableMap(pmuCpus),
        trace,
        etm,
        List.copyOf(warnings));
  }

  private List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    int leader = 0;
    for (int i = 0; i < attrs.size(); i++) {
      if (i - leader >= groupSizes.getOrDefault((long) leader, 1L)) {
        leader = i;
      }
      entries.add(new Entry(attrs.get(i), name(i), leader));
    }
    return List.copyOf(entries);
  }

  private @Nullable String name(int index) {
    String identity = typeAndConfig(attrs.get(index));
    boolean isDescribed =
        index < described.size() && typeAndConfig(described.get(index).attr()).equals(identity);
    return isDescribed ? described.get(index).name() : namesByTypeAndConfig.get(identity);
  }

  private static String typeAndConfig(Attr attr) {
    return attr.get(Field.TYPE) + "," + Long.toUnsignedString(attr.get(Field.CONFIG));
  }
}
