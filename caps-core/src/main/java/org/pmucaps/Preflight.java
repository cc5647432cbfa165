package org.pmucaps;

import java.nio.file.Path;
import java.util.List;
import org.pmucaps.answers.CommandChecker;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.input.InputForm;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.Targets;
import org.pmucaps.input.requests.BadRequest;
import org.pmucaps.input.requests.RequestReader;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.EventKind;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Plan;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.SyntaxException;
import org.pmucaps.model.Verdict;
import org.pmucaps.plan.Planner;
import org.pmucaps.text.TextInput;
import org.pmucaps.tools.listing.EventListing;

/**
 * Says what one machine's kernel would answer to {@code perf_event_open}, without asking it. Make
 * one for a machine and keep it: it is immutable and safe to share between threads. It prints
 * nothing, starts no thread and loads no native code.
 *
 * <pre>{@code
 * Preflight preflight = Preflight.of(Machine.live());
 * Verdict verdict = preflight.check("cycles:u");
 * System.out.println(verdict.accepted() ? "opens" : verdict.findings());
 * }</pre>
 *
 * <p>A tool that has its own struct passes the bytes. A fix is whole requests: it may change the
 * {@code pid} and {@code cpu} too, or split a group.
 *
 * <pre>{@code
 * Verdict verdict = preflight.check(Attr.fromBytes(struct, ByteOrder.nativeOrder()));
 * for (Request request : verdict.fixes().get(0).requests()) {
 *   open(request.attrs(), request.pid(), request.cpu(), request.flags());
 * }
 * }</pre>
 */
public final class Preflight {
  private final Checker checker;
  private final EventEncoder encoder;

  private final Capabilities capabilities;

  private Preflight(Checker checker) {
    this(checker, new EventEncoder(checker.machine()));
  }

  Preflight(Checker checker, EventEncoder encoder) {
    this.checker = checker;
    this.encoder = encoder;
    this.capabilities = new Capabilities(checker);
  }

  /**
   * Returns the preflight for a machine, with the bundled rules.
   *
   * @throws InputException if the machine assumes a fact that they lack, or a value that it cannot
   *     have
   */
  public static Preflight of(Machine machine) {
    return of(machine, Rules.bundled());
  }

  /**
   * Returns the preflight for a machine, which may assume facts of these rules.
   *
   * @throws InputException if a rule or an assumption has a fault
   */
  public static Preflight of(Machine machine, Rules rules) {
    return new Preflight(Checkers.of(machine.snapshot(), rules.book()));
  }

  /**
   * Returns a preflight that also has the rule files of a folder.
   *
   * @throws InputException if a file cannot be read or has a fault
   */
  public Preflight withRules(Path folder) {
    return of(machine(), rules().with(folder));
  }

  /**
   * Returns a preflight for this machine once a fact has a value. The fact may be of one's own
   * rules.
   *
   * @throws InputException if there is no such fact, or it cannot have the value
   */
  public Preflight assuming(String fact, String value) {
    return new Preflight(checker.on(machine().assuming(fact, value).snapshot()));
  }

  /** Returns its machine. */
  public Machine machine() {
    return new Machine(checker.machine());
  }

  /** Returns its rules. */
  public Rules rules() {
    return new Rules(checker.book());
  }

  /** Returns the machine's PMUs, facts and hazards. */
  public Capabilities capabilities() {
    return capabilities;
  }

  /**
   * Lists the machine's events, with how each opens for a setup's caller and paranoid level.
   *
   * @param pattern a {@link EventKind}, a part of a name, or a whole one with wildcards; empty for
   *     all
   */
  public Listing list(String pattern, Setup setup) {
    Targets who = setup.callerOnly("a listing");
    return new Listing(EventListing.of(checker, encoder, pattern, who.caller(), who.paranoid()));
  }

  /**
   * Returns the requests that events in perf's syntax stand for here. Each is on the caller's own
   * task, but that of a PMU with a {@code cpumask} is CPU-wide on those CPUs.
   *
   * @throws InputException if the syntax is wrong, as a {@link SyntaxException}. An event that the
   *     machine lacks is no error: it has a {@link Event#problem}, and no attr.
   */
  public Session encode(String events) {
    return Targets.DEFAULT.session(encoder, List.of(TextInput.straighten(events)));
  }

  /**
   * Returns the shortest string in perf's syntax for an attr, as far as a string can carry its
   * fields.
   */
  public String decode(Attr attr) {
    return new EventDecoder(encoder).decode(attr).text();
  }

  /**
   * Checks events in perf's syntax. Where they are several requests, as a list is, or {@code
   * cycles} on a machine with two kinds of core, this is the worst of their verdicts. It has the
   * others' findings too, each starting with its event's name and with 0 as its index, and each fix
   * has all the requests. {@link #check(Session)} gives a verdict for each.
   *
   * @throws InputException if the syntax is wrong
   */
  public Verdict check(String events) {
    return Prediction.worstOf(checker.check(encode(events)));
  }

  /**
   * Checks whatever a user has given.
   *
   * @throws InputException if it cannot be understood
   */
  public Answer check(Question question) {
    return new Answer(this, question);
  }

  /**
   * Checks a request in JSON, as a session of its own. The setup gives the options, and the caller
   * and the paranoid level where the request has none.
   *
   * @throws InputException if it cannot be read; {@link Report#print(InputException)} has its line
   *     and id
   */
  public Verdict check(Batch.Item item, Setup setup) {
    Request request =
        setup.callerOnly("a request in JSON").complete(RequestReader.read(item.piece, encoder));
    try {
      return setup.options().isPlain()
          ? checker.checkAndExplain(request)
          : checker.check(new Session(List.of(request), setup.options())).get(0);
    } catch (InputException e) {
      throw new BadRequest(item.line(), request.id(), String.valueOf(e.getMessage()));
    }
  }

  /** Checks a group of attrs on the caller's own task. */
  public Verdict check(Attr... group) {
    return check(Request.of(group));
  }

  /** Checks one request. */
  public Verdict check(Request request) {
    return checker.check(request);
  }

  /** Checks requests that are open at the same time, and returns a verdict for each. */
  public List<Verdict> check(Session session) {
    return List.copyOf(checker.check(session));
  }

  /**
   * Plans how to count events in perf's syntax.
   *
   * @throws InputException if the syntax is wrong
   */
  public Plan plan(String events) {
    return plan(encode(events));
  }

  /** Plans how to count a session's events. The events of one request stay together. */
  public Plan plan(Session session) {
    return Planner.plan(checker, session);
  }

  /** Plans how to count the events of an answer. Metrics share the events that they can. */
  public Plan plan(Answer answer) {
    return answer.question().form() == InputForm.METRICS
        ? Planner.planSharing(checker, answer.session())
        : plan(answer.session());
  }

  @Override
  public String toString() {
    return machine() + "; " + rules();
  }

  Checker checker() {
    return checker;
  }

  CommandChecker commands() {
    return new CommandChecker(checker, encoder);
  }

  EventEncoder encoder() {
    return encoder;
  }
}
