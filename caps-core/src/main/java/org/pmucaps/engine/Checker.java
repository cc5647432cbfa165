package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.Choices;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.BoundPmu;
import org.pmucaps.engine.syscall.BpfCounters;
import org.pmucaps.engine.syscall.CpuClass;
import org.pmucaps.engine.syscall.HarmCheck;
import org.pmucaps.engine.syscall.OpenSequence;
import org.pmucaps.engine.syscall.Pmus;
import org.pmucaps.engine.syscall.RunResult;
import org.pmucaps.engine.syscall.SessionView;
import org.pmucaps.engine.terms.Vocabulary;
import org.pmucaps.facts.Absences;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.RuleSpec;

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
  private final @Nullable Integer paranoid;

  /** Made when first needed. Threads may race to make it: each makes an equal one. */
  private volatile @Nullable OpenSequence sequence;

  /**
   * Binds rules to a machine, and refuses an assumption that names no fact or has the wrong type.
   */
  public Checker(MachineSnapshot machine, Vocabulary vocabulary, Fixer fixer) {
    this.machine = machine.with(vocabulary.book());
    this.vocabulary = vocabulary;
    this.fixer = fixer;
    machine
        .assumptions()
        .forEach((subject, value) -> vocabulary.checkAssumption(machine, subject, value));
    this.whole = new Binding(this.machine, vocabulary);
    this.pmus = new Pmus(whole);
    FactValue level = fact("sysctl.perf_event_paranoid");
    this.paranoid = level.isKnown() ? Integer.valueOf((int) level.number()) : null;
  }

  public MachineSnapshot machine() {
    return machine;
  }

  public RuleBook book() {
    return vocabulary.book();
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
  public Prediction check(Request request) {
    return check(request, SessionView.NONE);
  }

  /** Does what {@link #check(Request)} does, sooner if the findings are going to be asked for. */
  public Prediction checkAndExplain(Request request) {
    boolean plain = request.cpus().isEmpty() && !BpfCounters.areUsed(request, Session.Options.NONE);
    return plain && request.isEncoded()
        ? Prediction.explained(new Attempt(this, request, request.cpu(), SessionView.NONE))
        : check(request);
  }

  /** Checks requests that are open together; each meets those before it that are accepted. */
  public List<Prediction> check(Session session) {
    SessionState state = new SessionState(this, session.options());
    return session.requests().stream().map(state::add).toList();
  }

  /** Checks a request in the place of another of a session. */
  public Prediction check(Request asked, SessionView session) {
    Request request =
        BpfCounters.areUsed(asked, session.options()) ? BpfCounters.opens(asked, machine) : asked;
    return request.cpus().isEmpty() || !request.isEncoded()
        ? Prediction.of(new Attempt(this, request, request.cpu(), session), null)
        : worstOfCpus(request, session);
  }

  /** Runs a request on the first CPU of each class, up to a refusal. */
  private Prediction worstOfCpus(Request request, SessionView session) {
    List<CpuClass> tried = new ArrayList<>();
    Prediction worst = onCpu(request, request.cpu(), session, tried);
    for (int i = 1; i < request.cpus().size() && worst.outcome() != Verdict.Outcome.REFUSED; i++) {
      int cpu = request.cpus().get(i);
      boolean known = false;
      for (int j = 0; j < tried.size() && !known; j++) {
        known = tried.get(j).contains(cpu);
      }
      if (!known) {
        Prediction next = onCpu(request, cpu, session, tried);
        worst = next.badness() > worst.badness() ? next : worst;
      }
    }
    return worst;
  }

  private Prediction onCpu(Request request, int cpu, SessionView session, List<CpuClass> tried) {
    CpuClass alike = new CpuClass(cpu);
    Prediction verdict = Prediction.of(new Attempt(this, request, cpu, session), alike);
    if (!alike.isLone()) {
      tried.add(alike);
    }
    return verdict;
  }

  /** Runs a request in each way that the unknown facts may be; in none if there are too many. */
  public List<RunResult> everyRun(Request request, int most) {
    Attempt attempt = new Attempt(this, request, request.cpu(), SessionView.NONE);
    Choices choices = new Choices();
    List<RunResult> runs = new ArrayList<>();
    do {
      runs.add(attempt.decide(choices, null));
    } while (runs.size() <= most && choices.next());
    return runs.size() <= most ? runs : List.of();
  }

  /** Returns a check for harmful requests, for one session that a real kernel is to open. */
  public HarmCheck harms(Session.Options options) {
    return new HarmCheck(sequence(), pmus, machine.caller(), options);
  }

  /** Returns a fact or a kernel behaviour, named as in an assumption: NAME@PMU is one PMU's. */
  public FactValue fact(String name) {
    if (vocabulary.isPerPmu(name)) {
      throw new InputException("each PMU has its own " + name + ": write " + name + "@PMU");
    }
    String[] factAndPmu = name.split("@", 2);
    return (factAndPmu.length == 1 ? whole : pmus.of(machine.requirePmu(factAndPmu[1])).binding())
        .fact(factAndPmu[0])
        .fact();
  }

  /**
   * Returns the values that may be assumed for something missing; none if they cannot be listed.
   */
  public List<Object> valuesOf(String missing) {
    try {
      FactValue fact = fact(missing);
      return fact.isKnown() ? List.of() : fact.values();
    } catch (InputException notAFact) {
      return List.of();
    }
  }

  /**
   * Returns the values that may be assumed for something that requests miss: an empty list if they
   * cannot be listed, and nothing if it is no fact. A PMU's own fact is that of the first PMU of
   * theirs, or of a core, that does not know it.
   */
  public Optional<List<Object>> assumable(String missing, Request request) {
    try {
      List<String> names =
          vocabulary.isPerPmu(missing) ? onEachPmu(missing, request) : List.of(missing);
      for (String name : names) {
        FactValue fact = fact(name);
        if (!fact.isKnown()) {
          return Optional.of(fact.values());
        }
      }
      return Optional.of(List.of());
    } catch (InputException notAFact) {
      return Optional.empty();
    }
  }

  private List<String> onEachPmu(String fact, Request request) {
    List<SysfsPmu> likely = new ArrayList<>();
    for (Event event : request.events()) {
      String named = event.pmu();
      (named != null ? machine.pmu(named) : machine.pmuOfType(event.partialAttr().get(Field.TYPE)))
          .filter(pmu -> event.problem() == null)
          .ifPresent(likely::add);
    }
    likely.addAll(machine.corePmus());
    return likely.stream().map(pmu -> fact + "@" + pmu.name()).distinct().toList();
  }

  /** Returns the facts about the machine as a whole that have been asked for so far, by name. */
  public Map<String, FactValue> consulted() {
    return whole.consulted();
  }

  public BoundPmu bound(SysfsPmu pmu) {
    return pmus.of(pmu);
  }

  public PmuDescription describe(SysfsPmu pmu) {
    return PmuDescription.of(pmus.of(pmu));
  }

  /** Returns what is certain to be worth knowing of this machine, whatever is asked of it. */
  public List<Finding> hazards() {
    return new MachineSurvey(this, whole).hazards();
  }

  /** Returns why there is no PMU or event of a name, if it is one that the rules know. */
  public Optional<Finding> whyMissing(String name) {
    // As a fact, the name is folded into the rules, which then quote only what bears on it.
    Checker asking = assuming(Map.of(Absences.WANTED, name));
    return new MachineSurvey(asking, asking.whole).causeOfAbsence();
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
    OpenSequence made = sequence;
    if (made == null) {
      made = new OpenSequence(whole, pmus);
      sequence = made;
    }
    return made;
  }

  List<CheckedFix> fixes(List<Prediction> verdicts) {
    return fixer.fixes(this, verdicts);
  }

  /** Finds alternatives to one request, or to all of a session, by checking again. */
  public interface Fixer {
    List<CheckedFix> fixes(Checker checker, List<Prediction> verdicts);
  }
}
