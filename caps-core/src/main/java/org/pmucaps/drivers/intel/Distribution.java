package org.pmucaps.drivers.intel;

import org.pmucaps.drivers.intel.IntelEvent.Claim;
import org.pmucaps.drivers.x86.Constraint;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.model.Field;

/**
 * Where a core can sample with an even distribution, which precise_ip 3 asks for. Each has its own
 * counters for it, and they override the tables.
 */
enum Distribution {
  /** The tables alone decide. */
  NONE,
  ICE_LAKE,
  GOLDEN_COVE,
  REDWOOD_COVE,
  GOLDMONT_PLUS,
  TREMONT,
  CRESTMONT;

  private static final int EVEN = 3;
  private static final long FIXED_0 = 1L << Constraint.FIRST_FIXED;
  private static final long COUNTER_0 = 0b1;
  private static final long COUNTERS_0_AND_1 = 0b11;
  private static final long COUNTERS_1_TO_7 = 0xfe;
  private static final long WEIGHT_SAMPLES = 1 << 14 | 1 << 24;

  /** Returns the counters for a precise event, given those that the tables allow. */
  long counters(OpenEvent event, long code, long allowed) {
    boolean even = event.get(Field.PRECISE_IP) == EVEN;
    boolean instructions = EventSelect.isPlain(code, EventSelect.INSTRUCTIONS);
    if (wantsLatency(event, instructions)) {
      return even ? 0 : COUNTERS_1_TO_7;
    }
    if (!even) {
      return allowed;
    }
    return switch (this) {
      case NONE -> allowed;
      case ICE_LAKE -> instructions ? FIXED_0 : allowed;
      case GOLDEN_COVE, REDWOOD_COVE -> instructions ? FIXED_0 : allowed & COUNTER_0;
      case GOLDMONT_PLUS -> COUNTER_0;
      case TREMONT -> instructions ? FIXED_0 | COUNTER_0 : COUNTER_0;
      case CRESTMONT ->
          !instructions
              ? allowed & COUNTERS_0_AND_1
              : COUNTERS_0_AND_1 | (CounterChoice.countsInBranches(event) ? 0 : FIXED_0);
    };
  }

  /** Returns how a precise event asks for its registers: an override does not wait for them. */
  Claim claim(OpenEvent event, long code) {
    boolean instructions = EventSelect.isPlain(code, EventSelect.INSTRUCTIONS);
    if (event.get(Field.PRECISE_IP) != EVEN) {
      return wantsLatency(event, instructions) ? Claim.IF_FREE : Claim.REQUIRED;
    }
    return switch (this) {
      case NONE -> Claim.REQUIRED;
      case ICE_LAKE, GOLDEN_COVE, REDWOOD_COVE -> instructions ? Claim.NONE : Claim.REQUIRED;
      case GOLDMONT_PLUS -> Claim.NONE;
      case TREMONT -> Claim.IF_FREE;
      case CRESTMONT -> instructions ? Claim.IF_FREE : Claim.REQUIRED;
    };
  }

  /** Fixed counter 0 and counter 0 cannot report how long an instruction took to retire. */
  private boolean wantsLatency(OpenEvent event, boolean instructions) {
    return this == REDWOOD_COVE
        && instructions
        && (event.get(Field.SAMPLE_TYPE) & WEIGHT_SAMPLES) != 0;
  }
}
