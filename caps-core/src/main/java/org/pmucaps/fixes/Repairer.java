package org.pmucaps.fixes;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.pmucaps.engine.syscall.Repair;
import org.pmucaps.engine.syscall.SessionView;
import org.pmucaps.fixes.FixDraft.Step;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.plan.Groups;
import org.pmucaps.rules.RepairSpec;

/** Carries out a rule's repair on one request of a draft. */
record Repairer(FixDraft draft, int index, SessionView session) {
  /** Returns the draft after the repair, unless it cannot be made or changes nothing. */
  Optional<FixDraft> apply(Repair repair) {
    Request before = draft.requests().get(index);
    Request edited = aim(edit(before, repair), repair);
    Optional<Request> changed = Optional.of(edited);
    if (!repair.replace().isEmpty()) {
      changed =
          Groups.encode(repair.replace(), encoder())
              .map(event -> replace(edited, repair.event(), event));
    } else if (!repair.addLeader().isEmpty()) {
      changed = Groups.ledBy(edited, repair.addLeader(), encoder());
    }
    List<Request> after =
        changed
            .map(request -> regroup(request, repair.spec().regrouping(), repair.event()))
            .orElse(List.of());
    boolean machineChanges =
        !draft.assumptions().entrySet().containsAll(repair.assumptions().entrySet());
    if (after.isEmpty() || (after.equals(List.of(before)) && !machineChanges)) {
      return Optional.empty();
    }
    String summary = repair.summary().isEmpty() ? Summaries.of(repair) : repair.summary();
    Long cpu = repair.arguments().get("cpu");
    if (cpu != null && (edited.cpu() != cpu || !edited.cpus().isEmpty())) {
      // The rule's words are about its one CPU.
      summary =
          "open it only on "
              + (edited.cpus().isEmpty()
                  ? "CPU " + edited.cpu()
                  : "CPUs " + CpuSet.of(edited.cpus()));
    }
    if (!machineChanges && after.size() == 1 && onlyZeroesHiddenFields(before, after.get(0))) {
      // The rule's words are about something that the user may never have asked for.
      summary = "leave at 0 what the input hides";
    }
    Step step = new Step(repair.rule().id(), repair.spec(), repair.spec().grade(), summary);
    return Optional.of(
        draft.after(step, index, after).assuming(repair.assumptions(), repair.commands()));
  }

  /** A hidden field reads as 0. */
  private static boolean onlyZeroesHiddenFields(Request before, Request after) {
    return before.events().stream().anyMatch(event -> !event.partialAttr().isComplete())
        && after.withEvents(before.events()).equals(before)
        && structsOf(after).equals(structsOf(before));
  }

  private static List<List<Long>> structsOf(Request request) {
    return request.events().stream()
        .map(Event::partialAttr)
        .map(attr -> IntStream.range(0, attr.wordCount()).mapToObj(attr::word).toList())
        .toList();
  }

  /** Returns the requests that a group becomes; none if it cannot be rearranged so. */
  List<Request> regroup(Request group, RepairSpec.Regrouping how, int event) {
    List<Event> events = group.events();
    if (how == RepairSpec.Regrouping.NONE || events.size() == 1) {
      return how == RepairSpec.Regrouping.NONE ? List.of(group) : List.of();
    }
    List<Event> others = new ArrayList<>(events);
    Event subject = others.remove(event);
    return switch (how) {
      case NONE, LEAD -> List.of(Groups.ledBy(group, event));
      case SPLIT -> cut(group, Math.max(event, 1));
      case HALVE -> cut(group, events.size() - 1);
      case DROP -> List.of(Groups.part(group, others));
      case DETACH -> {
        // Later events of the same foreign PMU would have to leave too, and can stay together.
        long type = subject.attr().get(Field.TYPE);
        boolean foreign =
            events.subList(0, event).stream()
                .noneMatch(member -> member.attr().get(Field.TYPE) == type);
        List<Event> leaving = new ArrayList<>(List.of(subject));
        for (int i = others.size() - 1; foreign && event > 0 && i >= event; i--) {
          if (others.get(i).attr().get(Field.TYPE) == type) {
            leaving.add(1, others.remove(i));
          }
        }
        yield List.of(Groups.part(group, others), Groups.part(group, leaving));
      }
    };
  }

  /**
   * Cuts after the longest start that opens and runs. A pinned half would keep the other off the
   * counters.
   */
  private List<Request> cut(Request pinned, int longest) {
    List<Event> events = new ArrayList<>(pinned.events());
    events.set(0, events.get(0).with(events.get(0).attr().with(Field.PINNED, 0)));
    Request group = pinned.withEvents(events);
    int length = longest;
    while (length > 1
        && draft
            .checker()
            .check(group.withEvents(events.subList(0, length)), session)
            .mayNeverRun()) {
      length--;
    }
    return List.of(
        group.withEvents(events.subList(0, length)),
        Groups.part(group, events.subList(length, events.size())));
  }

  private static Request edit(Request request, Repair repair) {
    List<Event> events = new ArrayList<>(request.events());
    RepairSpec.Whose whose = repair.spec().whose();
    for (int i = 0; i < events.size(); i++) {
      if (whose == RepairSpec.Whose.GROUP
          || i == (whose == RepairSpec.Whose.LEADER ? 0 : repair.event())) {
        Attr attr = events.get(i).attr();
        for (Repair.Edit edit : repair.edits()) {
          attr = edit.applyTo(attr);
        }
        events.set(i, events.get(i).with(attr));
      }
    }
    return request.withEvents(events);
  }

  /** Applies the changes to the syscall's arguments and to who makes it. */
  private Request aim(Request request, Repair repair) {
    Map<String, Long> arguments = repair.arguments();
    Request aimed =
        request.by(Objects.requireNonNull(request.caller()).plus(repair.spec().grant()));
    Long paranoid = arguments.get("paranoid");
    Long flags = arguments.get("flags");
    if (paranoid != null) {
      aimed = aimed.atParanoid(paranoid.intValue());
    }
    if (flags != null) {
      boolean stillCgroup = (flags & Request.PID_CGROUP) != 0;
      aimed =
          aimed
              .withFlags(flags)
              .targeting(
                  request.target() == Request.Target.CGROUP && !stillCgroup
                      ? Request.Target.OWN
                      : request.target());
    }
    int pid = arguments.getOrDefault("pid", (long) request.pid()).intValue();
    if (pid != request.pid()) {
      aimed = aimed.targeting(Request.Target.OWN);
    }
    Long cpu = arguments.get("cpu");
    if (cpu == null) {
      return request.cpus().isEmpty()
          ? aimed.on(pid, request.cpu())
          : aimed.onEach(pid, request.cpus());
    }
    // For a request on many CPUs, keep all those that work, not just the repair's one.
    Request base = aimed;
    List<Integer> good =
        pid != request.pid()
            ? List.of()
            : request.cpus().stream()
                .filter(each -> draft.checker().check(base.on(pid, each), session).accepted())
                .toList();
    return good.isEmpty() ? aimed.on(pid, cpu.intValue()) : aimed.onEach(pid, good);
  }

  static Request replace(Request request, int index, Event standIn) {
    Attr.Builder attr = request.events().get(index).attr().toBuilder();
    for (Field field : Stripper.IDENTITY) {
      attr.set(field, standIn.attr().get(field));
      if (standIn.attr().has(field)) {
        attr.growTo(field);
      }
    }
    List<Event> events = new ArrayList<>(request.events());
    events.set(index, standIn.with(attr.build()));
    return request.withEvents(events);
  }

  private EventEncoder encoder() {
    return new EventEncoder(draft.checker().machine());
  }
}
