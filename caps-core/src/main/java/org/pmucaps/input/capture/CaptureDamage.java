package org.pmucaps.input.capture;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.TextInput;
import org.pmucaps.text.TextLines;

/**
 * Notices that a capture was cut, thinned or wrapped on its way. What may be damaged is taken out
 * of the machine, and where absence would prove something, it is noted as unreadable.
 */
final class CaptureDamage {
  static final String END = "# end";
  static final String END_IS_MARKED = END + " is marked";

  /** Follows the PMUs' lines, with their count. */
  static final String PMU_LINES = "# lines " + SysfsPmu.DEVICES + " ";

  /** No mailer or terminal wraps sooner. */
  private static final int NARROWEST = 60;

  private static final Pattern COMMENT_OR_PROMPT = Pattern.compile("^grep: |[$#%]( |$)");

  private final TextLines lines;
  private final SnapshotBuilder machine;
  private boolean awaitsEnd;
  private boolean marksEnd;
  private long declaredPmuLines = -1;
  private int pmuLines;
  private boolean hasOtherFiles;
  private int wrapped;
  private int firstWrapped;

  // Where the last line of data went.
  private @Nullable String lastPmu;
  private String lastFile = "";
  private int lastNumber = -1;

  private String above = "";
  private int longest;

  CaptureDamage(TextLines lines, SnapshotBuilder machine) {
    this.lines = lines;
    this.machine = machine;
  }

  void comment(String line) {
    if (line.equals(END_IS_MARKED)) {
      marksEnd = true;
      awaitsEnd = true;
    } else if (line.equals(END)) {
      awaitsEnd = false;
    } else if (line.startsWith(PMU_LINES)) {
      declaredPmuLines = Numbers.tryParse(line.substring(PMU_LINES.length())).orElse(-1);
      lastPmu = null;
      lastFile = "";
    }
  }

  /** Notes that this line went to a PMU's file, or with no PMU, to the file at a path. */
  void added(@Nullable String pmu, String file) {
    pmuLines += pmu == null ? 0 : 1;
    hasOtherFiles |= pmu == null;
    lastPmu = pmu;
    lastFile = file;
    lastNumber = lines.number();
  }

  /** Sees every line first. If one is the rest of the line above, it takes that one back. */
  void see(String line, boolean isData) {
    if (!isData && lastNumber == lines.number() - 1 && continues(line)) {
      firstWrapped = wrapped++ == 0 ? lastNumber : firstWrapped;
      takeBack(false);
    }
    above = line;
    longest = isData ? Math.max(longest, line.length()) : longest;
  }

  /** A mailer breaks a line at a space, or else at a width that no line passes. */
  private boolean continues(String line) {
    return !line.isBlank()
        && above.length() + (line + " ").indexOf(' ') >= NARROWEST
        && (above.strip().contains(" ") || (above.length() >= Math.max(longest, NARROWEST)))
        && !TextInput.isFence(line)
        && !CapturePaths.startsAtRoot(line)
        && !COMMENT_OR_PROMPT.matcher(line).find();
  }

  /** Acts on what only the end shows. */
  void finish(boolean headed) {
    if (wrapped > 0) {
      machine.warn(
          lines.name() + ", line " + firstWrapped,
          "it is wrapped, as by a mailer; "
              + (wrapped == 1 ? "it is" : wrapped + " such lines are")
              + " passed over. Send the capture as an attachment");
    }
    boolean cutAmongPmus = marksEnd ? awaitsEnd && declaredPmuLines < 0 : stopsAmongPmus(headed);
    if (cutAmongPmus) {
      machine.lacks(SysfsPmu.DEVICES);
    } else if (marksEnd && (declaredPmuLines < 0 || pmuLines < declaredPmuLines)) {
      machine.warn(lines.name(), "it is incomplete: lines of its PMUs are missing. Copy it again");
      machine.lacks(SysfsPmu.DEVICES);
      machine.pmuNames().forEach(pmu -> machine.lacks(SysfsPmu.DEVICES + "/" + pmu));
    }
    if (awaitsEnd || cutAmongPmus) {
      machine.warn(
          lines.name(),
          "it is cut short, so what follows line " + lines.number() + " is unknown. Copy it again");
      // pmucaps writes a PMU's type last, so this may be its whole capture of a part of a tree.
      if (marksEnd || !headed || !lastFile.equals("type")) {
        takeBack(true);
      }
    }
  }

  /**
   * Judges a capture that does not mark its end. Every kernel has the software PMU and every PMU a
   * type, but somebody who picks PMUs for a report leaves out all the generic ones.
   */
  private boolean stopsAmongPmus(boolean headed) {
    boolean hasGenericPmus = hasType("breakpoint") || hasType("kprobe");
    return lastPmu != null
        && (hasGenericPmus || (headed && !hasOtherFiles))
        && (!hasType("software")
            || !hasType(lastPmu)
            || (headed && !hasOtherFiles && hasType("kprobe") && !hasType("uprobe")));
  }

  private boolean hasType(String pmu) {
    return machine.hasPmuFile(pmu, "type");
  }

  /** Takes back the last line of data, or all that the cut may have left half of. */
  private void takeBack(boolean isCut) {
    if (lastPmu == null) {
      machine.dropLines(lastFile, isCut);
    } else {
      machine.dropPmuFile(lastPmu, lastFile);
      machine.lacks(SysfsPmu.DEVICES + "/" + lastPmu + (isCut ? "" : "/" + lastFile));
    }
  }
}
