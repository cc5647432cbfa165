package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/**
 * One run through the opening of one request, as rules and drivers see it.
 *
 * <p>Code that reads a fact here never meets "unknown": it gets one of the values that the fact may
 * have, and the run is repeated for the others. What cannot be listed leaves a doubt, and a run
 * that ends with one proves nothing.
 */
public final class Run {
  private static final int MOST_WAYS = 512;

  private final Request request;
  private final int cpu;
  private final Caller caller;
  private final SessionView neighbours;
  private final List<OpenEvent> group;
  private final @Nullable FindingCollector explanation;

  private List<OpenEvent> earlier;
  private @Nullable Choices choices;
  private @Nullable OpenEvent subject;
  private @Nullable OpenEvent viewed;
  private @Nullable BoundRule refusal;
  private @Nullable List<Object> doubts;
  private int doubtCount;
  private boolean certainOnly;

  Run(
      Request request,
      int cpu,
      Caller caller,
      SessionView neighbours,
      @Nullable Choices choices,
      @Nullable FindingCollector explanation) {
    this.request = request;
    this.cpu = cpu;
    this.caller = caller;
    this.neighbours = neighbours;
    this.earlier = neighbours.earlier();
    this.group = new ArrayList<>(request.events().size());
    this.choices = choices;
    this.explanation = explanation;
  }

  public Request request() {
    return request;
  }

  public Caller caller() {
    return caller;
  }

  /** Returns the event being opened; inside {@code leader()} and its like, the one looked at. */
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

  /** Returns the events that the session's earlier requests hold open in this run. */
  public List<OpenEvent> earlier() {
    return earlier;
  }

  public SessionView session() {
    return neighbours;
  }

  /** Runs a stage's rules on the event. Returns false if one refuses it. */
  public boolean passes(Stage stage) {
    if (explanation != null) {
      return explanation.run(this, stage);
    }
    OpenEvent event = event();
    for (RuleIndex screen = stage.refusals(); screen != null; screen = screen.rest) {
      for (long left = screen.candidates(event); left != 0; left &= left - 1) {
        BoundRule rule = screen.rules[Long.numberOfTrailingZeros(left)];
        if (holds(rule.condition)) {
          refusal = rule;
          return false;
        }
      }
    }
    return true;
  }

  /**
   * Answers ENOENT with no finding: the event is not this PMU's, or was forwarded by a new type.
   * Returns false.
   */
  public boolean decline() {
    refusal = null;
    return false;
  }

  public boolean holds(BoundExpression condition) {
    int before = doubtCount;
    long value = number(condition);
    if (doubtCount == before || certainOnly) {
      return value != 0;
    }
    List<Object> reasons = doubtsFrom(before);
    dropDoubtsFrom(before);
    return choices().choose(List.of(condition, subject().index()), 2, () -> missing(reasons)) == 1;
  }

  /**
   * Runs a test for each way that the unknown facts may be, and leaves a doubt only if the results
   * differ. Advice has no chosen values, and an algorithm may read a fact that makes no difference.
   */
  boolean holdsInEveryWay(Predicate<Run> test) {
    Choices ways = new Choices(List.of());
    int runs = 0;
    int held = 0;
    do {
      Run trial = new Run(request, cpu, caller, neighbours, ways, null);
      trial.begin(event());
      held += test.test(trial) ? 1 : 0;
      runs++;
      if (trial.doubtCount > 0 || (held != 0 && held != runs) || runs > MOST_WAYS) {
        trial.missingFrom(0).forEach(this::doubt);
        ways.made().forEach(choice -> choice.missing().get().forEach(this::doubt));
        return false;
      }
    } while (ways.next());
    return held > 0;
  }

  public long number(BoundExpression expression) {
    int before = doubtCount;
    long value = expression.node.value(this);
    while (doubtCount != before && chooseAmongDoubts(before)) {
      value = expression.node.value(this);
    }
    return value;
  }

  public String text(BoundExpression expression) {
    int before = doubtCount;
    String text = expression.node.text(this);
    while (doubtCount != before && chooseAmongDoubts(before)) {
      text = expression.node.text(this);
    }
    return text;
  }

  public boolean is(BoundFact fact) {
    return number(fact) != 0;
  }

  public long number(BoundFact fact) {
    if (fact.known != null) {
      return fact.known.number();
    }
    choose(fact);
    return fact.value(this);
  }

  public String text(BoundFact fact) {
    choose(fact);
    return fact.text(this);
  }

  /** Says that the result being worked out rests on a fact that is not known. */
  public void doubt(BoundFact fact) {
    addDoubt(fact);
  }

  /**
   * Says that the result being worked out rests on something that is not known and has no fact's
   * name.
   */
  public void doubt(Verdict.Missing missing) {
    addDoubt(missing);
  }

  int cpu() {
    return cpu;
  }

  OpenEvent subject() {
    return Objects.requireNonNull(subject);
  }

  void begin(OpenEvent event) {
    subject = event;
    viewed = event;
  }

  /** Takes the earlier requests whose verdict is unknown as all refused, or as all open. */
  void chooseEarlier() {
    if (neighbours.atMost().size() > earlier.size()
        && choices().choose(SessionView.class, 2, SessionView::missing) == 1) {
      earlier = neighbours.atMost();
    }
  }

  /** Makes the group so far a neighbour, for an event that asks to stand alone. */
  void leaveGroup() {
    earlier = Stream.concat(earlier.stream(), group.stream()).toList();
    group.clear();
  }

  /** Turns expressions to another event, and returns the one that they looked at before. */
  OpenEvent lookAt(OpenEvent event) {
    OpenEvent before = event();
    viewed = event;
    return before;
  }

  @Nullable FindingCollector explanation() {
    return explanation;
  }

  /** Returns the rule that last refused, or null if a driver declined. */
  @Nullable BoundRule refusal() {
    return refusal;
  }

  void setRefusal(@Nullable BoundRule rule) {
    refusal = rule;
  }

  boolean isCertainOnly() {
    return certainOnly;
  }

  /** While set, unknown facts have no chosen value, so that only what is certain is reported. */
  void setCertainOnly(boolean only) {
    certainOnly = only;
  }

  @Nullable Choices choicesMade() {
    return choices;
  }

  int chosen(BoundFact fact) {
    return choices == null || certainOnly ? -1 : choices.of(fact);
  }

  int doubtCount() {
    return doubtCount;
  }

  /** Takes back the doubts left since there were so many, and returns whether there were any. */
  boolean dropDoubtsFrom(int count) {
    boolean any = doubtCount > count;
    doubtCount = count;
    return any;
  }

  List<Verdict.Missing> missingFrom(int count) {
    return missing(doubtsFrom(count));
  }

  private List<Object> doubtsFrom(int count) {
    return doubts == null ? List.of() : List.copyOf(doubts.subList(count, doubtCount));
  }

  private static List<Verdict.Missing> missing(List<Object> reasons) {
    return reasons.stream()
        .map(reason -> reason instanceof BoundFact fact ? fact.missing() : (Verdict.Missing) reason)
        .toList();
  }

  private void addDoubt(Object reason) {
    if (doubts == null) {
      doubts = new ArrayList<>();
    }
    doubts.subList(doubtCount, doubts.size()).clear();
    doubts.add(reason);
    doubtCount++;
  }

  private boolean chooseAmongDoubts(int from) {
    for (Object reason : doubtsFrom(from)) {
      if (reason instanceof BoundFact fact && choose(fact)) {
        dropDoubtsFrom(from);
        return true;
      }
    }
    return false;
  }

  /** Gives an unknown fact a value for this run, and returns whether it was still without one. */
  private boolean choose(BoundFact fact) {
    if (fact.fact().isKnown() || certainOnly || fact.candidates() == 0 || chosen(fact) >= 0) {
      return false;
    }
    choices().choose(fact, fact.candidates(), () -> List.of(fact.missing()));
    return true;
  }

  private Choices choices() {
    if (choices == null) {
      choices = new Choices(List.of());
    }
    return choices;
  }
}
