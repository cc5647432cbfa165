package org.pmucaps.input.pastes;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.MaskNames;
import org.pmucaps.model.Field;
import org.pmucaps.text.Numbers;

/** Values as perf and strace print them: numbers and C constants, shifted and joined by bars. */
final class Values {
  private static final Map<String, Long> CONSTANTS = new HashMap<>();

  static {
    count("PERF_TYPE_", "HARDWARE SOFTWARE TRACEPOINT HW_CACHE RAW BREAKPOINT");
    count(
        "PERF_COUNT_HW_",
        "CPU_CYCLES INSTRUCTIONS CACHE_REFERENCES CACHE_MISSES BRANCH_INSTRUCTIONS BRANCH_MISSES"
            + " BUS_CYCLES STALLED_CYCLES_FRONTEND STALLED_CYCLES_BACKEND REF_CPU_CYCLES");
    count(
        "PERF_COUNT_SW_",
        "CPU_CLOCK TASK_CLOCK PAGE_FAULTS CONTEXT_SWITCHES CPU_MIGRATIONS PAGE_FAULTS_MIN"
            + " PAGE_FAULTS_MAJ ALIGNMENT_FAULTS EMULATION_FAULTS DUMMY BPF_OUTPUT CGROUP_SWITCHES");
    count("PERF_COUNT_HW_CACHE_", "L1D L1I LL DTLB ITLB BPU NODE");
    count("PERF_COUNT_HW_CACHE_OP_", "READ WRITE PREFETCH");
    count("PERF_COUNT_HW_CACHE_RESULT_", "ACCESS MISS");
    count("HW_BREAKPOINT_LEN_", "0 1 2 3 4 5 6 7 8");
    count(
        "CLOCK_",
        "REALTIME MONOTONIC PROCESS_CPUTIME_ID THREAD_CPUTIME_ID MONOTONIC_RAW REALTIME_COARSE"
            + " MONOTONIC_COARSE BOOTTIME REALTIME_ALARM BOOTTIME_ALARM SGI_CYCLE TAI");
    long[] sizes = {64, 72, 80, 96, 104, 112, 120, 128, 136, 144, 176};
    for (int version = 0; version < sizes.length; version++) {
      CONSTANTS.put("PERF_ATTR_SIZE_VER" + version, sizes[version]);
    }
    String[] flags = {"FD_NO_GROUP", "FD_OUTPUT", "PID_CGROUP", "FD_CLOEXEC"};
    for (int bit = 0; bit < flags.length; bit++) {
      CONSTANTS.put("PERF_FLAG_" + flags[bit], 1L << bit);
    }
  }

  private Values() {}

  private static void count(String prefix, String names) {
    long value = 0;
    for (String name : names.split(" ", -1)) {
      CONSTANTS.put(prefix + name, value++);
    }
  }

  /**
   * Returns the value of a text, or nothing if part of it is not understood.
   *
   * @param field the field that it is for, whose bits may be named without their prefix
   * @param radix the radix of digits that lack {@code 0x}
   */
  static OptionalLong parse(String text, @Nullable Field field, int radix) {
    long value = 0;
    for (String term : text.split("\\|", -1)) {
      int shift = term.indexOf("<<");
      OptionalLong bits = word((shift < 0 ? term : term.substring(0, shift)).strip(), field, radix);
      long by = shift < 0 ? 0 : Numbers.tryParse(term.substring(shift + 2).strip()).orElse(-1);
      if (bits.isEmpty() || by < 0 || by >= Long.SIZE) {
        return OptionalLong.empty();
      }
      value |= bits.getAsLong() << by;
    }
    return OptionalLong.of(value);
  }

  private static OptionalLong word(String word, @Nullable Field field, int radix) {
    String upper = word.toUpperCase(Locale.ROOT);
    if (upper.startsWith("-")) {
      return Numbers.tryParse(upper.substring(1)).stream().map(number -> -number).findFirst();
    }
    OptionalLong number =
        upper.startsWith("0X") ? Numbers.tryParse(upper) : Numbers.tryParse(upper, radix);
    if (number.isPresent()) {
      return number;
    }
    Long constant = CONSTANTS.get(upper);
    if (constant != null) {
      return OptionalLong.of(constant);
    }
    return field == null
        ? OptionalLong.empty()
        : MaskNames.of(field).map(names -> names.find(upper)).orElse(OptionalLong.empty());
  }
}
