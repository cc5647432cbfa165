package org.pmucaps.input.events;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Field;

/** The terms that perf knows on every PMU. They hide a format of the same name. */
enum CommonTerm {
  CONFIG(Field.CONFIG),
  CONFIG1(Field.CONFIG1),
  CONFIG2(Field.CONFIG2),
  CONFIG3(Field.CONFIG3),
  CONFIG4(Field.CONFIG4),
  LEGACY_HARDWARE_CONFIG(9),
  LEGACY_CACHE_CONFIG(0xffffff),
  NAME,
  METRIC_ID,
  PERIOD(-1),
  FREQ(-1),
  BRANCH_TYPE,
  TIME(1),
  CALL_GRAPH,
  STACK_SIZE(0xfffffff8L),
  MAX_STACK(0xffff),
  NR(-1),
  INHERIT(-1),
  NO_INHERIT(-1),
  OVERWRITE(-1),
  NO_OVERWRITE(-1),
  PERCORE(1),
  AUX_OUTPUT(-1),
  AUX_ACTION,
  AUX_SAMPLE_SIZE(0xffffffffL),
  CPU(-1),
  RATIO_TO_PREV;

  private static final Map<String, CommonTerm> BY_NAME = new HashMap<>();

  static {
    for (CommonTerm term : values()) {
      BY_NAME.put(term.spelling(), term);
    }
  }

  /** The config word that the term assigns, if it is one of those five. */
  final @Nullable Field word;

  /** The largest number that it takes, read as unsigned; 0 if it takes a word. */
  final long max;

  CommonTerm() {
    this(0);
  }

  CommonTerm(long max) {
    this.word = null;
    this.max = max;
  }

  CommonTerm(Field word) {
    this.word = word;
    this.max = -1;
  }

  static @Nullable CommonTerm named(String name) {
    return BY_NAME.get(name);
  }

  static List<String> spellings() {
    return Arrays.stream(values()).map(CommonTerm::spelling).toList();
  }

  String spelling() {
    String lower = name().toLowerCase(Locale.ROOT);
    return this == BRANCH_TYPE ? lower : lower.replace('_', '-');
  }

  boolean fitsTracepoints() {
    return switch (this) {
      case CALL_GRAPH,
          STACK_SIZE,
          MAX_STACK,
          NR,
          INHERIT,
          NO_INHERIT,
          OVERWRITE,
          NO_OVERWRITE,
          AUX_OUTPUT,
          AUX_ACTION,
          AUX_SAMPLE_SIZE ->
          true;
      default -> false;
    };
  }
}
