package org.pmucaps.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/**
 * A change in the kernel, with the releases that are known to have it and known to lack it. Rules
 * name it as {@code kernel.NAME} and never compare versions.
 *
 * @param rhel the first builds of Red Hat's kernels that are known to have it as a backport
 * @param shownBy PMUs' files, as {@code PATTERN/FILE}, that came no earlier than the change
 */
public record Behaviour(
    String name,
    String about,
    List<Range> present,
    List<Range> absent,
    List<String> rhel,
    List<String> shownBy) {
  static Behaviour of(Table table) {
    return new Behaviour(
        "kernel." + table.text("name"),
        table.prose("about"),
        ranges(table, "present"),
        ranges(table, "absent"),
        table.texts("rhel"),
        table.texts("shown_by"));
  }

  static void checkForm(Table table) {
    table.allowOnly(Table.keys("name about present absent rhel shown_by evidence"));
    Behaviour change = of(table);
    for (String build : change.rhel) {
      if (build.indexOf('-') <= 0 || buildNumber(build) < 0) {
        throw table.error("expected a build such as 5.14.0-503, not " + SafeText.quoted(build));
      }
    }
    for (String sign : change.shownBy) {
      if (sign.indexOf('/') <= 0) {
        throw table.error(
            "expected a PMU's file such as cpu/format/event, not " + SafeText.quoted(sign));
      }
    }
    if (change.about.isBlank() || table.prose("evidence").isBlank()) {
      throw table.error(change.name + " needs an about and its evidence");
    }
  }

  /** Returns the build with the backport that a kernel, named as uname does, is or follows. */
  public Optional<String> rhelBuildUpTo(String uname) {
    return rhel.stream()
        .filter(first -> uname.startsWith(first.substring(0, first.indexOf('-') + 1)))
        .filter(first -> buildNumber(uname) >= buildNumber(first))
        .findFirst();
  }

  /** Returns the 503 of 5.14.0-503.11.1.el9_5, or -1 if there is no such number. */
  private static long buildNumber(String name) {
    return Numbers.tryParse(name.substring(name.indexOf('-') + 1).split("\\.", 2)[0], 10)
        .orElse(-1);
  }

  private static List<Range> ranges(Table table, String key) {
    List<Range> ranges = new ArrayList<>();
    for (String text : table.texts(key)) {
      int dots = text.indexOf("..");
      String first = dots < 0 ? text : text.substring(0, dots);
      String last = dots < 0 ? text : text.substring(dots + 2);
      Range range =
          new Range(
              text,
              dots == 0 ? KernelRelease.FIRST : release(table, first).earliest(),
              dots >= 0 && last.isEmpty() ? KernelRelease.LAST : release(table, last).latest());
      if (range.first.compareTo(range.last) > 0) {
        throw table.error("the range " + text + " runs backwards");
      }
      ranges.add(range);
    }
    return List.copyOf(ranges);
  }

  private static KernelRelease release(Table table, String text) {
    KernelRelease release = KernelRelease.parse(text).orElse(null);
    if (release == null || !release.toString().equals(text)) {
      throw table.error("expected a release such as 6.12 or 6.1.146, not " + SafeText.quoted(text));
    }
    return release;
  }

  /** The releases from one to another, and the text that names them. */
  public record Range(String text, KernelRelease first, KernelRelease last) {
    /** Returns whether it holds the release, whichever patch level that may have. */
    public boolean holds(KernelRelease release) {
      return first.compareTo(release.earliest()) <= 0 && release.latest().compareTo(last) <= 0;
    }

    public boolean overlaps(KernelRelease release) {
      return first.compareTo(release.latest()) <= 0 && release.earliest().compareTo(last) <= 0;
    }
  }
}
