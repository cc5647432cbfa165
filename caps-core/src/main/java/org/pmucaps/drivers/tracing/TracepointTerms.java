package org.pmucaps.drivers.tracing;

import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.terms.Declarations;
import org.pmucaps.engine.terms.RunNode;
import org.pmucaps.facts.Tracepoints;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Field;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.ValueType;

/** Which tracepoint an id stands for. */
public final class TracepointTerms {
  /** An id is stored in 16 bits of each record, and 0 is none. */
  private static final long HIGHEST_ID = 0xffff;

  private static final Verdict.Missing IDS =
      new Verdict.Missing(
          "tracepoint ids",
          "/sys/kernel/tracing/events/*/*/id, which only root can read on most machines");

  private TracepointTerms() {}

  public static void declare(Declarations names) {
    names.bound(
        "tracepoint.exists",
        ValueType.BOOLEAN,
        "Whether config is the id of a tracepoint.",
        binding -> {
          NamesById known = new NamesById(binding.machine());
          return RunNode.flag(run -> !known.of(run).isEmpty());
        });
    names.bound(
        "tracepoint.name",
        ValueType.TEXT,
        "The tracepoint's name, such as sched:sched_switch; empty if there is none.",
        binding -> RunNode.text(new NamesById(binding.machine())::of));
    names.bound(
        "tracepoint.subsystem",
        ValueType.TEXT,
        "The part of its name before the colon.",
        binding -> {
          NamesById known = new NamesById(binding.machine());
          return RunNode.text(run -> known.of(run).split(":", -1)[0]);
        });
    names.bound(
        "tracepoint.may_be_uprobe",
        ValueType.BOOLEAN,
        "Whether it is in a subsystem where tools put their uprobes.",
        binding -> {
          NamesById known = new NamesById(binding.machine());
          return RunNode.flag(run -> known.of(run).matches("(uprobes:|probe_|sdt_).*"));
        });
  }

  /** The names by id, indexed when the first is asked for: a live machine has thousands. */
  private static final class NamesById {
    private final MachineSnapshot machine;
    private volatile @Nullable Map<Long, String> byId;

    NamesById(MachineSnapshot machine) {
      this.machine = machine;
    }

    String of(Run run) {
      long id = run.event().get(Field.CONFIG);
      if (id <= 0 || id > HIGHEST_ID) {
        return "";
      }
      String name = index().get(id);
      if (name == null && !Tracepoints.isComplete(machine)) {
        run.doubt(IDS);
      }
      return name == null ? "" : name;
    }

    private Map<Long, String> index() {
      Map<Long, String> index = byId;
      if (index == null) {
        index =
            Tracepoints.all(machine).entrySet().stream()
                .collect(
                    Collectors.toUnmodifiableMap(
                        Map.Entry::getValue, Map.Entry::getKey, (first, second) -> first));
        byId = index;
      }
      return index;
    }
  }
}
