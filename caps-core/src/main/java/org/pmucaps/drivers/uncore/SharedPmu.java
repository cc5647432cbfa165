package org.pmucaps.drivers.uncore;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.syscall.Stage;
import org.pmucaps.facts.CpuInfo;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.Table;

/**
 * A PMU that one CPU of each package or core reads for the others. Where {@code moves} holds under
 * {@code [driver.data]}, the driver moves each event to that CPU, and the core's group check then
 * sees the new number. An event of another type is declined, after the stage that {@code
 * other_types} names, unless {@code any_type} is set.
 */
public class SharedPmu extends Driver {
  private static final String ASSOCIATED = "associated_cpus";

  private final MachineSnapshot machine;
  private final @Nullable CpuSet associated;
  private final boolean anyType;
  private final CpuSet readers;
  private final boolean perCore;
  private final BoundExpression moves;
  private final @Nullable Stage otherTypes;
  private final Map<Integer, Integer> readerByCpu = new ConcurrentHashMap<>();

  protected SharedPmu(Binding binding) {
    super(binding);
    machine = binding.machine();
    readers = Objects.requireNonNullElse(binding.pmu().cpumask(), CpuSet.parse(""));
    perCore = binding.pmu().name().endsWith("_core");
    Table data = binding.spec().data();
    associated = associated(binding.pmu());
    anyType = data.flag("any_type");
    moves = binding.condition(data, "moves");
    otherTypes = data.has("other_types") ? binding.stage(data.text("other_types")) : null;
  }

  @Override
  protected boolean init(Run run) {
    OpenEvent event = run.event();
    if (!anyType && event.get(Field.TYPE) != event.pmu().pmu().type()) {
      return (otherTypes == null || run.passes(otherTypes)) && run.decline();
    }
    if (!super.init(run)) {
      return false;
    }
    int cpu = event.cpu();
    if (cpu >= 0 && !readers.isEmpty() && !readers.contains(cpu) && moves(run)) {
      event.setCpu(
          readers.size() == 1 ? readers.first() : readerByCpu.computeIfAbsent(cpu, this::reader));
    }
    return true;
  }

  final boolean moves(Run run) {
    return run.holds(moves);
  }

  /** Returns whether the event's CPU is one of those that the hardware belongs to. */
  public final boolean servesCpu(Run run) {
    int cpu = run.event().cpu();
    if (associated != null) {
      return associated.contains(cpu);
    }
    SysfsPmu pmu = run.event().pmu().pmu();
    if (!readers.contains(cpu)) {
      run.doubt(new Verdict.Missing("the CPUs of " + pmu.name(), pmu.path(ASSOCIATED)));
    }
    return true;
  }

  /** Returns the event, after its PMU's earlier members. */
  public static List<OpenEvent> members(Run run) {
    return run.membersWith(member -> member.isOn(run.event().pmu()));
  }

  /**
   * Returns the event, after its PMU's earlier members less the disabled ones behind the leader.
   */
  static List<OpenEvent> validated(Run run) {
    return run.membersWith(
        member ->
            member.isOn(run.event().pmu()) && (member.isLeader() || !member.has(Field.DISABLED)));
  }

  /**
   * Returns the nearest reader below the CPU among those that /proc/cpuinfo does not put elsewhere.
   * Which reader it is decides no errno: all that the core asks is whether the event has moved.
   */
  private int reader(int cpu) {
    Map<Integer, String> packages = CpuInfo.fieldByCpu(machine, "physical id");
    Map<Integer, String> cores = perCore ? CpuInfo.fieldByCpu(machine, "core id") : Map.of();
    int best = -1;
    for (int reader : readers.toList()) {
      if (mayShare(packages, cpu, reader)
          && mayShare(cores, cpu, reader)
          && (best < 0 || reader < cpu)) {
        best = reader;
      }
    }
    return best < 0 ? readers.first() : best;
  }

  private static @Nullable CpuSet associated(SysfsPmu pmu) {
    try {
      CpuSet cpus = CpuSet.parse(pmu.files().getOrDefault(ASSOCIATED, ""));
      return cpus.isEmpty() ? null : cpus;
    } catch (InputException nonsenseTellsNothing) {
      return null;
    }
  }

  private static boolean mayShare(Map<Integer, String> ids, int cpu, int reader) {
    String own = ids.get(cpu);
    return own == null || own.equals(ids.getOrDefault(reader, own));
  }
}
