package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Event;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Fix;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.DriverSpec;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.SafeText;

/**
 * Rules bound to one machine. Checking is a pure function, and one checker serves any number of
 * threads.
 */
public final class Checker {
  private static final int MOST_VARIANTS = 16;

  private final Map<Map<String, String>, Checker> variants = new ConcurrentHashMap<>();
  private final MachineSnapshot machine;
  private final Vocabulary vocabulary;
  private final Fixer fixer;
  private final Binding whole;
  private final Pmus pmus;
  private final OpenSequence sequence;
  private final @Nullable Integer paranoid;

  /**
   * Binds rules to a machine, and refuses an assumption that names no fact or has the wrong type.
   */
  public Checker(MachineSnapshot machine, Vocabulary vocabulary, Fixer fixer) {
    this.machine = machine;
    this.vocabulary = vocabulary;
    this.fixer = fixer;
    for (Map.Entry<String, String> assumption : machine.assumptions().entrySet()) {
      checkAssumption(assumption.getKey(), assumption.getValue());
    }
    this.whole = new Binding(machine, vocabulary);
    this.pmus = new Pmus(whole);
    this.sequence = new OpenSequence(whole, pmus);
    FactValue level = fact("sysctl.perf_event_paranoid");
    this.paranoid = level.isKnown() ? Integer.valueOf((int) level.number()) : null;
  }

  public MachineSnapshot machine() {
    return machine;
  }

  public RuleBook book() {
    return vocabulary.book();
  }

  public Vocabulary vocabulary() {
    return vocabulary;
  }

  /** Returns a checker with the same rules for another machine. */
  public Checker on(MachineSnapshot other) {
    return new Checker(other, vocabulary, fixer);
  }

  /** Returns a checker for this machine once some of its facts have changed. */
  public Checker assuming(Map<String, String> facts) {
    if (variants.size() > MOST_VARIANTS) {
      variants.clear();
    }
    return variants.computeIfAbsent(
        Map.copyOf(facts),
        key -> {
          MachineSnapshot changed = machine;
          for (Map.Entry<String, String> fact : key.entrySet()) {
            changed = changed.assuming(fact.getKey(), fact.getValue());
          }
          return on(changed);
        });
  }

  /** Checks a request that is a session of its own. */
  public Verdict check(Request request) {
    return check(request, SessionView.NONE);
  }

  /** Does what {@link #check(Request)} does, sooner if the findings are going to be asked for. */
  public Verdict checkAndExplain(Request request) {
    boolean plain = request.cpus().isEmpty() && !BpfCounters.areUsed(request, Session.Options.NONE);
    for (Event event : request.events()) {
      plain &= event.problem() == null;
    }
    return plain ? Prediction.explained(this, request) : check(request);
  }

  /** Checks requests that are open together; each meets those before it that are accepted. */
  public List<Verdict> check(Session session) {
    List<Verdict> verdicts = new ArrayList<>();
    SessionState run = new SessionState(this, session.options());
    for (Request request : session.requests()) {
      verdicts.add(run.add(request));
    }
    return Collections.unmodifiableList(verdicts);
  }

  /** Checks a request in the place of another of a session. */
  public Verdict check(Request asked, SessionView neighbours) {
    Request request =
        BpfCounters.areUsed(asked, neighbours.options())
            ? BpfCounters.opens(asked, machine)
            : asked;
    List<Event> events = request.events();
    for (int i = 0; i < events.size(); i++) {
      if (events.get(i).problem() != null) {
        return new Unencodable(this, request);
      }
    }
    Prediction worst = new Prediction(this, request, request.cpu(), neighbours);
    for (int i = 1; i < request.cpus().size() && worst.outcome() != Verdict.Outcome.REFUSED; i++) {
      Prediction next = new Prediction(this, request, request.cpus().get(i), neighbours);
      worst = badness(next) > badness(worst) ? next : worst;
    }
    return worst;
  }

  /** Returns a screen for the requests of one session that are to be put to a real kernel. */
  public HarmCheck harms(Session.Options options) {
    return new HarmCheck(this, pmus, options);
  }

  /** Returns a fact about the machine as a whole, or a kernel behaviour. */
  public FactValue fact(String name) {
    return whole.fact(name).fact();
  }

  /** Returns the facts about the machine as a whole that have been asked for so far, by name. */
  public Map<String, FactValue> consulted() {
    return whole.consulted();
  }

  public BoundPmu bound(SysfsPmu pmu) {
    return pmus.of(pmu);
  }

  public PmuDescription traits(SysfsPmu pmu) {
    BoundPmu bound = pmus.of(pmu);
    DriverSpec driver = bound.binding().spec();
    Map<String, FactValue> facts = new LinkedHashMap<>();
    for (String name : driver.shows()) {
      facts.put(name, bound.binding().fact(name).fact());
    }
    return new PmuDescription(
        driver.name(),
        driver.about(),
        facts,
        bound.fixedFields(),
        new TreeMap<>(bound.driver().formatNotes()));
  }

  /** Returns what is certain to be worth knowing of this machine, whatever is asked of it. */
  public List<Finding> hazards() {
    return new MachineSurvey(this, whole).hazards();
  }

  /** Returns the rules that can fire on this machine, in the order of the files. */
  public List<RuleSpec> applicable() {
    return new MachineSurvey(this, whole).applicable();
  }

  /** Returns the request with the machine's caller and paranoid level where it names none. */
  public Request spelledOut(Request request) {
    Request called = request.caller() == null ? request.by(machine.caller()) : request;
    return request.paranoid() == null ? called.atParanoid(paranoid) : called;
  }

  OpenSequence sequence() {
    return sequence;
  }

  Fixer fixer() {
    return fixer;
  }

  Caller callerOf(Request request) {
    Caller caller = request.caller();
    return caller == null ? machine.caller() : caller;
  }

  /** Orders verdicts: accepted, never runs, unknown, refused. */
  public static int badness(Verdict verdict) {
    return verdict.outcome() == Verdict.Outcome.REFUSED
        ? 3
        : !verdict.accepted() ? 2 : verdict.neverRuns() ? 1 : 0;
  }

  private void checkAssumption(String subject, String value) {
    String name = subject.split("[@(]", -1)[0];
    Term term = vocabulary.find(name);
    if (term == null || !term.isFact() || term.takesText() != subject.contains("(")) {
      List<String> facts =
          vocabulary.names().stream()
              .map(vocabulary::find)
              .filter(known -> known != null && known.isFact())
              .map(Term::name)
              .toList();
      throw new InputException(
          "no fact is called " + SafeText.quoted(subject) + NearNames.hint(name, facts));
    }
    String pmu = subject.substring(subject.indexOf('@') + 1);
    if (subject.contains("@") && machine.pmu(pmu).isEmpty()) {
      throw new InputException(
          "this machine has no PMU "
              + SafeText.quoted(pmu)
              + NearNames.hint(pmu, machine.pmus().keySet()));
    }
    term.type().parse(name, value);
  }

  /** Finds alternatives to a request, by checking again. */
  public interface Fixer {
    List<Fix> fixes(Checker checker, Verdict verdict);
  }
}
