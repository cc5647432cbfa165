package org.pmucaps.engine.syscall;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.Choices;
import org.pmucaps.engine.expr.Scope;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Request;

/** One run through the opening of one request, as rules and drivers see it. */
public final class Run extends Scope {
  private static final int MOST_WAYS = 512;

  private final Request request;
  private final int cpu;
  private final Caller caller;
  private final SessionView session;
  private final RunListener listener;
  private final boolean heard;
  private final List<OpenEvent> group;
  private List<OpenEvent> earlier;
  private @Nullable OpenEvent subject;
  private @Nullable OpenEvent viewed;
  private @Nullable BoundRule refusal;
  private @Nullable RunResult stop;

  /** Learns what is asked about the CPU, while the open is under way. */
  @Nullable CpuClass cpuClass;

  public Run(
      Request request,
      int cpu,
      Caller caller,
      SessionView session,
      Choices choices,
      RunListener listener) {
    super(choices);
    this.request = request;
    this.cpu = cpu;
    this.caller = caller;
    this.session = session;
    this.listener = listener;
    this.heard = !listener.equals(RunListener.NONE);
    this.earlier = session.earlier();
    this.group = new ArrayList<>(request.events().size());
  }

  public Request request() {
    return request;
  }

  public Caller caller() {
    return caller;
  }

  public SessionView session() {
    return session;
  }

  public RunListener listener() {
    return listener;
  }

  /** Returns the event being opened. */
  public OpenEvent subject() {
    return Objects.requireNonNull(subject);
  }

  /** Returns the event that terms read: {@link #subject}, or another inside {@code leader()}. */
  public OpenEvent event() {
    return Objects.requireNonNull(viewed);
  }

  public OpenEvent leader() {
    return subject().leader();
  }

  /**
   * Returns the members that were opened before this event, the leader first. In advice for a
   * group, the event is the leader and these are all the others.
   */
  public List<OpenEvent> group() {
    return group;
  }

  /** Returns the members so far that meet a test, and last the event itself. */
  public List<OpenEvent> membersWith(Predicate<OpenEvent> test) {
    List<OpenEvent> members = new ArrayList<>(group.size() + 1);
    for (OpenEvent member : group) {
      if (test.test(member)) {
        members.add(member);
      }
    }
    members.add(event());
    return members;
  }

  /** Returns the events that the session's earlier requests hold open in this run. */
  public List<OpenEvent> earlier() {
    return earlier;
  }

  @Override
  public long bits(int word, long mask) {
    return event().bits(word, mask);
  }

  @Override
  protected int position() {
    return subject().index();
  }

  /** Runs a stage's rules on the event. Returns false if one refuses it. */
  public boolean passes(Stage stage) {
    BoundRule refusing = isHeard() ? stage.tellAll(this) : stage.firstRefusal(this);
    if (refusing != null) {
      refusal = refusing;
    }
    return refusing == null;
  }

  /**
   * Answers ENOENT with no finding: the event is not this PMU's, or was forwarded by a new type.
   * Returns false.
   */
  public boolean decline() {
    refusal = null;
    return false;
  }

  /**
   * Runs a test once for each way that the unknown facts may be, and leaves a doubt if the results
   * differ. A warning is given only when it is certain, and this finds it certain even where the
   * test reads an unknown fact that makes no difference.
   */
  public boolean holdsInEveryWay(Predicate<Run> test) {
    Choices ways = new Choices();
    int runs = 0;
    int held = 0;
    do {
      Run trial = new Run(request, cpu, caller, session, ways, RunListener.NONE);
      trial.turnTo(event());
      held += test.test(trial) ? 1 : 0;
      runs++;
      if (trial.doubts().any() || (held != 0 && held != runs) || runs > MOST_WAYS) {
        trial.doubts().missingSince(0).forEach(this::doubt);
        ways.made().forEach(choice -> choice.missing().get().forEach(this::doubt));
        return false;
      }
    } while (ways.next());
    return held > 0;
  }

  /** Makes an event the one being opened. */
  public void turnTo(OpenEvent event) {
    subject = event;
    viewed = event;
  }

  /** Turns expressions to another event, and returns the one that they looked at before. */
  public OpenEvent lookAt(OpenEvent event) {
    OpenEvent before = event();
    viewed = event;
    return before;
  }

  int cpu() {
    return cpu;
  }

  /** Returns whether it goes on past a refusal, to tell its listener of every problem. */
  boolean isHeard() {
    return heard;
  }

  /** Chooses, for this run, whether the earlier requests of unknown verdict are open. */
  void chooseEarlier() {
    if (session.atMost().size() > earlier.size()
        && doubts().choices().choose(SessionView.class, 2, SessionView::missing) == 1) {
      earlier = session.atMost();
    }
  }

  boolean cpuMeets(IntPredicate test, int number) {
    if (cpuClass != null) {
      cpuClass.tested(test);
    }
    return test.test(number);
  }

  /** Moves the group so far among the earlier events, for one that joins no group. */
  void leaveGroup() {
    earlier = Stream.concat(earlier.stream(), group.stream()).toList();
    group.clear();
  }

  /** Returns the rule that last refused, or null if a driver declined. */
  @Nullable BoundRule refusal() {
    return refusal;
  }

  void setRefusal(BoundRule rule) {
    refusal = rule;
  }

  /** Notes that the kernel stops at this event. What is found later must be certain. */
  void stopHere() {
    if (stop == null) {
      stop = result(RunResult.Kind.REFUSED, position(), List.of());
    }
    doubts().stopGuessing();
  }

  /** Returns where the kernel stopped, or null if it has not. */
  @Nullable RunResult stop() {
    return stop;
  }

  /** Returns the result so far, which is undetermined while any doubt remains. */
  RunResult result(RunResult.Kind kind, int event, List<OpenEvent> opened) {
    List<Choices.Choice> made = doubts().choices().made();
    return doubts().any()
        ? new RunResult(
            kind == RunResult.Kind.MAY_RUN ? kind : RunResult.Kind.UNDETERMINED,
            null,
            -1,
            opened,
            made,
            doubts().missingSince(0))
        : new RunResult(
            kind, kind == RunResult.Kind.REFUSED ? refusal : null, event, opened, made, List.of());
  }
}
