package org.pmucaps.model;

/**
 * A named bit of one of an attr's masks.
 *
 * <pre>{@code
 * Attr sampled = attr.with(Bit.Sample.IP, Bit.Sample.TID, Bit.Read.ID);
 * }</pre>
 */
public sealed interface Bit {
  /** Returns the field that has the bit. */
  Field field();

  /** Returns the bit's position in its field. */
  int ordinal();

  /** Returns the bit's value, as the C header defines it. */
  default long mask() {
    return 1L << ordinal();
  }

  /** The bits of {@code sample_type}, as the C header names them after {@code PERF_SAMPLE_}. */
  enum Sample implements Bit {
    IP,
    TID,
    TIME,
    ADDR,
    READ,
    CALLCHAIN,
    ID,
    CPU,
    PERIOD,
    STREAM_ID,
    RAW,
    BRANCH_STACK,
    REGS_USER,
    STACK_USER,
    WEIGHT,
    DATA_SRC,
    IDENTIFIER,
    TRANSACTION,
    REGS_INTR,
    PHYS_ADDR,
    AUX,
    CGROUP,
    DATA_PAGE_SIZE,
    CODE_PAGE_SIZE,
    WEIGHT_STRUCT;

    @Override
    public Field field() {
      return Field.SAMPLE_TYPE;
    }
  }

  /** The bits of {@code read_format}, as the C header names them after {@code PERF_FORMAT_}. */
  enum Read implements Bit {
    TOTAL_TIME_ENABLED,
    TOTAL_TIME_RUNNING,
    ID,
    GROUP,
    LOST;

    @Override
    public Field field() {
      return Field.READ_FORMAT;
    }
  }

  /**
   * The bits of {@code branch_sample_type}, as the C header names them after {@code
   * PERF_SAMPLE_BRANCH_}.
   */
  enum Branch implements Bit {
    USER,
    KERNEL,
    HV,
    ANY,
    ANY_CALL,
    ANY_RETURN,
    IND_CALL,
    ABORT_TX,
    IN_TX,
    NO_TX,
    COND,
    CALL_STACK,
    IND_JUMP,
    CALL,
    NO_FLAGS,
    NO_CYCLES,
    TYPE_SAVE,
    HW_INDEX,
    PRIV_SAVE,
    COUNTERS;

    @Override
    public Field field() {
      return Field.BRANCH_SAMPLE_TYPE;
    }
  }

  /** The bits of {@code bp_type}, as the C header names them after {@code HW_BREAKPOINT_}. */
  enum Breakpoint implements Bit {
    R,
    W,
    X;

    @Override
    public Field field() {
      return Field.BP_TYPE;
    }
  }
}
