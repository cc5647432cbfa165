package org.pmucaps.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.vendor.EventFile;
import org.pmucaps.input.vendor.EventList;
import org.pmucaps.input.vendor.VendorEvent;
import org.pmucaps.input.vendor.VendorMetric;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;

/** Reads event files, each once however many machines need it. */
final class EventLists {
  private static final String STANDARD = "ArchStdEvent";

  /** How far above a core's file perf keeps the architecture's: {@code arm64/arm/cortex-a53/}. */
  private static final int STANDARD_LEVELS = 3;

  private final Map<Path, EventList> byFile = new ConcurrentHashMap<>();

  /** Returns the events of a file, or of each JSON file in a folder. */
  List<EventList> in(Path path) {
    List<Path> files = Files.isDirectory(path) ? jsonFiles(path) : List.of(path);
    return files.stream().map(file -> byFile.computeIfAbsent(file, EventLists::read)).toList();
  }

  private static List<Path> jsonFiles(Path folder) {
    try (Stream<Path> all = Files.list(folder)) {
      List<Path> files =
          all.filter(EventLists::isJson).limit(Limits.VENDOR_FILES + 1L).sorted().toList();
      if (files.size() > Limits.VENDOR_FILES) {
        throw new InputException(folder + " has over " + Limits.VENDOR_FILES + " JSON files");
      }
      return files;
    } catch (IOException e) {
      throw FileInput.failure(folder.toString(), e);
    }
  }

  private static boolean isJson(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    return !name.startsWith(".")
        && (name.endsWith(".json") || name.endsWith(".json.gz"))
        && Files.isRegularFile(file);
  }

  private static EventList read(Path path) {
    EventFile file = EventFile.of(path.toString(), FileInput.read(path));
    List<VendorEvent> events = new ArrayList<>();
    List<VendorMetric> metrics = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    if (file.truncated()) {
      warnings.add(path + " ends too soon; the events before that are used");
    }
    boolean refers = file.entries().stream().anyMatch(entry -> entry.containsKey(STANDARD));
    Map<String, Map<String, String>> standard = refers ? standardEvents(path) : Map.of();
    for (Map<String, String> entry : file.entries()) {
      try {
        Map<String, String> whole = completed(entry, standard);
        VendorEvent.of(whole).ifPresent(events::add);
        VendorMetric.of(path.toString(), whole, file).ifPresent(metrics::add);
      } catch (InputException fault) {
        String name =
            Stream.of("EventName", "MetricName", STANDARD, "name")
                .filter(entry::containsKey)
                .map(entry::get)
                .findFirst()
                .orElse("");
        warnings.add(EventList.leftOut(path.toString(), name, fault));
      }
    }
    return new EventList(path.toString(), file.header(), events, metrics, warnings);
  }

  /** In perf's files, an event of the architecture is given by name alone. */
  private static Map<String, String> completed(
      Map<String, String> entry, Map<String, Map<String, String>> standard) {
    String name = entry.get(STANDARD);
    if (name == null) {
      return entry;
    }
    Map<String, String> defined = standard.get(name.toLowerCase(Locale.ROOT));
    if (defined == null) {
      throw new InputException(
          "no file in the folders above defines it, as common-and-microarch.json would");
    }
    Map<String, String> whole = new HashMap<>(defined);
    whole.putAll(entry);
    return whole;
  }

  private static Map<String, Map<String, String>> standardEvents(Path file) {
    Map<String, Map<String, String>> byName = new HashMap<>();
    Path folder = architectureFolder(file);
    for (Path shared : folder == null ? List.<Path>of() : jsonFiles(folder)) {
      for (Map<String, String> entry :
          EventFile.of(shared.toString(), FileInput.read(shared)).entries()) {
        String name = entry.getOrDefault("EventName", entry.getOrDefault("MetricName", ""));
        byName.putIfAbsent(name.toLowerCase(Locale.ROOT), entry);
      }
    }
    return byName;
  }

  private static @Nullable Path architectureFolder(Path file) {
    Path folder = file.toAbsolutePath().normalize().getParent();
    for (int level = 0; folder != null && level <= STANDARD_LEVELS; level++) {
      if (Files.exists(folder.resolve(MapFile.NAME))
          || Files.exists(folder.resolve("common-and-microarch.json"))) {
        return folder;
      }
      folder = folder.getParent();
    }
    return null;
  }
}
