package org.pmucaps.rules;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.text.Glob;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/**
 * A change in the kernel, with the releases that are known to have it and known to lack it. Rules
 * name it as {@code kernel.NAME} and never compare versions.
 */
public record Behaviour(Table table) {
  private static final int PARTS = 3;
  private static final int PART_BITS = 16;
  private static final long ANY = (1L << PART_BITS) - 1;

  public String name() {
    return "kernel." + table.text("name");
  }

  public String about() {
    return RuleSpec.prose(table.text("about"));
  }

  public String evidence() {
    return RuleSpec.prose(table.text("evidence"));
  }

  public List<String> present() {
    return table.texts("present");
  }

  public List<String> absent() {
    return table.texts("absent");
  }

  /** Returns the first builds of Red Hat's kernels that are known to have it as a backport. */
  public List<String> rhel() {
    return table.texts("rhel");
  }

  /** Returns the one of those builds that a kernel, named as uname does, is or follows. */
  public Optional<String> rhelBuildUpTo(String uname) {
    for (String first : rhel()) {
      if (uname.startsWith(first.substring(0, first.indexOf('-') + 1))
          && buildNumber(uname) >= buildNumber(first)) {
        return Optional.of(first);
      }
    }
    return Optional.empty();
  }

  /**
   * Returns whether a kernel of unknown release has the change. It does if a PMU has one of the
   * files under {@code shown_by}, which came no earlier.
   *
   * @param how what would give the release
   */
  public FactValue shownBy(Collection<SysfsPmu> pmus, String how) {
    for (String sign : table.texts("shown_by")) {
      int slash = sign.indexOf('/');
      String file = sign.substring(slash + 1);
      for (SysfsPmu pmu : pmus) {
        if (pmu.files().containsKey(file) && Glob.matches(sign.substring(0, slash), pmu.name())) {
          return FactValue.inferred(true, "every kernel with " + pmu.path(file) + " has it");
        }
      }
    }
    return FactValue.unknown(how, true, false);
  }

  /**
   * Returns whether a kernel has the change. Presence wins where ranges overlap, so that a stable
   * backport can be listed beside the mainline release.
   *
   * @param release such as 6.1.176, or 6.8 if the patch level is not known
   * @param backports whether the kernel may have taken changes that its version does not tell
   */
  public FactValue on(String release, boolean backports) {
    long first = bound(release, 0);
    long last = bound(release, ANY);
    boolean partlyPresent = false;
    for (String range : present()) {
      if (start(range) <= first && last <= end(range)) {
        return FactValue.inferred(true, "this is Linux " + release + arrival(range));
      }
      partlyPresent |= start(range) <= last && first <= end(range);
    }
    for (String range : absent()) {
      if (start(range) <= first && last <= end(range) && !partlyPresent) {
        return backports
            ? FactValue.unknown(
                "Linux " + release + " lacks it, but this kernel takes backports", false, true)
            : FactValue.inferred(false, "this is Linux " + release + arrival(nextAfter(last)));
      }
    }
    return FactValue.unknown("it is not known whether Linux " + release + " has it", true, false);
  }

  void checkForm() {
    table.allowOnly(List.of("name", "about", "present", "absent", "rhel", "shown_by", "evidence"));
    for (String build : rhel()) {
      if (build.indexOf('-') <= 0 || buildNumber(build) < 0) {
        throw table.error("expected a build such as 5.14.0-503, not " + SafeText.quoted(build));
      }
    }
    for (String sign : table.texts("shown_by")) {
      if (sign.indexOf('/') <= 0) {
        throw table.error(
            "expected a PMU's file such as cpu/format/event, not " + SafeText.quoted(sign));
      }
    }
    if (about().isBlank() || evidence().isBlank()) {
      throw table.error(name() + " needs an about and its evidence");
    }
    for (String range : Stream.concat(present().stream(), absent().stream()).toList()) {
      if (start(range) > end(range)) {
        throw table.error("the range " + range + " runs backwards");
      }
    }
  }

  /**
   * Returns the first range with the change that starts after a release; empty if there is none.
   */
  private String nextAfter(long release) {
    String next = "";
    for (String range : present()) {
      next =
          start(range) > release && (next.isEmpty() || start(range) < start(next)) ? range : next;
    }
    return next;
  }

  /** Returns the 503 of 5.14.0-503.11.1.el9_5, or -1 if there is no such number. */
  private static long buildNumber(String name) {
    return Numbers.tryParse(name.substring(name.indexOf('-') + 1).split("\\.", 2)[0], 10)
        .orElse(-1);
  }

  private static String arrival(String range) {
    int dots = range.indexOf("..");
    return dots <= 0 ? "" : ", and it holds from " + range.substring(0, dots);
  }

  private long start(String range) {
    int dots = range.indexOf("..");
    return dots == 0 ? 0 : bound(dots < 0 ? range : range.substring(0, dots), 0);
  }

  private long end(String range) {
    int dots = range.indexOf("..");
    return range.endsWith("..")
        ? Long.MAX_VALUE
        : bound(dots < 0 ? range : range.substring(dots + 2), ANY);
  }

  /** Packs a version into one number, with a stand-in for a patch level that is left out. */
  private long bound(String version, long patch) {
    String[] parts = version.split("\\.", -1);
    long packed = 0;
    for (int i = 0; i < PARTS; i++) {
      long part = i < parts.length ? Numbers.tryParse(parts[i], 10).orElse(-1) : patch;
      if (part < 0 || part > ANY || parts.length < 2 || parts.length > PARTS) {
        throw table.error(
            "expected a release such as 6.12 or 6.1.146, not " + SafeText.quoted(version));
      }
      packed = (packed << PART_BITS) | part;
    }
    return packed;
  }
}
