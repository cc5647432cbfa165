package org.pmucaps.engine.terms;

import static org.pmucaps.rules.ValueType.BOOLEAN;
import static org.pmucaps.rules.ValueType.NUMBER;

import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.expr.Node;
import org.pmucaps.engine.expr.Nodes;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.syscall.Situation;
import org.pmucaps.facts.Cpus;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.model.Field;

/** The terms for the syscall's arguments, its target and the group so far. */
final class RequestTerms {
  /** The most CPUs that any architecture can be built for. */
  private static final int MOST_CPUS = 8192;

  private static final long READ_TIMES = 0b11;
  private static final long READ_ID_AND_LOST = 0b10100;
  private static final long READ_GROUP = 0b1000;

  private static final Nodes.BitTest USABLE_CPU =
      new Nodes.BitTest(OpenEvent.SITUATION, Situation.USABLE_CPU, true);

  private RequestTerms() {}

  static void declare(Declarations names) {
    names.bits("flags", "The syscall's flags.", OpenEvent.FLAGS, -1);
    names.bits(
        "attr.unnamed_flags",
        "The bits of the attr's flag word that have no name.",
        Field.DISABLED.word(),
        -(Field.DEFER_OUTPUT.mask() << 1));
    names.bits(
        "attr.reserved_after_stack",
        "The reserved field after sample_max_stack.",
        Field.SAMPLE_MAX_STACK.word(),
        0xffffL << 48);
    names.bits(
        "attr.reserved_after_simd",
        "The reserved field among the SIMD ones.",
        Field.SAMPLE_SIMD_REGS_ENABLED.word(),
        0xffffL << 48);
    names.situation(
        "attr.past_known",
        "Whether a byte past the largest known attr is set.",
        Situation.PAST_KNOWN);
    names.situation(
        "attr.truncated",
        "Whether a field that is set lies past the attr's size.",
        Situation.TRUNCATED);
    names.situation("target.any_cpu", "Whether the syscall's cpu is -1.", Situation.ANY_CPU);
    names.situation(
        "target.names_pid", "Whether the syscall's pid is neither 0 nor -1.", Situation.NAMES_PID);
    names.situation(
        "session.maps", "Whether a ring buffer or an AUX area is mapped.", Situation.MAPS);
    names.situation(
        "session.uses_bpf", "Whether the request is counted through BPF.", Situation.BPF);
    Node index =
        new Nodes.Bits(OpenEvent.SITUATION, -1L << Situation.INDEX_SHIFT, Situation.INDEX_SHIFT);
    names.node("group.index", NUMBER, "The event's place in its request, from 0.", index);
    names.situation("target.task", "Whether the event follows a task.", Situation.TASK);
    names.situation("target.cgroup", "Whether the event follows a cgroup.", Situation.CGROUP);
    names.situation(
        "target.other_user", "Whether the task is another user's.", Situation.OTHER_USER);
    names.situation("group.sibling", "Whether the event joins a leader.", Situation.SIBLING);
    names.situation("group.has_fd", "Whether a group_fd is passed.", Situation.HAS_GROUP_FD);
    names.situation(
        "session.has_earlier",
        "Whether earlier requests of the session hold events open.",
        Situation.HAS_EARLIER);
    names.node("cpu", NUMBER, "The event's CPU, or -1 for any.", new Cpu());
    names.number("pid", "The syscall's pid.", run -> run.event().request().pid());
    names.text(
        "event", "The event's name, for messages.", run -> EventNames.of(run.event().asked()));
    names.number(
        "group.size",
        "The number of members so far, with the event.",
        run -> run.group().size() + 1L);
    names.flag(
        "group.other_pmu",
        "Whether an earlier member, not a software one, belongs to another PMU.",
        run ->
            Contexts.anchor(run)
                .filter(anchor -> !anchor.pmu().equals(run.event().lastTried()))
                .isPresent());
    names.text(
        "group.pmu",
        "The PMU of the first earlier member that is not a software one; empty if there is none.",
        run -> Contexts.anchor(run).map(anchor -> anchor.pmu().pmu().name()).orElse(""));
    names.text(
        "group.context",
        "The context of that PMU; software if there is none.",
        run ->
            Contexts.anchor(run)
                .map(anchor -> run.text(anchor.pmu().context()))
                .orElse("software"));
    names.number(
        "group.own_read_size",
        "The bytes that a read of the event would give.",
        run -> readSize(run, run.event()));
    names.number(
        "group.largest_read_size",
        "The most bytes that a read of any earlier member would give.",
        run -> run.group().stream().mapToLong(member -> readSize(run, member)).max().orElse(0));
    names.flag(
        "group.never_runs",
        "In advice: whether the group certainly never gets onto its PMU.",
        run -> run.listener().neverRuns());
    names.number(
        "session.mmap_pages",
        "The data pages of each ring buffer; 0 if none is mapped.",
        run -> run.session().options().mmapPages());
    names.number(
        "session.aux_pages",
        "The pages of each AUX area; 0 if none is mapped.",
        run -> run.session().options().auxPages());

    names.plain(
        "paranoid",
        NUMBER,
        "The level of perf_event_paranoid for this request.",
        null,
        RequestTerms::paranoid);
    names.bound(
        "target.cpu_exists",
        BOOLEAN,
        "Whether the CPU's number is below the kernel's count of possible CPUs.",
        binding -> Nodes.either(USABLE_CPU, cpuExists(binding)));
    names.bound(
        "target.cpu_online",
        BOOLEAN,
        "Whether the CPU is online.",
        binding -> Nodes.either(USABLE_CPU, cpuOnline(binding)));
    names.constant(
        "target.first_cpu",
        NUMBER,
        "The lowest CPU known to be online, or else 0.",
        binding -> Math.max(0, Cpus.surelyOnline(binding.machine()).first()));
  }

  private record Cpu() implements RunNode, Nodes.Tested {
    @Override
    public long of(Run run) {
      return run.event().cpu();
    }

    @Override
    public Node meets(LongPredicate test) {
      IntPredicate ofCpu = test::test;
      return RunNode.flag(run -> run.event().cpuMeets(ofCpu));
    }
  }

  private static RunNode cpuExists(Binding binding) {
    int last = Cpus.last(binding.machine());
    BoundFact fact = binding.fact(MachineFact.CPUS_POSSIBLE.id());
    IntPredicate mayExist = cpu -> cpu > last && cpu < MOST_CPUS;
    IntPredicate exists = cpu -> cpu >= 0 && cpu <= last;
    return run -> {
      if (!fact.fact().isKnown() && run.event().cpuMeets(mayExist)) {
        run.doubt(fact);
      }
      return run.event().cpuMeets(exists) ? 1 : 0;
    };
  }

  private static RunNode cpuOnline(Binding binding) {
    IntPredicate online = Cpus.surelyOnline(binding.machine());
    BoundFact fact = binding.fact(MachineFact.CPUS_ONLINE.id());
    return run -> {
      boolean listed = run.event().cpuMeets(online);
      if (!listed && !fact.fact().isKnown()) {
        run.doubt(fact);
      }
      return listed ? 1 : 0;
    };
  }

  /** Returns the bytes that one read of an event gives. */
  private static long readSize(Run run, OpenEvent event) {
    int members = run.group().size() + 1;
    long format = event.get(Field.READ_FORMAT);
    long entry = 1L + Long.bitCount(format & READ_ID_AND_LOST);
    return Long.BYTES
        * (Long.bitCount(format & READ_TIMES)
            + ((format & READ_GROUP) == 0 ? entry : 1 + members * entry));
  }

  private static BoundExpression paranoid(Binding binding) {
    BoundFact usual = binding.fact(MachineFact.SYSCTL_PERF_EVENT_PARANOID.id());
    RunNode level =
        run -> {
          Integer given = run.request().paranoid();
          return given != null ? given : usual.value(run);
        };
    return BoundExpression.of(NUMBER, level)
        .citing(
            scope -> {
              Integer given = ((Run) scope).request().paranoid();
              return given == null || usual.fact().is(given)
                  ? usual.quote(scope)
                  : usual.name() + " is " + given + " (given)";
            });
  }
}
