package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.MaskNames;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.input.events.PerfVersion.Feature;
import org.pmucaps.input.perfcmd.Fallback.Kind;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.model.GenericEvent;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/** Follows perf from a refusal to the request that it ends up with. */
public record Fallbacks(Function<Request, Verdict> check, Tool tool, PerfVersion perf) {
  public static final String RULE = "perf.fallback";

  /** How the sentence about a fallback that works begins. */
  public static final String CARRIES_ON = "perf quietly carries on with ";

  /** What an older perf stat shows as "not supported"; it stops at any other errno. */
  static final Set<Errno> NOT_SUPPORTED =
      Set.of(Errno.EINVAL, Errno.ENOSYS, Errno.ENOENT, Errno.EOPNOTSUPP, Errno.ENXIO);

  /**
   * A request after perf's changes to it, and the verdict on that.
   *
   * @param inVain a further change, which is refused on its own account
   */
  record Attempt(Request request, List<Fallback> taken, Verdict verdict, String inVain) {
    Attempt(Request request, List<Fallback> taken, Verdict verdict) {
      this(request, taken, verdict, "");
    }

    /** Says what perf changed. Of a refusal, only a change that explains it is worth a word. */
    Optional<String> say() {
      if (verdict.outcome() != Verdict.Outcome.REFUSED) {
        return taken.isEmpty() ? Optional.empty() : Optional.of(CARRIES_ON + Fallbacks.say(taken));
      }
      return taken.stream()
          .filter(step -> step.kind() == Kind.SOFTWARE_CLOCK)
          .map(step -> "perf tries " + step.change() + ", which no PMU here has")
          .findFirst()
          .or(() -> Optional.of(inVain).filter(text -> !text.isEmpty()));
    }
  }

  /**
   * Says how perf would carry on with a refused request, if its fallbacks end in an open.
   *
   * @return a sentence such as "perf would carry on with :u (user space only)"
   */
  public static Optional<String> note(
      Request request, Function<Request, Verdict> check, PerfVersion perf) {
    List<Attempt> ends = new Fallbacks(check, Tool.RECORD, perf).follow(request);
    List<Fallback> taken = ends.stream().flatMap(end -> end.taken().stream()).toList();
    if (taken.isEmpty() || !ends.stream().allMatch(end -> end.verdict().accepted())) {
      return Optional.empty();
    }
    // perf stat prints "not supported" where perf record turns to a clock.
    boolean recordOnly = taken.stream().anyMatch(step -> step.kind() == Kind.SOFTWARE_CLOCK);
    return Optional.of(
        (recordOnly ? "perf record" : "perf") + " would carry on with " + say(taken));
  }

  static String say(List<Fallback> taken) {
    return taken.stream().map(Fallback::change).distinct().collect(Collectors.joining(" and "));
  }

  /** Returns where perf ends: with one request, or with one for each event of a broken group. */
  List<Attempt> follow(Request asked) {
    return follow(asked, List.of());
  }

  List<Attempt> follow(Request asked, List<Fallback> earlier) {
    Attempt now = new Attempt(asked, earlier, check.apply(asked));

    // A refusal is reported where it concerns what the user asked for, and not what perf added.
    Attempt reported = now;
    while (now.verdict().errno().isPresent()
        && now.verdict().event().isPresent()
        && !tool.isSimpleperf()) {
      int index = now.verdict().event().getAsInt();
      Attempt next = step(asked, now, now.verdict().errno().get(), index);
      if (next == null) {
        return breaksUp(now) ? apart(now) : List.of(leastPrecise(reported));
      }
      Optional<Finding> caused = causedByChange(now, next, index);
      String change = next.taken().get(next.taken().size() - 1).change();
      reported =
          caused.isEmpty()
              ? next
              : new Attempt(
                  reported.request(),
                  reported.taken(),
                  reported.verdict(),
                  "perf tries " + change + " in vain: " + caused.get().message());
      now = next;
    }
    return List.of(now);
  }

  /** Returns whether perf leaves out the event that is refused, and carries on. */
  boolean skips(Attempt end, boolean named) {
    Errno errno = end.verdict().errno().orElse(null);
    if (errno == null || named) {
      return errno != null && tool.isRecord() && perf.has(Feature.RECORD_SKIPS_FAILURES);
    }
    return tool.isSimpleperf()
        || perf.has(Feature.STAT_SKIPS_ANY_FAILURE)
        || NOT_SUPPORTED.contains(errno);
  }

  /** Returns the refusal after a step, if it is about the flags that the step set. */
  private static Optional<Finding> causedByChange(Attempt before, Attempt after, int index) {
    Attr was = before.request().events().get(index).partialAttr();
    Attr is = after.request().events().get(index).partialAttr();
    return refusalAt(after.verdict(), index)
        .filter(refusal -> was.get(Field.TYPE) == is.get(Field.TYPE))
        .filter(
            refusal ->
                refusal.blamed().stream()
                    .map(Field.Bits::field)
                    .anyMatch(field -> field.width() == 1 && !was.has(field) && is.has(field)))
        .filter(
            refusal ->
                !refusalAt(before.verdict(), index)
                    .map(Finding::rule)
                    .orElse("")
                    .equals(refusal.rule()));
  }

  /** perf lowers a {@code :P} as far as it must, so its precision is never the cause. */
  private Attempt leastPrecise(Attempt end) {
    int index = end.verdict().event().orElse(0);
    Event event = end.request().events().get(index);
    Attempt lower = end;
    for (long level = event.partialAttr().get(Field.PRECISE_IP) - 1;
        level >= 0
            && event.hints().contains(Event.Hint.MAX_PRECISE)
            && blamesPrecision(lower.verdict());
        level--) {
      Attempt next =
          change(
              end,
              new Fallback(Kind.LOWER_PRECISION, index, "precise_ip " + level),
              event.partialAttr().with(Field.PRECISE_IP, level));
      lower =
          isRefusedAt(next.verdict(), index)
              ? new Attempt(next.request(), next.taken(), next.verdict(), end.inVain())
              : lower;
    }
    return lower;
  }

  private static boolean blamesPrecision(Verdict verdict) {
    return verdict.findings().stream()
        .filter(finding -> finding.errno() != null)
        .flatMap(finding -> finding.blamed().stream())
        .anyMatch(bits -> bits.field() == Field.PRECISE_IP);
  }

  private static Optional<Finding> refusalAt(Verdict verdict, int index) {
    return isRefusedAt(verdict, index) ? verdict.findings().stream().findFirst() : Optional.empty();
  }

  /** Each step clears a bit for good, or ends the event's being cycles, so the steps run out. */
  private @Nullable Attempt step(Request asked, Attempt now, Errno errno, int index) {
    Attr attr = now.request().events().get(index).partialAttr();
    if (errno == Errno.EINVAL) {
      for (NewerFeature feature : NewerFeature.all()) {
        if (feature.isUsedBy(attr)
            && feature.isDroppedBy(perf)
            && (feature.isDroppedUnprobed() || isMissing(feature, asked))) {
          String change =
              "no "
                  + feature.name()
                  + (feature.isDroppedUnprobed() ? "" : " (where the kernel lacks it)");
          return change(
              now, new Fallback(Kind.OLDER_KERNEL, index, change), feature.removeFrom(attr));
        }
      }
    }
    Attempt lower = lessPrecise(now, index);
    if (lower != null && !isRefusedAt(lower.verdict(), index)) {
      return lower;
    }
    // perf goes by the last errno, which is that of the try with no precision.
    Errno last = lower == null ? errno : lower.verdict().errno().orElse(errno);
    Integer paranoid = now.verdict().request().paranoid();
    if (isNoSuchEvent(last) && isCycles(attr) && asked.isEncoded()) {
      return softwareClock(now, index, asked.events().get(index).partialAttr());
    } else if (last == Errno.EACCES
        && (paranoid == null || paranoid > 1)
        && !attr.has(Field.EXCLUDE_KERNEL)
        && !attr.has(Field.EXCLUDE_USER)) {
      Attr user = attr.with(Field.EXCLUDE_KERNEL, 1).with(Field.EXCLUDE_HV, 1);
      return change(now, new Fallback(Kind.USER_ONLY, index, ":u (user space only)"), user);
    } else if (last == Errno.EOPNOTSUPP
        && !attr.has(Field.EXCLUDE_GUEST)
        && !attr.has(Field.EXCLUDE_HOST)) {
      Attr host = attr.with(Field.EXCLUDE_GUEST, 1);
      return change(now, new Fallback(Kind.HOST_ONLY, index, ":H (no guests)"), host);
    }
    return null;
  }

  /** With {@code :P}, perf tries each lower precision; returns the first to open, or the last. */
  private @Nullable Attempt lessPrecise(Attempt now, int index) {
    Event event = now.request().events().get(index);
    Attempt lower = null;
    long from =
        event.hints().contains(Event.Hint.MAX_PRECISE)
            ? event.partialAttr().get(Field.PRECISE_IP)
            : 0;
    for (long level = from - 1; level >= 0; level--) {
      Fallback step = new Fallback(Kind.LOWER_PRECISION, index, "precise_ip " + level);
      lower = change(now, step, event.partialAttr().with(Field.PRECISE_IP, level));
      if (!isRefusedAt(lower.verdict(), index)) {
        break;
      }
    }
    return lower;
  }

  /** The clock starts afresh: what was given up for the PMU's sake is asked for again. */
  private Attempt softwareClock(Attempt now, int index, Attr first) {
    boolean cpuWide =
        now.request().pid() == -1
            || now.request().target() == Request.Target.CGROUP
            || !perf.has(Feature.FALLS_BACK_TO_TASK_CLOCK);
    Attr clock =
        first
            .with(Field.TYPE, Attr.SOFTWARE)
            .with(
                Field.CONFIG,
                cpuWide ? GenericEvent.CPU_CLOCK.config() : GenericEvent.TASK_CLOCK.config());
    String change = (cpuWide ? "cpu-clock" : "task-clock") + " in place of cycles";
    List<Fallback> others = now.taken().stream().filter(step -> step.event() != index).toList();
    Event cycles = now.request().events().get(index);
    Event event = new Event(clock, null, cycles.source(), cycles.hints(), null);
    return change(
        new Attempt(now.request(), others, now.verdict()),
        new Fallback(Kind.SOFTWARE_CLOCK, index, change),
        event);
  }

  private static boolean breaksUp(Attempt now) {
    int index = now.verdict().event().orElse(0);
    Errno errno = now.verdict().errno().orElseThrow();
    return index > 0
        && (errno == Errno.EINVAL || errno == Errno.EBADF)
        && now.request().events().get(index).hints().contains(Event.Hint.WEAK_GROUP);
  }

  private List<Attempt> apart(Attempt now) {
    List<Attempt> ends = new ArrayList<>();
    List<Event> events = now.request().events();
    for (int i = 0; i < events.size(); i++) {
      List<Fallback> taken = new ArrayList<>();
      taken.add(new Fallback(Kind.WEAK_GROUP, 0, "each event of the weak group on its own"));
      for (Fallback step : now.taken()) {
        if (step.event() == i) {
          taken.add(new Fallback(step.kind(), 0, step.change()));
        }
      }
      Event alone =
          events.get(i).with(alone(events.get(i).partialAttr(), events.get(0).partialAttr()));
      ends.addAll(follow(now.request().withEvents(List.of(alone)), taken));
    }
    return ends;
  }

  /** Only perf stat sets an event up again, as the leader of no group. */
  private Attr alone(Attr member, Attr leader) {
    long grouped = MaskNames.READ_FORMAT.bits("ID", "GROUP");
    return !tool.counts()
        ? member
        : member
            .with(Field.READ_FORMAT, member.get(Field.READ_FORMAT) & ~grouped)
            .with(Field.DISABLED, leader.get(Field.DISABLED))
            .with(Field.ENABLE_ON_EXEC, leader.get(Field.ENABLE_ON_EXEC));
  }

  private Attempt change(Attempt now, Fallback step, Attr attr) {
    return change(now, step, now.request().events().get(step.event()).with(attr));
  }

  private Attempt change(Attempt now, Fallback step, Event changed) {
    List<Event> events = new ArrayList<>(now.request().events());
    events.set(step.event(), changed);
    List<Fallback> taken = new ArrayList<>(now.taken());
    taken.add(step);
    Request request = now.request().withEvents(events);
    return new Attempt(request, taken, check.apply(request));
  }

  private boolean isMissing(NewerFeature feature, Request asked) {
    Request probe = Request.of(feature.probe()).by(asked.caller()).atParanoid(asked.paranoid());
    return check.apply(probe).errno().equals(Optional.of(Errno.EINVAL));
  }

  private static boolean isRefusedAt(Verdict verdict, int index) {
    return verdict.outcome() == Verdict.Outcome.REFUSED && verdict.event().orElse(index) == index;
  }

  private boolean isNoSuchEvent(Errno errno) {
    return errno == Errno.ENODEV
        || (!tool.counts() && (errno == Errno.ENOENT || errno == Errno.ENXIO));
  }

  private static boolean isCycles(Attr attr) {
    return attr.get(Field.TYPE) == Attr.HARDWARE && (int) attr.get(Field.CONFIG) == 0;
  }
}
