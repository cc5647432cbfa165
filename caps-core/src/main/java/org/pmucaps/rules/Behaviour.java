package org.pmucaps.rules;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.text.SafeText;

/**
 * A change in the kernel, with the releases that are known to have it and known to lack it. Rules
 * name it as {@code kernel.NAME} and never compare versions.
 *
 * @param builds what is known of the builds of distributions, which goes before the releases
 * @param shownBy PMUs' files, as {@code PATTERN/FILE}, that came no earlier than the change
 */
public record Behaviour(
    String name,
    String about,
    List<Range> present,
    List<Range> absent,
    List<Build> builds,
    List<String> shownBy) {
  private static final List<String> DISTRIBUTIONS = List.of("rhel", "ubuntu", "suse");

  static Behaviour of(Table table) {
    return new Behaviour(
        "kernel." + table.text("name"),
        table.prose("about"),
        ranges(table, "present"),
        ranges(table, "absent"),
        builds(table),
        table.texts("shown_by"));
  }

  static void checkForm(Table table) {
    table.allowOnly(
        Table.keys(
            "name about present absent shown_by evidence"
                + " rhel rhel_lacks ubuntu ubuntu_lacks suse suse_lacks"));
    Behaviour change = of(table);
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

  /** Returns whether a stable branch took it after the branch began. */
  public boolean reachedStable() {
    return present.stream()
        .anyMatch(
            range -> range.first.patch().orElse(0) > 0 && range.first.isSameBranch(range.last));
  }

  /** Those that have it come first, so that presence wins here as it does among releases. */
  private static List<Build> builds(Table table) {
    List<Build> builds = new ArrayList<>();
    for (String maker : DISTRIBUTIONS) {
      for (String key : List.of(maker, maker + "_lacks")) {
        for (String text : table.texts(key)) {
          KernelBuild bound = KernelBuild.parse(text).orElse(null);
          if (bound == null) {
            throw table.error("expected a build such as 5.14.0-503, not " + SafeText.quoted(text));
          }
          builds.add(new Build(maker, bound, key.equals(maker)));
        }
      }
    }
    return List.copyOf(builds);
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

  /** The first build of a kernel that is known to have a change, or the last known to lack it. */
  public record Build(String distribution, KernelBuild bound, boolean has) {
    public boolean holds(KernelBuild build) {
      return has ? build.isAtLeast(bound) : build.isAtMost(bound);
    }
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
