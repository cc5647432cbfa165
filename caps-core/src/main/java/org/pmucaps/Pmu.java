package org.pmucaps;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.PmuDescription;
import org.pmucaps.machine.Alias;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;

/**
 * One PMU of a machine: what its folder in sysfs says, and what the rules know of it. It is
 * immutable.
 */
public final class Pmu {
  private final SysfsPmu folder;
  private final String kind;
  private final PmuDescription description;

  Pmu(SysfsPmu folder, String kind, PmuDescription description) {
    this.folder = folder;
    this.kind = kind;
    this.description = description;
  }

  /** Returns the name of its folder. */
  public String name() {
    return folder.name();
  }

  /** Returns another name that perf accepts for it. */
  public Optional<String> alias() {
    return Optional.ofNullable(folder.alias());
  }

  /** Returns its name, or a pattern for all the PMUs that differ from it only in their number. */
  public String kind() {
    return kind;
  }

  /** Returns its {@code attr.type}, unless that could not be read. */
  public OptionalLong type() {
    return folder.type() == SysfsPmu.NO_TYPE
        ? OptionalLong.empty()
        : OptionalLong.of(folder.type());
  }

  /** Returns the name of its driver in the rules; {@code unknown} if none describes it. */
  public String driver() {
    return description.driver();
  }

  /** Returns what it is, in a few words. */
  public String about() {
    return description.about();
  }

  /** Returns whether it is a CPU's own PMU. */
  public boolean isCore() {
    return folder.isCore();
  }

  /** Returns the CPUs that a core PMU serves, if it has a {@code cpus} file. */
  public Optional<List<Integer>> cpus() {
    return Optional.ofNullable(folder.cpus()).map(CpuSet::toList);
  }

  /** Returns the CPUs on which to open its events, if it has a {@code cpumask} file. */
  public Optional<List<Integer>> cpumask() {
    return Optional.ofNullable(folder.cpumask()).map(CpuSet::toList);
  }

  /** Returns the files of its {@code caps/} folder, by name. */
  public Map<String, String> caps() {
    return folder.caps();
  }

  /** Returns the number of its general counters; {@link #facts} has any others. */
  public Fact counters() {
    return new Fact("counters", description.counters());
  }

  /** Returns what its driver knows of it, such as {@code x86.fixed_counters}, by name. */
  public Map<String, Fact> facts() {
    return Fact.named(description.facts());
  }

  /** Returns the files of its {@code format/} folder, sorted by name. */
  public List<Format> formats() {
    return folder.formats().values().stream().map(this::describe).toList();
  }

  /** Returns the files of its {@code events/} folder and any vendor's names, sorted. */
  public List<NamedEvent> events() {
    return folder.events().values().stream().map(NamedEvent::new).toList();
  }

  /**
   * Returns the fields that act as if they always had one value: those of {@code attr/}, and those
   * that its driver is known to fix.
   */
  public Map<Field, Fact> fixedFields() {
    Map<Field, Fact> fixed = new EnumMap<>(Field.class);
    description.fixed().forEach((field, value) -> fixed.put(field, new Fact(field.cName(), value)));
    return Collections.unmodifiableMap(fixed);
  }

  /**
   * Returns the format that a term stands for here. On {@code cs_etm}, {@code pid} stands for
   * {@code contextid} unless a format has that name; {@link Format#note} says whose PID it traces.
   */
  public Optional<Format> format(String term) {
    return Optional.ofNullable(folder.terms().get(Objects.requireNonNull(term, "term")))
        .map(this::describe);
  }

  /** Returns the event with a name. */
  public Optional<NamedEvent> event(String name) {
    return Optional.ofNullable(folder.events().get(name)).map(NamedEvent::new);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Pmu that
        && folder.equals(that.folder)
        && description.equals(that.description);
  }

  @Override
  public int hashCode() {
    return folder.hashCode();
  }

  @Override
  public String toString() {
    return name() + ": " + about();
  }

  private Format describe(SysfsFormat format) {
    return new Format(format, description.formatNotes().getOrDefault(format.name(), ""));
  }

  /** The bits of a config word that a term stands for. A value fills them from the lowest up. */
  public static final class Format {
    private final SysfsFormat format;
    private final String note;

    private Format(SysfsFormat format, String note) {
      this.format = format;
      this.note = note;
    }

    /** Returns the name of its file. */
    public String name() {
      return format.name();
    }

    /** Returns its config word, and its bits there. */
    public Field.Bits bits() {
      return format.bits();
    }

    /** Returns the largest value that fits, read as unsigned. */
    public long max() {
      return format.max();
    }

    /** Returns it as sysfs writes it: {@code config:0-7,32-35}. */
    public String layout() {
      return format.layout();
    }

    /** Returns what it means on this machine, where that varies; else nothing. */
    public String note() {
      return note;
    }

    /** Returns its value in an attr. */
    public long get(Attr attr) {
      return format.extract(attr.get(format.field()));
    }

    /**
     * Returns a copy of an attr with its bits set to a value.
     *
     * @throws InputException if the value, read as unsigned, does not fit
     */
    public Attr set(Attr attr, long value) {
      if (Long.compareUnsigned(value, max()) > 0) {
        throw new InputException(
            name()
                + " holds 0 to "
                + Long.toUnsignedString(max())
                + ", not "
                + Long.toUnsignedString(value));
      }
      return attr.with(
          format.field(), (attr.get(format.field()) & ~format.mask()) | format.deposit(value));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Format that && format.equals(that.format) && note.equals(that.note);
    }

    @Override
    public int hashCode() {
      return format.hashCode();
    }

    @Override
    public String toString() {
      return name() + " " + layout();
    }
  }

  /** An event that a PMU has a name for. */
  public static final class NamedEvent {
    private final Alias alias;

    NamedEvent(Alias alias) {
      this.alias = alias;
    }

    /** Returns its name, without its PMU's. */
    public String name() {
      return alias.name();
    }

    /** Returns what the name stands for, such as {@code event=0xcd,umask=0x1,core=?}. */
    public String terms() {
      return alias.terms();
    }

    /** Returns the unit of a scaled count, such as {@code Joules}. */
    public Optional<String> unit() {
      return Optional.ofNullable(alias.unit());
    }

    /** Returns what to multiply a count by; 1 if nothing says. */
    public double scale() {
      return alias.scale() == null ? 1 : Double.parseDouble(alias.scale());
    }

    /** Returns whether all the CPUs of a package give the same count. */
    public boolean isPerPackage() {
      return alias.perPackage();
    }

    /** Returns whether a read gives a level, and not a sum so far. */
    public boolean isSnapshot() {
      return alias.snapshot();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof NamedEvent that && alias.equals(that.alias);
    }

    @Override
    public int hashCode() {
      return alias.hashCode();
    }

    @Override
    public String toString() {
      return name() + " " + terms();
    }
  }
}
