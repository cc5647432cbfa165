package org.pmucaps;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.Targets;
import org.pmucaps.model.Attr;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Plan;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.plan.Planner;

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
 * <p>A tool that has its own struct passes the bytes, and takes those of a fix:
 *
 * <pre>{@code
 * Verdict verdict = preflight.check(Attr.fromBytes(struct, ByteOrder.nativeOrder()));
 * for (Fix fix : verdict.fixes()) {
 *   byte[] better = fix.requests().get(0).attrs().get(0).toBytes(ByteOrder.nativeOrder());
 * }
 * }</pre>
 */
public final class Preflight {
  private final Checker checker;
  private final EventEncoder encoder;

  private Preflight(Checker checker) {
    this.checker = checker;
    this.encoder = new EventEncoder(checker.machine());
  }

  /**
   * Returns the preflight for a machine, with the bundled rules.
   *
   * @throws InputException if the machine assumes a fact that does not exist
   */
  public static Preflight of(Machine machine) {
    return new Preflight(Checkers.of(machine.machine()));
  }

  /**
   * Returns a preflight that also has the rule files of a folder.
   *
   * @throws InputException if a file cannot be read or has a fault
   */
  public Preflight withRules(Path folder) {
    return new Preflight(Checkers.of(checker.machine(), checker.book().with(folder)));
  }

  /**
   * Returns the requests that events in perf's syntax stand for here. Each is on the caller's own
   * task, but that of a PMU with a {@code cpumask} is CPU-wide on those CPUs.
   *
   * @throws InputException if the syntax is wrong; an event that the machine lacks is no error
   */
  public Session encode(String events) {
    return Targets.DEFAULT.session(encoder, List.of(events));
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
   * cycles} on a machine with two kinds of core, this is the worst of their verdicts; {@link
   * #check(Session)} gives them all.
   *
   * @throws InputException if the syntax is wrong
   */
  public Verdict check(String events) {
    return Collections.max(check(encode(events)), Comparator.comparingInt(Checker::badness));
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
    return checker.check(session);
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
}
