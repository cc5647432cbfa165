package org.pmucaps.engine.syscall;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.OpenFlags;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/**
 * An event on its way through the open: the attr as the kernel has rewritten it so far, and its PMU
 * once it has one.
 */
public final class OpenEvent {
  static final int ATTR_WORDS = 22;
  public static final int SITUATION = ATTR_WORDS;
  public static final int CAPABILITIES = ATTR_WORDS + 1;
  public static final int FLAGS = ATTR_WORDS + 2;
  static final int WORDS = ATTR_WORDS + 3;

  private static final int SMALLEST_SIZE = 64;

  final long[] words = new long[WORDS];

  /** How far its driver has got in its list of stages. */
  int nextStage;

  private final long @Nullable [] unknown;
  private final Run run;
  private final Event asked;
  private final int index;
  private final OpenEvent leader;
  private int cpu;
  private @Nullable BoundPmu pmu;
  private @Nullable Object state;

  /** Copies the attr as the kernel does: what lies past its {@code size} is not read. */
  OpenEvent(Run run, int index, @Nullable OpenEvent leader, long situation) {
    this.run = run;
    this.asked = run.request().events().get(index);
    this.index = index;
    this.leader = leader == null ? this : leader;
    this.cpu = run.cpu();
    Attr attr = asked.attr();
    for (int i = 0; i < ATTR_WORDS; i++) {
      words[i] = attr.word(i);
    }
    this.unknown = attr.isComplete() ? null : unknownWords(attr);
    long notes = attr.knows(Field.SIZE) ? truncate(attr) : 0;
    words[SITUATION] =
        situation
            | notes
            | (leader == null ? 0 : Situation.SIBLING)
            | (index == 0 ? 0 : Situation.HAS_GROUP_FD);
    words[SITUATION] |=
        (cpu == -1 ? Situation.ANY_CPU : 0) | ((long) index << Situation.INDEX_SHIFT);
    words[CAPABILITIES] = run.caller().capabilities();
    words[FLAGS] = OpenFlags.of(run.request());
  }

  private static long[] unknownWords(Attr attr) {
    long[] unknown = new long[WORDS];
    Arrays.setAll(unknown, attr::unknownWord);
    return unknown;
  }

  /**
   * Clears what lies past the attr's size, and returns the situation's bits for what was there and
   * for what no kernel knows.
   */
  private long truncate(Attr attr) {
    long size = Math.max(attr.get(Field.SIZE), SMALLEST_SIZE);
    long unread = 0;
    long pastKnown = 0;
    for (int i = (int) Math.min(size / Long.BYTES, ATTR_WORDS); i < attr.wordCount(); i++) {
      long bytes = size - (long) i * Long.BYTES;
      long read = bytes >= Long.BYTES ? -1 : bytes <= 0 ? 0 : (1L << (bytes * Byte.SIZE)) - 1;
      unread |= attr.word(i) & ~read;
      if (i >= ATTR_WORDS) {
        pastKnown |= attr.word(i) & read;
      } else {
        words[i] &= read;
        if (unknown != null) {
          unknown[i] &= read;
        }
      }
    }
    return (unread == 0 ? 0 : Situation.TRUNCATED) | (pastKnown == 0 ? 0 : Situation.PAST_KNOWN);
  }

  /** Returns the event as it was asked for. */
  public Event asked() {
    return asked;
  }

  public Request request() {
    return run.request();
  }

  /** Returns its index in its request. */
  public int index() {
    return index;
  }

  public OpenEvent leader() {
    return leader;
  }

  public boolean isLeader() {
    return (words[SITUATION] & Situation.SIBLING) == 0;
  }

  public long get(Field field) {
    return bits(field.word(), field.mask()) >>> field.shift();
  }

  public boolean has(Field field) {
    return bits(field.word(), field.mask()) != 0;
  }

  /** Rewrites a field of the working attr, as the kernel or a driver does. */
  public void set(Field field, long value) {
    words[field.word()] =
        (words[field.word()] & ~field.mask()) | ((value << field.shift()) & field.mask());
    if (unknown != null) {
      unknown[field.word()] &= ~field.mask();
    }
  }

  public boolean isSampling() {
    return has(Field.SAMPLE_PERIOD);
  }

  /** Returns whether it follows a task, and not a CPU or a cgroup. */
  public boolean isPerTask() {
    return (words[SITUATION] & Situation.TASK) != 0;
  }

  /**
   * Returns its CPU, or -1 for any. A request whose open reads this is run on each of its CPUs,
   * which {@link #cpuMeets} saves.
   */
  public int cpu() {
    if (run.cpuClass != null) {
      run.cpuClass.numberRead();
    }
    return cpu;
  }

  /** Tests its CPU, or -1 for any. The test must depend on nothing else of the run. */
  public boolean cpuMeets(IntPredicate test) {
    return run.cpuMeets(test, cpu);
  }

  /** Moves it to another CPU, as the drivers of shared PMUs do. */
  public void setCpu(int newCpu) {
    // From here on, tests are no longer of the CPU that was asked for.
    if (cpu() != newCpu) {
      cpu = newCpu;
      words[SITUATION] &= ~Situation.USABLE_CPU;
    }
  }

  /** Returns whether it can be on a CPU at the same time as the event being opened. */
  public boolean sharesCpuWith(OpenEvent opening) {
    if (cpu == -1 || opening.cpu == -1) {
      return true;
    }
    return run.equals(opening.run)
        ? cpu == opening.cpu
        : cpu == opening.cpu() || request().cpus().contains(opening.cpu);
  }

  /** Returns whether the two watch the same task, or both watch no task. */
  public boolean sharesTaskWith(OpenEvent other) {
    return isPerTask() == other.isPerTask()
        && (!isPerTask() || request().pid() == other.request().pid());
  }

  /** Returns its PMU: the one being tried, during a driver's init. */
  public BoundPmu pmu() {
    return Objects.requireNonNull(pmu);
  }

  public boolean isOn(BoundPmu other) {
    return other.equals(pmu);
  }

  /** Returns what its driver stored, which must be of that kind. */
  public <T> T state(Class<T> kind) {
    return kind.cast(Objects.requireNonNull(state));
  }

  public boolean hasState(Class<?> kind) {
    return kind.isInstance(state);
  }

  public void setState(Object driverState) {
    state = driverState;
  }

  /** Returns the PMU that was last asked about it, if any was. */
  public @Nullable BoundPmu lastTried() {
    return pmu;
  }

  public void setPmu(BoundPmu tried) {
    pmu = tried;
  }

  /** Gives the fields that the PMU's {@code attr/} folder fixes their values. */
  void takeFixedFields() {
    if (pmu().fixesFields) {
      pmu().pmu().fixed().forEach(this::set);
    }
  }

  public boolean isComplete() {
    return unknown == null;
  }

  public boolean knows(Field field) {
    return unknown == null || (unknown[field.word()] & field.mask()) == 0;
  }

  /** Returns some bits of a word, leaving a doubt if any of them is not known. */
  long bits(int word, long mask) {
    if (unknown != null && (unknown[word] & mask) != 0) {
      for (Field field : asked.attr().unknownFields()) {
        if (field.word() == word && (field.mask() & mask) != 0) {
          run.doubt(
              new Verdict.Missing(
                  "attr." + field.cName(), "the input hides it; strace -v prints every field"));
        }
      }
    }
    return words[word] & mask;
  }
}
