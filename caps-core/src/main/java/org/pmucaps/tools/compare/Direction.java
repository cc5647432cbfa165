package org.pmucaps.tools.compare;

import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.text.Numbers;
import org.pmucaps.tools.compare.Change.How;

/** Tells whether a new value allows less than the old one, or more, or is just another. */
final class Direction {
  private static final Set<String> MORE_ALLOWS_MORE =
      Set.of(
          "sysctl.perf_event_max_sample_rate",
          "sysctl.perf_event_max_stack",
          "sysctl.perf_event_mlock_kb",
          "sysctl.perf_user_access",
          "bpf.btf",
          "intel.adaptive_pebs",
          "riscv.can_sample");
  private static final Set<String> MORE_ALLOWS_LESS =
      Set.of(
          "sysctl.perf_event_paranoid",
          "sysctl.kptr_restrict",
          "watchdog.holds_counter",
          "lsm.selinux",
          "s390.shortest_period");
  private static final List<String> LOCKDOWN_MODES =
      List.of("confidentiality", "integrity", "none");

  /** Intel PT writes these capabilities as masks in hex. */
  private static final Set<String> MASKS = Set.of("mtc_periods", "psb_periods", "cycle_thresholds");

  private Direction() {}

  /** Judges two values that are known, and differ. */
  static How of(Aspect aspect, Object before, Object after) {
    String name = aspect.name();
    return switch (aspect.kind()) {
      case FORMAT -> ofFormats((SysfsFormat) before, (SysfsFormat) after);
      case EVENT -> How.MOVED;
      case CPUS ->
          name.equals("cpus")
              ? ofCpus((CpuSet) before, (CpuSet) after)
              : ofOrder(((CpuSet) before).size(), ((CpuSet) after).size());
      case CAPABILITY ->
          MASKS.contains(name) ? ofMasks(before, after, 16) : ofNumbers(before, after);
      case PERMISSION -> before.equals(Profile.ALLOWED) ? How.NARROWED : How.WIDENED;
      case TRAIT -> isSupply(name) ? ofNumbers(before, after) : ofFact(name, before, after);
      case FACT -> ofFact(name, before, after);
      default -> How.CHANGED;
    };
  }

  /** Returns whether a trait says how many counters or slots there are. */
  private static boolean isSupply(String name) {
    return !MORE_ALLOWS_LESS.contains(name)
        && (name.endsWith("counters") || name.endsWith("counter") || name.endsWith("slots"));
  }

  private static How ofFact(String name, Object before, Object after) {
    if (name.equals("cpus.online")) {
      return ofCpus(CpuSet.parse(before.toString()), CpuSet.parse(after.toString()));
    } else if (name.equals("s390.authorised_sets")) {
      return ofMasks(before, after, 10);
    } else if (name.equals("lockdown")) {
      return ofOrder(
          LOCKDOWN_MODES.indexOf(before.toString()), LOCKDOWN_MODES.indexOf(after.toString()));
    } else if (MORE_ALLOWS_LESS.contains(name)) {
      How how = ofNumbers(before, after);
      return how == How.WIDENED ? How.NARROWED : how == How.NARROWED ? How.WIDENED : how;
    }
    return MORE_ALLOWS_MORE.contains(name) ? ofNumbers(before, after) : How.CHANGED;
  }

  /** A format has only grown or shrunk if every value that fits both sets the same bits. */
  private static How ofFormats(SysfsFormat before, SysfsFormat after) {
    long shared = before.max() & after.max();
    boolean inPlace =
        before.field() == after.field() && before.deposit(shared) == after.deposit(shared);
    return inPlace ? ofOrder(Long.bitCount(before.mask()), Long.bitCount(after.mask())) : How.MOVED;
  }

  private static How ofCpus(CpuSet before, CpuSet after) {
    return before.intersection(after).equals(before) ? How.WIDENED : How.NARROWED;
  }

  private static How ofMasks(Object before, Object after, int radix) {
    OptionalLong old = Numbers.tryParse(before.toString(), radix);
    OptionalLong now = Numbers.tryParse(after.toString(), radix);
    if (old.isEmpty() || now.isEmpty()) {
      return How.CHANGED;
    }
    return (old.getAsLong() & ~now.getAsLong()) == 0 ? How.WIDENED : How.NARROWED;
  }

  private static How ofNumbers(Object before, Object after) {
    OptionalLong old = number(before);
    OptionalLong now = number(after);
    return old.isEmpty() || now.isEmpty() ? How.CHANGED : ofOrder(old.getAsLong(), now.getAsLong());
  }

  private static OptionalLong number(Object value) {
    if (value instanceof Boolean truth) {
      return OptionalLong.of(truth ? 1 : 0);
    }
    return value instanceof Long number
        ? OptionalLong.of(number)
        : Numbers.tryParse(value.toString());
  }

  private static How ofOrder(long before, long after) {
    return after < before ? How.NARROWED : after > before ? How.WIDENED : How.CHANGED;
  }
}
