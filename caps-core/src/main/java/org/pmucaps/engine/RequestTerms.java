package org.pmucaps.engine;

import static org.pmucaps.machine.ValueType.BOOLEAN;
import static org.pmucaps.machine.ValueType.NUMBER;

import java.util.List;
import java.util.Optional;
import org.pmucaps.facts.Cpus;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.ValueType;
import org.pmucaps.model.Field;

/** The terms for the syscall's arguments, its target and the group so far. */
final class RequestTerms implements Extension {
  /** The most CPUs that any architecture can be built for. */
  private static final int MOST_CPUS = 8192;

  private static final long READ_TIMES = 0b11;
  private static final long READ_ID_AND_LOST = 0b10100;
  private static final long READ_GROUP = 0b1000;

  @Override
  public List<String> prefixes() {
    return List.of(
        "attr", "cpu", "pid", "flags", "paranoid", "event", "target", "group", "session");
  }

  @Override
  public void declare(Declarations names) {
    bits(names, "flags", "The syscall's flags.", OpenEvent.FLAGS, -1);
    bits(
        names,
        "attr.unnamed_flags",
        "The bits of the attr's flag word that have no name.",
        Field.DISABLED.word(),
        -(Field.DEFER_OUTPUT.mask() << 1));
    bits(
        names,
        "attr.reserved_after_stack",
        "The reserved field after sample_max_stack.",
        Field.SAMPLE_MAX_STACK.word(),
        0xffffL << 48);
    bits(
        names,
        "attr.reserved_after_simd",
        "The reserved field among the SIMD ones.",
        Field.SAMPLE_SIMD_REGS_ENABLED.word(),
        0xffffL << 48);
    situation(
        names,
        "attr.past_known",
        "Whether a byte past the largest known attr is set.",
        Situation.PAST_KNOWN);
    situation(
        names,
        "attr.truncated",
        "Whether a field that is set lies past the attr's size.",
        Situation.TRUNCATED);
    situation(names, "target.any_cpu", "Whether the syscall's cpu is -1.", Situation.ANY_CPU);
    situation(
        names,
        "target.names_pid",
        "Whether the syscall's pid is neither 0 nor -1.",
        Situation.NAMES_PID);
    situation(
        names, "session.maps", "Whether a ring buffer or an AUX area is mapped.", Situation.MAPS);
    situation(
        names, "session.uses_bpf", "Whether the request is counted through BPF.", Situation.BPF);
    Node index =
        new Nodes.Bits(OpenEvent.SITUATION, -1L << Situation.INDEX_SHIFT, Situation.INDEX_SHIFT);
    names.add(
        AttrTerms.fixed(
            "group.index",
            "The event's place in its request, from 0.",
            BoundExpression.of(NUMBER, index)));
    situation(names, "target.task", "Whether the event follows a task.", Situation.TASK);
    situation(names, "target.cgroup", "Whether the event follows a cgroup.", Situation.CGROUP);
    situation(
        names, "target.other_user", "Whether the task is another user's.", Situation.OTHER_USER);
    situation(names, "group.sibling", "Whether the event joins a leader.", Situation.SIBLING);
    situation(names, "group.has_fd", "Whether a group_fd is passed.", Situation.HAS_GROUP_FD);
    situation(
        names,
        "session.has_earlier",
        "Whether earlier requests of the session hold events open.",
        Situation.HAS_EARLIER);
    for (Plain term : Plain.values()) {
      names.add(AttrTerms.fixed(term.id, term.about, BoundExpression.of(term.type, term)));
    }
    names.add(
        new Term(
            "paranoid",
            NUMBER,
            "The level of perf_event_paranoid for this request.",
            false,
            false,
            (binding, none) -> {
              Paranoid level =
                  new Paranoid(binding.fact(MachineFact.SYSCTL_PERF_EVENT_PARANOID.id()));
              return BoundExpression.of(NUMBER, level).citing(level);
            }));
    names.bound(
        "target.cpu_exists",
        BOOLEAN,
        "Whether the CPU's number is below the kernel's count of possible CPUs.",
        RequestTerms::cpuExists);
    names.bound(
        "target.cpu_online", BOOLEAN, "Whether the CPU is online.", RequestTerms::cpuOnline);
    names.constant(
        "target.first_cpu",
        NUMBER,
        "The lowest CPU known to be online, or else 0.",
        binding -> Math.max(0, Cpus.surelyOnline(binding.machine()).first()));
  }

  private static void bits(Declarations names, String name, String about, int word, long mask) {
    names.add(
        AttrTerms.fixed(name, about, BoundExpression.of(NUMBER, new Nodes.Bits(word, mask, 0))));
  }

  private static void situation(Declarations names, String name, String about, long bit) {
    names.add(
        AttrTerms.fixed(
            name,
            about,
            BoundExpression.of(BOOLEAN, new Nodes.BitTest(OpenEvent.SITUATION, bit, true))));
  }

  private static Node cpuExists(Binding binding) {
    Optional<CpuSet> possible = Cpus.possible(binding.machine());
    int last = Math.max(0, possible.orElse(Cpus.surelyOnline(binding.machine())).last());
    BoundFact fact = binding.fact(MachineFact.CPUS_POSSIBLE.id());
    return run -> {
      int cpu = run.event().cpu();
      if (cpu > last && cpu < MOST_CPUS && possible.isEmpty()) {
        run.doubt(fact);
      }
      return cpu >= 0 && cpu <= last ? 1 : 0;
    };
  }

  private static Node cpuOnline(Binding binding) {
    CpuSet online = Cpus.surelyOnline(binding.machine());
    BoundFact fact = binding.fact(MachineFact.CPUS_ONLINE.id());
    return run -> {
      boolean listed = online.contains(run.event().cpu());
      if (!listed && !fact.fact().isKnown()) {
        run.doubt(fact);
      }
      return listed ? 1 : 0;
    };
  }

  /** Returns the bytes that one read of an event gives. */
  private static long readSize(OpenEvent event, int members) {
    long format = event.get(Field.READ_FORMAT);
    long entry = 1L + Long.bitCount(format & READ_ID_AND_LOST);
    return Long.BYTES
        * (Long.bitCount(format & READ_TIMES)
            + ((format & READ_GROUP) == 0 ? entry : 1 + members * entry));
  }

  private enum Plain implements Node {
    CPU("cpu", NUMBER, "The event's CPU, or -1 for any."),
    PID("pid", NUMBER, "The syscall's pid."),
    EVENT("event", ValueType.TEXT, "The event's name, for messages."),

    SIZE("group.size", NUMBER, "The number of members so far, with the event."),
    OTHER_PMU(
        "group.other_pmu",
        BOOLEAN,
        "Whether an earlier member, not a software one, belongs to another PMU."),
    GROUP_PMU(
        "group.pmu",
        ValueType.TEXT,
        "The PMU of the first earlier member that is not a software one; empty if there is none."),
    CONTEXT("group.context", ValueType.TEXT, "The context of that PMU; software if there is none."),
    OWN_READ("group.own_read_size", NUMBER, "The bytes that a read of the event would give."),
    LARGEST_READ(
        "group.largest_read_size",
        NUMBER,
        "The most bytes that a read of any earlier member would give."),
    NEVER_RUNS(
        "group.never_runs",
        BOOLEAN,
        "In advice: whether the group certainly never gets onto its PMU."),
    MMAP_PAGES(
        "session.mmap_pages", NUMBER, "The data pages of each ring buffer; 0 if none is mapped."),
    AUX_PAGES("session.aux_pages", NUMBER, "The pages of each AUX area; 0 if none is mapped.");

    private final String id;
    private final ValueType type;
    private final String about;

    Plain(String id, ValueType type, String about) {
      this.id = id;
      this.type = type;
      this.about = about;
    }

    @Override
    public long value(Run run) {
      OpenEvent event = run.event();
      return switch (this) {
        case CPU -> event.cpu();
        case PID -> event.request().pid();

        case SIZE -> run.group().size() + 1L;
        case OTHER_PMU -> {
          OpenEvent anchor = Contexts.anchor(run);
          yield anchor != null && !anchor.isOn(event.pmu()) ? 1 : 0;
        }
        case OWN_READ -> readSize(event, run.group().size() + 1);
        case LARGEST_READ ->
            run.group().stream()
                .mapToLong(member -> readSize(member, run.group().size() + 1))
                .max()
                .orElse(0);
        case NEVER_RUNS -> {
          FindingCollector explanation = run.explanation();
          yield explanation != null && explanation.neverRuns() ? 1 : 0;
        }
        case MMAP_PAGES -> run.session().options().mmapPages();
        case AUX_PAGES -> run.session().options().auxPages();
        case EVENT, GROUP_PMU, CONTEXT -> throw new IllegalStateException(id + " is text");
      };
    }

    @Override
    public String text(Run run) {
      if (this == EVENT) {
        return EventNames.of(run.event().asked());
      }
      OpenEvent anchor = Contexts.anchor(run);
      if (this == CONTEXT) {
        return anchor == null ? "software" : run.text(anchor.pmu().context());
      }
      return anchor == null ? "" : anchor.pmu().pmu().name();
    }
  }

  // Not a record: evidence is hashed, and the first hashCode of any record costs a cold JVM 25 ms.
  private static final class Paranoid implements Node, Evidence {
    private final BoundFact machineLevel;

    Paranoid(BoundFact machineLevel) {
      this.machineLevel = machineLevel;
    }

    @Override
    public long value(Run run) {
      Integer given = run.request().paranoid();
      return given != null ? given : machineLevel.value(run);
    }

    @Override
    public String quote(Run run) {
      Integer given = run.request().paranoid();
      return given == null || machineLevel.fact().is(given)
          ? machineLevel.quote(run)
          : machineLevel.name() + " is " + given + " (given)";
    }
  }
}
