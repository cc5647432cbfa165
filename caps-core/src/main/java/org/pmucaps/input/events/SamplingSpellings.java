package org.pmucaps.input.events;

import static org.pmucaps.input.events.MaskNames.SAMPLE_TYPE;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/** Writes the modifiers and the sampling terms that an attr's other fields amount to. */
final class SamplingSpellings {
  private SamplingSpellings() {}

  static String modifiers(Attr attr) {
    return included(attr, "ukh", Field.EXCLUDE_USER, Field.EXCLUDE_KERNEL, Field.EXCLUDE_HV)
        + included(attr, "GH", Field.EXCLUDE_GUEST, Field.EXCLUDE_HOST)
        + (attr.has(Field.EXCLUDE_IDLE) ? "I" : "")
        + "p".repeat((int) attr.get(Field.PRECISE_IP))
        + (attr.has(Field.PINNED) ? "D" : "")
        + (attr.has(Field.EXCLUSIVE) ? "e" : "");
  }

  /** Letters name what is counted, so nothing says that all of a family is left out. */
  private static String included(Attr attr, String letters, Field... exclusions) {
    StringBuilder included = new StringBuilder();
    for (int i = 0; i < exclusions.length; i++) {
      if (!attr.has(exclusions[i])) {
        included.append(letters.charAt(i));
      }
    }
    return included.length() == exclusions.length ? "" : included.toString();
  }

  /** Returns the terms that set nothing but what the attr has. */
  static List<String> terms(Attr attr, PerfPlatform platform, boolean isTracepoint) {
    List<String> terms = new ArrayList<>();
    if (!isTracepoint && (attr.has(Field.FREQ) || attr.has(Field.SAMPLE_PERIOD))) {
      String rate = Long.toUnsignedString(attr.get(Field.SAMPLE_PERIOD));
      terms.add((attr.has(Field.FREQ) ? "freq=" : "period=") + rate);
    }
    CallGraph.Mode mode = callGraph(attr, platform, terms);
    long branches = attr.get(Field.BRANCH_SAMPLE_TYPE);
    String filter = BranchFilter.format(branches);
    if (!isTracepoint
        && mode != CallGraph.Mode.LBR
        && samples(attr, "BRANCH_STACK")
        && !filter.isEmpty()
        && BranchFilter.parse(filter) == branches) {
      terms.add("branch_type=" + (filter.contains(",") ? "'" + filter + "'" : filter));
    }
    if (attr.has(Field.WRITE_BACKWARD)) {
      terms.add("overwrite");
    }
    if (attr.has(Field.AUX_OUTPUT)) {
      terms.add("aux-output");
    }
    if (attr.has(Field.AUX_SAMPLE_SIZE) && samples(attr, "AUX")) {
      terms.add("aux-sample-size=" + attr.get(Field.AUX_SAMPLE_SIZE));
    }
    for (int bit = 0; bit < SamplingTerms.AUX_ACTIONS.size(); bit++) {
      if (attr.get(Field.AUX_ACTION) == 1L << bit) {
        terms.add("aux-action=" + SamplingTerms.AUX_ACTIONS.get(bit));
      }
    }
    return terms;
  }

  /** Returns the terms for what perf sets anyway, which only an exact string needs. */
  static List<String> routineTerms(Attr attr, boolean isTracepoint) {
    List<String> terms = new ArrayList<>();
    if (attr.has(Field.INHERIT)) {
      terms.add("inherit");
    }
    if (!isTracepoint && samples(attr, "TIME")) {
      terms.add("time");
    }
    return terms;
  }

  private static CallGraph.Mode callGraph(Attr attr, PerfPlatform platform, List<String> terms) {
    if (!samples(attr, "CALLCHAIN")) {
      return CallGraph.Mode.NONE;
    }
    long stack = attr.get(Field.SAMPLE_STACK_USER);
    CallGraph.Mode mode = CallGraph.Mode.FP;
    if (stack > 0 && stack % Long.BYTES == 0 && holds(attr, CallGraph.Mode.DWARF, platform)) {
      mode = CallGraph.Mode.DWARF;
      terms.add("call-graph=dwarf");
      if (stack != CallGraph.DEFAULT_STACK_BYTES) {
        terms.add("stack-size=" + stack);
      }
    } else if (!attr.has(Field.EXCLUDE_USER) && holds(attr, CallGraph.Mode.LBR, platform)) {
      mode = CallGraph.Mode.LBR;
      terms.add("call-graph=lbr");
    } else if (!attr.has(Field.SAMPLE_MAX_STACK)) {
      terms.add("call-graph=fp");
    }
    if (attr.has(Field.SAMPLE_MAX_STACK)) {
      terms.add("max-stack=" + attr.get(Field.SAMPLE_MAX_STACK));
    }
    return mode;
  }

  /** Returns whether an attr already has all that a way of unwinding would set. */
  private static boolean holds(Attr attr, CallGraph.Mode mode, PerfPlatform platform) {
    Attr.Builder applied = attr.toBuilder();
    new CallGraph(mode, attr.get(Field.SAMPLE_STACK_USER), attr.get(Field.SAMPLE_MAX_STACK), false)
        .apply(applied, platform, false);
    return applied.build().equals(attr);
  }

  private static boolean samples(Attr attr, String name) {
    return (attr.get(Field.SAMPLE_TYPE) & SAMPLE_TYPE.bits(name)) != 0;
  }
}
