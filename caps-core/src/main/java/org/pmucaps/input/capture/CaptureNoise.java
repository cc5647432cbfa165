package org.pmucaps.input.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.pmucaps.input.capture.CaptureKey.Detail;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.text.Numbers;

/**
 * Cuts out of a capture, in one pass and without parsing it, the text that is known to decide
 * nothing. Whatever it does not recognise stays.
 */
final class CaptureNoise {
  private static final String PMUS = SysfsPmu.DEVICES + "/";
  private static final String TRACEPOINTS = MachinePaths.TRACEPOINTS + "/";
  private static final String CPUINFO = MachinePaths.CPUINFO + ":";
  private static final String LOG = MachinePaths.LOG + ":";
  private static final String INTERRUPTS = MachinePaths.INTERRUPTS + ":";
  private static final String CMDLINE = MachinePaths.CMDLINE + ":";
  private static final String[] IDLE_CPU_LINES = {
    "cpu MHz", "bogomips", "BogoMIPS", "microcode", "clock\t", "apicid", "initial apicid", "Serial"
  };
  private static final Pattern KNOWN_WORD = CaptureScript.pattern("keep_cmdline");

  private final byte[] bytes;
  private final String text;
  private final Set<Detail> kept;
  private final ByteArrayOutputStream out;
  private final Map<String, Long> types = new HashMap<>();
  private final List<String> cores = new ArrayList<>();

  /** Everything before this has been copied or cut. */
  private int done;

  /** Takes the same text twice: a string is quick to search, and bytes are quick to copy. */
  CaptureNoise(byte[] bytes, String text, Set<Detail> kept) {
    this.bytes = bytes;
    this.text = text;
    this.kept = kept;
    this.out = new ByteArrayOutputStream(bytes.length);
  }

  byte[] remove() {
    for (int start = 0; start < bytes.length; ) {
      int newline = text.indexOf('\n', start);
      int end = newline < 0 ? bytes.length : newline;
      if (text.startsWith(PMUS, start)) {
        pmuLine(start + PMUS.length(), end);
      } else {
        otherLine(start, end);
      }
      start = end + 1;
    }
    cut(bytes.length, bytes.length);
    // The kernel offers a generic event to the oldest core PMU first, so their order counts.
    cores.sort(Comparator.comparing(core -> types.getOrDefault(core, 0L)));
    out.writeBytes(("\n" + String.join("/", cores)).getBytes(ISO_8859_1));
    return out.toByteArray();
  }

  private void pmuLine(int name, int end) {
    int slash = find('/', name, end);
    if (text.startsWith("/cpus:", slash)) {
      cores.add(text.substring(name, slash));
    } else if (text.startsWith("/type:", slash) && !kept.contains(Detail.PMU_TYPES)) {
      int digits = slash + "/type:".length();
      long type = Numbers.tryParse(text.substring(digits, end)).orElse(0);
      if (type > Attr.BREAKPOINT && type <= Integer.MAX_VALUE) {
        types.put(text.substring(name, slash), type);
        replace(digits, end, "\rdynamic"); // No line of a capture holds a return.
      }
    }
  }

  private void otherLine(int start, int end) {
    if (text.startsWith(CPUINFO, start)) {
      for (String idle : IDLE_CPU_LINES) {
        if (text.startsWith(idle, start + CPUINFO.length())) {
          cutLine(start, end);
        }
      }
    } else if (text.startsWith(TRACEPOINTS, start)
        || text.startsWith(CaptureReader.COMPLETE, start)) {
      tracepointLine(start, end);
    } else if (text.startsWith(LOG, start)) {
      logLine(start, end);
    } else if (text.startsWith("#", start)) {
      if (!text.startsWith(CaptureReader.HEADER, start)
          && !text.startsWith(CaptureReader.UNREADABLE, start)
          && !text.startsWith(CaptureReader.PROBED, start)
          && !text.startsWith(CaptureDamage.PMU_LINES, start)
          && !text.startsWith(CaptureDamage.END, start)) {
        cutLine(start, end);
      }
    } else if (text.startsWith(INTERRUPTS, start)) {
      // The interrupt's number and its counts come before the first word.
      int word = start + INTERRUPTS.length();
      while (word < end && !Character.isLetter(text.charAt(word))) {
        word++;
      }
      cut(start + INTERRUPTS.length(), word);
    } else if (text.startsWith(CMDLINE, start)) {
      commandLine(start + CMDLINE.length(), end);
    } else if (text.startsWith(MachinePaths.SYSCTL + "hostname:", start)
        || (text.startsWith(MachinePaths.SAMPLE_RATE, start)
            && !kept.contains(Detail.SAMPLE_RATE))) {
      cutLine(start, end);
    } else if (text.startsWith(MachinePaths.STATUS + ":NSpid:", start)) {
      replace(start, end, text.substring(start, end).replaceAll("[0-9]+", "1"));
    } else if (text.startsWith(MachinePaths.PROCESS + "ns/", start)) {
      // The numbers of the initial namespaces start so.
      if (!text.substring(start, end).contains("[40265318")) {
        cut(find('[', start, end), end);
      }
    }
  }

  private void tracepointLine(int start, int end) {
    if (!kept.contains(Detail.TRACEPOINT_NAMES)) {
      cutLine(start, end);
    } else if (!kept.contains(Detail.TRACEPOINT_IDS)) {
      cut(find(':', start, end), end);
    }
  }

  private void logLine(int start, int end) {
    int message = start + LOG.length();
    if (!kept.contains(Detail.SAMPLE_RATE)
        && text.substring(message, end).contains(CaptureKey.RATE_LOWERED)) {
      cutLine(start, end);
    } else if (text.startsWith("[", message)) {
      int close = find(']', message, end);
      if (close < end && Character.isDigit(text.charAt(close - 1))) {
        cut(message, close);
      }
    }
  }

  private void commandLine(int start, int end) {
    List<String> words = new ArrayList<>(List.of(text.substring(start, end).split(" ", -1)));
    words.removeIf(word -> !KNOWN_WORD.matcher(word).find());
    replace(start, end, String.join(" ", words));
  }

  private int find(char wanted, int from, int end) {
    int at = from;
    while (at < end && bytes[at] != wanted) {
      at++;
    }
    return at;
  }

  private void replace(int from, int to, String with) {
    cut(from, to);
    out.writeBytes(with.getBytes(ISO_8859_1));
  }

  private void cutLine(int start, int end) {
    cut(start, Math.min(end + 1, bytes.length));
  }

  private void cut(int from, int to) {
    if (from > done) {
      out.write(bytes, done, from - done);
    }
    done = to;
  }
}
