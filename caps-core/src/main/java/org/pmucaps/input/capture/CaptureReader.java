package org.pmucaps.input.capture;

import static org.pmucaps.input.capture.CapturePaths.ALL_DEVICES;
import static org.pmucaps.machine.MachinePaths.TRACEPOINTS;

import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.pmucaps.facts.Probed;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.PmuFiles;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;
import org.pmucaps.text.TextInput;
import org.pmucaps.text.TextLines;

/** Reads {@code PATH:TEXT} lines, and passes over the prompts, titles and fences around them. */
public final class CaptureReader {
  static final String HEADER = "# pmucaps capture ";
  static final String VERSION = "1";
  static final String UNREADABLE = "# unreadable ";

  /** A comment, so that a reader which knows no probe passes over it. */
  static final String PROBED = "# probed ";

  /** Followed by a count, so that a list which lost lines on its way is not taken as complete. */
  static final String COMPLETE = "# complete " + TRACEPOINTS + " ";

  private static final String ONE_A_FILE = ": expected one machine. Give each a file of its own";
  private static final String PMUS = SysfsPmu.DEVICES + "/";
  private static final String SUBSYSTEMS = TRACEPOINTS + "/";
  private static final List<String> SUBFOLDERS =
      List.of("/format/", "/events/", "/caps/", "/attr/", "/sinks/");

  private final TextLines lines;
  private final SnapshotBuilder machine;
  private final CaptureDamage damage;

  /** Whether each folder that was seen is surely a PMU's: /sys/devices holds much else. */
  private final Map<String, Boolean> isPmu = new HashMap<>();

  private long declaredTracepoints = -1;
  private boolean headed;

  /** Each listing of a machine has the software PMU's type once. */
  private int listings;

  private CaptureReader(TextLines lines, boolean headed) {
    this.lines = lines;
    this.headed = headed;
    this.machine = new SnapshotBuilder(lines.name());
    this.damage = new CaptureDamage(lines, machine);
  }

  /** Reads a capture and closes the stream. Messages call it by {@code name}. */
  public static MachineSnapshot read(InputStream capture, String name) {
    try (TextLines lines = new TextLines(capture, name, Limits.CAPTURE_BYTES)) {
      CaptureReader first = new CaptureReader(lines, false);
      boolean more = first.readToNextHeader();
      MachineSnapshot machine = first.finish();
      while (more) {
        int header = lines.number();
        CaptureReader next = new CaptureReader(lines, true);
        more = next.readToNextHeader();
        // A reply may quote the capture that it repeats.
        if (next.machine.isMachine() && !next.finish().equals(machine)) {
          throw new InputException(
              name + ", line " + header + ": a second capture starts here" + ONE_A_FILE);
        }
      }
      return machine;
    }
  }

  /** Returns whether it stopped at the header of another capture. */
  private boolean readToNextHeader() {
    for (String line = lines.next(); line != null; line = lines.next()) {
      if (lines.number() > Limits.CAPTURE_LINES) {
        throw lines.error("a capture has at most " + Limits.CAPTURE_LINES + " lines");
      }
      String text = undecorated(line);
      // A capture that is cut in the middle of a line has the next one's header on that line.
      if (text.stripTrailing().endsWith(HEADER + VERSION)) {
        if (isPmu.containsValue(true)) {
          return true;
        }
        headed = true;
      }
      damage.see(text, looksLikeData(text));
      readLine(text);
    }
    return false;
  }

  private MachineSnapshot finish() {
    for (Map.Entry<String, Boolean> folder : isPmu.entrySet()) {
      if (!folder.getValue()) {
        machine.dropPmu(folder.getKey());
      }
    }
    if (!machine.isMachine()) {
      throw new InputException(
          lines.name()
              + (lines.number() == 0 ? " is empty" : " holds no PMU")
              + ": expected a capture, with lines such as "
              + PMUS
              + "cpu/type:4 (pmucaps capture writes one)");
    }
    if (listings > 1 && machine.contradiction() != null) {
      throw new InputException(
          lines.name()
              + " holds two machines, which differ in "
              + machine.contradiction()
              + ONE_A_FILE);
    }
    damage.finish(headed);
    if (declaredTracepoints == machine.countLines(SUBSYSTEMS)) {
      machine.addLine(TRACEPOINTS, MachinePaths.COMPLETE);
    }
    return machine.build();
  }

  /**
   * Removes indentation, the marks of a quoted mail, grep's colours and a serial console's NULs.
   */
  private static String undecorated(String line) {
    String text = TextInput.straighten(line).replace("\0", "");
    if (text.indexOf('\u001b') >= 0) {
      text = text.replaceAll("\u001b\\[[0-9;]{0,20}[mK]", "");
    }
    int start = 0;
    while (start < text.length() && (text.charAt(start) <= ' ' || text.charAt(start) == '>')) {
      start++;
    }
    return text.substring(start);
  }

  private void readLine(String line) {
    if (line.startsWith(PMUS)) {
      readPmuLine(line);
    } else if (line.startsWith("#")) {
      readComment(line.strip());
    } else if (line.startsWith("grep: ")) {
      readGrepError(line.strip());
    } else if (looksLikeData(line)) {
      String absolute = CapturePaths.absolute(line);
      if (absolute.startsWith(PMUS)) {
        readPmuLine(absolute);
      } else if (absolute.startsWith(ALL_DEVICES)
          && !absolute.startsWith(ALL_DEVICES + "system/")) {
        readDeviceLine(absolute);
      } else {
        readSystemLine(absolute);
      }
    }
  }

  /** Data starts with a path, where a prompt or a sentence has a space before any slash. */
  private static boolean looksLikeData(String line) {
    int slash = line.indexOf('/');
    return slash >= 0 && line.indexOf(':', slash) > 0 && line.lastIndexOf(' ', slash) < 0;
  }

  private void readComment(String line) {
    if (line.startsWith(HEADER)) {
      String version = line.substring(HEADER.length()).strip();
      // "# pmucaps capture > file" is a root shell's prompt, not a header.
      if (Numbers.tryParse(version).isPresent() && !version.equals(VERSION)) {
        throw lines.error(
            "this is a capture of version "
                + version
                + ", and this pmucaps reads version "
                + VERSION);
      }
    } else if (line.startsWith(UNREADABLE)) {
      machine.unreadable(line.substring(UNREADABLE.length()).strip());
    } else if (line.startsWith(COMPLETE)) {
      declaredTracepoints = Numbers.tryParse(line.substring(COMPLETE.length())).orElse(-1);
    } else if (line.startsWith(PROBED) && Probed.isLine(line.substring(PROBED.length()))) {
      machine.addLine(MachinePaths.PROBED, line.substring(PROBED.length()));
      damage.added(null, MachinePaths.PROBED);
    } else {
      damage.comment(line);
    }
  }

  private void readGrepError(String line) {
    String denied = ": Permission denied";
    if (line.endsWith(denied) && line.length() > "grep: ".length() + denied.length()) {
      String path =
          CapturePaths.absolute(line.substring("grep: ".length(), line.length() - denied.length()))
              .replaceFirst("/$", "");
      // Of the folders right under /sys/devices, only PMUs have files of these names.
      String ofPmu = path.replace(ALL_DEVICES, PMUS);
      boolean isPmuFile = ofPmu.indexOf('/', PMUS.length()) > 0 && PmuFiles.describesPmu(ofPmu);
      machine.unreadable(isPmuFile ? ofPmu : path);
    }
  }

  /** A PMU's name may hold colons, so the path ends at the first colon after the name. */
  private void readPmuLine(String line) {
    int slash = line.indexOf('/', PMUS.length());
    int colon = slash < 0 ? -1 : line.indexOf(':', slash);
    if (colon < 0) {
      warn("expected PATH:TEXT, not " + SafeText.quoted(line.substring(PMUS.length())));
      if (slash > 0) {
        machine.lacks(line.substring(0, slash));
      }
      return;
    }
    // Some greps print "cpu//type" when they are given "cpu/".
    int file = line.startsWith("//", slash) ? slash + 2 : slash + 1;
    addPmuLine(
        line.substring(PMUS.length(), slash),
        line.substring(file, colon),
        line.substring(colon + 1),
        true);
  }

  /** Under /sys/devices a PMU sits below its parent device, whose names are full of colons. */
  private void readDeviceLine(String line) {
    int slash = line.lastIndexOf('/');
    for (String subfolder : SUBFOLDERS) {
      int at = line.indexOf(subfolder, ALL_DEVICES.length());
      slash = at >= 0 ? Math.min(slash, at) : slash;
    }
    int colon = line.indexOf(':', slash);
    if (slash < ALL_DEVICES.length() || colon < 0) {
      return;
    }
    int start = line.lastIndexOf('/', slash - 1) + 1;
    String name = line.substring(start, slash);
    String file = line.substring(slash + 1, colon);
    boolean hasParent = start > ALL_DEVICES.length();
    if (hasParent
        && name.equals("power")
        && !PmuFiles.isParsed(file)
        && !file.startsWith("perf_")) {
      return; // Some device's power management, not the PMU of that name.
    }
    boolean proves =
        file.startsWith("format/")
            || file.equals("perf_event_mux_interval_ms")
            || (!hasParent && (file.equals("type") || file.startsWith("events/")));
    addPmuLine(name, file, line.substring(colon + 1), proves);
  }

  private void addPmuLine(String name, String file, String text, boolean provesPmu) {
    if (!CapturePaths.staysInside(name + "/" + file)) {
      warn(SafeText.quoted(name + "/" + file) + " is not a file in a PMU's folder");
    } else if (!PmuFiles.isIgnored(file)) {
      machine.addPmuLine(name, file, text);
      isPmu.put(name, provesPmu || isPmu.getOrDefault(name, false));
      listings += name.equals("software") && file.equals("type") ? 1 : 0;
      if (isPmu.getOrDefault(name, false)) {
        damage.added(name, file);
      }
    }
  }

  private void readSystemLine(String line) {
    int colon = line.indexOf(':');
    if (!line.startsWith(SUBSYSTEMS)) {
      String path = line.substring(0, colon);
      if (!path.equals(TRACEPOINTS)) {
        machine.addLine(path, line.substring(colon + 1));
        damage.added(null, path);
      }
      return;
    }
    int slash = line.indexOf('/', SUBSYSTEMS.length());
    if (slash > 0
        && line.indexOf('/', slash + 1) == colon - "/id".length()
        && line.startsWith("/id:", colon - "/id".length())) {
      machine.addTracepoint(
          line.substring(0, slash),
          line.substring(slash + 1, colon - "/id".length()),
          line.substring(colon + 1));
      damage.added(null, line.substring(0, slash));
    }
  }

  private void warn(String problem) {
    machine.warn(lines.name() + ", line " + lines.number(), problem);
  }
}
