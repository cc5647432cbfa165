package org.pmucaps.input.events;

import static org.pmucaps.input.events.MaskNames.BRANCH_SAMPLE_TYPE;

import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/**
 * How call chains are sampled: the value of {@code --call-graph} or of a {@code call-graph} term.
 *
 * @param stackBytes how much of the user stack a {@code DWARF} sample copies
 * @param maxStack the most frames, or 0 for the kernel's limit
 * @param deferred whether the user part is unwound on the return to user space
 */
public record CallGraph(Mode mode, long stackBytes, long maxStack, boolean deferred) {
  public static final CallGraph NONE = new CallGraph(Mode.NONE, 0, 0, false);
  public static final CallGraph FRAME_POINTERS = new CallGraph(Mode.FP, 0, 0, false);

  static final long DEFAULT_STACK_BYTES = 8192;
  private static final long MOST_STACK_BYTES = 65_528;

  public enum Mode {
    NONE,
    FP,
    DWARF,
    LBR
  }

  /** Reads {@code fp[,DEPTH]}, {@code fp,defer}, {@code dwarf[,BYTES]} or {@code lbr}. */
  public static CallGraph parse(String text) {
    int comma = text.indexOf(',');
    String mode = comma < 0 ? text : text.substring(0, comma);
    String detail = comma < 0 ? "" : text.substring(comma + 1);
    if (mode.equals("fp")) {
      boolean deferred = detail.equals("defer");
      long depth = deferred || detail.isEmpty() ? 0 : Numbers.parse(detail, "a call chain's depth");
      return new CallGraph(Mode.FP, 0, (depth & ~0xffffL) == 0 ? depth : 0, deferred);
    }
    if (mode.equals("dwarf")) {
      long bytes = detail.isEmpty() ? DEFAULT_STACK_BYTES : Numbers.parse(detail, "a stack size");
      if (bytes <= 0 || bytes > MOST_STACK_BYTES) {
        throw new InputException("a stack size is 1 to " + MOST_STACK_BYTES + ", not " + detail);
      }
      return new CallGraph(Mode.DWARF, wholeWords(bytes), 0, false);
    }
    if (text.equals("lbr")) {
      return new CallGraph(Mode.LBR, 0, 0, false);
    }
    throw new InputException("a call graph is fp, dwarf or lbr, not " + SafeText.quoted(text));
  }

  static long wholeWords(long bytes) {
    return (bytes + Long.BYTES - 1) & -Long.BYTES;
  }

  /**
   * Sets the fields that this way of unwinding needs.
   *
   * @param branchesTaken whether {@code -b} or {@code -j} already uses the branch stack
   */
  public void apply(Attr.Builder attr, PerfPlatform platform, boolean branchesTaken) {
    if (mode == Mode.NONE) {
      return;
    }
    Samples.add(attr, "CALLCHAIN");
    Samples.put(attr, Field.SAMPLE_MAX_STACK, maxStack);
    if (mode == Mode.LBR && !branchesTaken && attr.get(Field.EXCLUDE_USER) == 0) {
      Samples.add(attr, "BRANCH_STACK");
      long calls =
          BRANCH_SAMPLE_TYPE.bits("USER", "CALL_STACK", "NO_CYCLES", "NO_FLAGS", "HW_INDEX");
      Samples.put(attr, Field.BRANCH_SAMPLE_TYPE, calls);
    } else if (mode == Mode.DWARF) {
      Samples.add(attr, "REGS_USER", "STACK_USER");
      Samples.put(attr, Field.SAMPLE_REGS_USER, platform.userRegisters());
      Samples.put(attr, Field.SAMPLE_STACK_USER, stackBytes);
      attr.set(Field.EXCLUDE_CALLCHAIN_USER);
    }
    if (deferred && attr.get(Field.EXCLUDE_CALLCHAIN_USER) == 0) {
      attr.set(Field.DEFER_CALLCHAIN);
    }
  }

  /** Takes back what perf takes back when an event's own term overrides the option. */
  void withdraw(Attr.Builder attr) {
    Samples.remove(attr, "CALLCHAIN");
    if (mode == Mode.LBR) {
      Samples.remove(attr, "BRANCH_STACK");
      long calls = BRANCH_SAMPLE_TYPE.bits("USER", "CALL_STACK", "HW_INDEX");
      Samples.put(attr, Field.BRANCH_SAMPLE_TYPE, attr.get(Field.BRANCH_SAMPLE_TYPE) & ~calls);
    } else if (mode == Mode.DWARF) {
      Samples.remove(attr, "REGS_USER", "STACK_USER");
    }
  }
}
