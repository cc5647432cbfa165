package org.pmucaps.input.events;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Event;
import org.pmucaps.model.SyntaxException;
import org.pmucaps.text.Limits;

/**
 * Turns perf's event strings into one machine's attrs. It is safe to share between threads, and
 * builds its indexes when they are first needed, so keep one for each machine.
 *
 * <p>Every method throws {@link SyntaxException} for a malformed string or a value out of range. A
 * well-formed event that the machine lacks comes back with an {@link Event.Problem}.
 */
public final class EventEncoder {
  private final PerfPlatform platform;
  private final Resolver resolver;
  private final Regrouping regrouping;
  private final boolean misfitsAreProblems;

  public EventEncoder(MachineSnapshot machine) {
    this(new PerfPlatform(machine), false);
  }

  private EventEncoder(PerfPlatform platform, boolean misfitsAreProblems) {
    this.platform = platform;
    this.misfitsAreProblems = misfitsAreProblems;
    this.resolver = new Resolver(platform);
    this.regrouping = new Regrouping(platform);
  }

  /**
   * Returns an encoder for strings that are put to many machines. A term that does not fit this
   * machine's PMU may be right for another's, so it gives an {@link Event.Problem} too.
   */
  public EventEncoder forComparing() {
    return new EventEncoder(platform, true);
  }

  public MachineSnapshot machine() {
    return platform.machine();
  }

  public PerfPlatform platform() {
    return platform;
  }

  /**
   * Returns the groups of a list such as {@code a,{b,c}}, with none of perf's defaults. A group in
   * which a name stands for several PMUs is split by PMU; any other stays as it is written.
   */
  public List<List<Event>> encode(String text) {
    List<List<EventDraft>> groups = drafts(text, null);
    if (groups.size() == 1 && groups.get(0).size() == 1) {
      return List.of(List.of(groups.get(0).get(0).toEvent(platform)));
    }
    List<List<Event>> encoded = new ArrayList<>(groups.size());
    for (int i = 0; i < groups.size(); i++) {
      List<EventDraft> group = groups.get(i);
      Event[] events = new Event[group.size()];
      for (int j = 0; j < events.length; j++) {
        events[j] = group.get(j).toEvent(platform);
      }
      encoded.add(List.of(events));
    }
    return encoded;
  }

  /** Returns the same groups as {@link #encode}, with what the text says beyond the attrs. */
  public List<List<Selector>> select(String text) {
    return selectors(drafts(text, null));
  }

  /**
   * Returns the groups that perf makes of one {@code -e}, which may be none. The newest prefers a
   * PMU's alias to the generic event of that name, splits every group by PMU, and puts topdown
   * events behind {@code slots}.
   */
  public List<List<Selector>> selectAsPerf(String text, PerfVersion perf) {
    return selectors(drafts(text, perf));
  }

  private List<List<Selector>> selectors(List<List<EventDraft>> groups) {
    return groups.stream()
        .map(group -> group.stream().map(event -> event.toSelector(platform)).toList())
        .toList();
  }

  private List<List<EventDraft>> drafts(String text, @Nullable PerfVersion perf) {
    boolean sysfsFirst = perf != null && perf.has(PerfVersion.Feature.PREFERS_ALIASES);
    boolean regroups = perf != null && perf.has(PerfVersion.Feature.REGROUPS);
    List<Spec.Group> written = EventParser.parse(text);
    List<List<EventDraft>> groups = new ArrayList<>(written.size());
    int count = 0;
    for (int i = 0; i < written.size(); i++) {
      List<EventDraft> events = resolve(text, written.get(i), sysfsFirst);
      count += events.size();
      if (count > Limits.SESSION_EVENTS) {
        throw tooMany(text, written.get(i), "a list", Limits.SESSION_EVENTS);
      }
      if (events.size() == 1) {
        groups.add(events);
      } else if (!written.get(i).braced()) {
        events.forEach(event -> groups.add(new ArrayList<>(List.of(event))));
      } else if (!events.isEmpty()) {
        boolean splits = regroups || events.stream().anyMatch(event -> event.oneOfSeveral);
        groups.addAll(splits ? regrouping.byPmu(events) : List.of(events));
      }
    }
    if (perf != null) {
      regrouping.gatherTopdown(groups, perf);
    } else if (groups.isEmpty()) {
      throw TextCursor.fault(text, 0, text.length(), "perf computes this, and opens no event");
    }
    return groups;
  }

  private List<EventDraft> resolve(String text, Spec.Group group, boolean sysfsFirst) {
    List<EventDraft> events = new ArrayList<>(group.events().size());
    for (int i = 0; i < group.events().size(); i++) {
      resolve(text, group.events().get(i), sysfsFirst, events);
      if (group.braced() && events.size() > Limits.GROUP_EVENTS) {
        throw tooMany(text, group, "a group", Limits.GROUP_EVENTS);
      }
    }
    for (int i = 0; i < events.size(); i++) {
      EventDraft event = events.get(i);
      event.spec.modifiers().apply(event, true);
      group.modifiers().apply(event, i == 0);
      if (event.problem != null && !(event.spec.head() instanceof Spec.Tracepoint)) {
        machine().pmuGap().ifPresent(event::doubtProblem);
      }
    }
    return events;
  }

  private void resolve(String text, Spec spec, boolean sysfsFirst, List<EventDraft> events) {
    int before = events.size();
    try {
      resolver.resolve(text, spec, sysfsFirst, events);
    } catch (SyntaxException misfit) {
      if (!misfitsAreProblems) {
        throw misfit;
      }
      events.subList(before, events.size()).clear();
      events.add(new EventDraft(text, spec).lacks(misfit.reason(), null));
    }
  }

  private static SyntaxException tooMany(String text, Spec.Group at, String what, int limit) {
    Spec first = at.events().get(0);
    return TextCursor.fault(
        text, first.start(), first.end(), what + " has at most " + limit + " events");
  }
}
