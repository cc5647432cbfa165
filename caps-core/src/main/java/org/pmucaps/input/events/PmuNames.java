package org.pmucaps.input.events;

import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.text.Glob;

/** How perf lets one name stand for several PMUs. */
public final class PmuNames {
  private static final String UNCORE = "uncore_";
  private static final int SHORTEST_HEX_SUFFIX = 3;

  private PmuNames() {}

  /**
   * Returns whether a name means a PMU: as its name or alias, as that without {@code uncore_} or
   * without its number, or as a pattern.
   */
  public static boolean matches(String written, SysfsPmu pmu) {
    String wanted = withoutUncore(written);
    return matches(wanted, withoutUncore(pmu.name()))
        || (pmu.alias() != null && matches(wanted, withoutUncore(pmu.alias())))
        || (pmu.isCore() && written.equals("default_core"));
  }

  /** Orders names so that {@code imc_2} comes before {@code imc_10}. */
  public static int compare(String left, String right) {
    int byStem = stem(left).compareTo(stem(right));
    int byLength = Integer.compare(left.length(), right.length());
    return byStem != 0 ? byStem : byLength != 0 ? byLength : left.compareTo(right);
  }

  /** Returns a name without the number that ends it. */
  public static String stem(String name) {
    int underscore = name.lastIndexOf('_');
    return underscore > 0 && isSuffix(name, underscore) ? name.substring(0, underscore) : name;
  }

  private static boolean matches(String wanted, String name) {
    if (name.startsWith(wanted)) {
      return name.length() == wanted.length() || isSuffix(name, wanted.length());
    }
    return Glob.isPattern(wanted) && Glob.matches(wanted, name);
  }

  /** A suffix is a number. In hex it needs three digits, or {@code cpum_cf} would have one. */
  private static boolean isSuffix(String name, int from) {
    int first = name.charAt(from) == '_' ? from + 1 : from;
    boolean decimal = true;
    for (int i = first; i < name.length(); i++) {
      if (!TextCursor.isHex(name.charAt(i))) {
        return false;
      }
      decimal &= TextCursor.isDigit(name.charAt(i));
    }
    return name.length() - first >= (decimal ? 1 : SHORTEST_HEX_SUFFIX);
  }

  private static String withoutUncore(String name) {
    return name.startsWith(UNCORE) ? name.substring(UNCORE.length()) : name;
  }
}
