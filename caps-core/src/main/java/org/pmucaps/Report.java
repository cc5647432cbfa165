package org.pmucaps;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.answers.Invocation;
import org.pmucaps.answers.LikelyCauses;
import org.pmucaps.answers.Summary;
import org.pmucaps.engine.Prediction;
import org.pmucaps.fixes.CommandFix;
import org.pmucaps.input.InputForm;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.input.perfcmd.PerfMessage;
import org.pmucaps.input.perfcmd.Terminal;
import org.pmucaps.model.Event;
import org.pmucaps.model.Finding;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Plan;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.SyntaxException;
import org.pmucaps.model.Verdict;
import org.pmucaps.report.AnswerJson;
import org.pmucaps.report.AttrCode;
import org.pmucaps.report.AttrReport;
import org.pmucaps.report.ComparisonJson;
import org.pmucaps.report.DifferenceText;
import org.pmucaps.report.JsonWriter;
import org.pmucaps.report.ListingJson;
import org.pmucaps.report.ListingText;
import org.pmucaps.report.MessageJson;
import org.pmucaps.report.MessageText;
import org.pmucaps.report.OverviewJson;
import org.pmucaps.report.OverviewText;
import org.pmucaps.report.PlanJson;
import org.pmucaps.report.PlanText;
import org.pmucaps.report.PmuText;
import org.pmucaps.report.Printer;
import org.pmucaps.report.RuleReport;
import org.pmucaps.report.StatLine;
import org.pmucaps.report.SummaryDetail;
import org.pmucaps.report.SummaryJson;
import org.pmucaps.report.SummaryText;
import org.pmucaps.report.VerdictText;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.text.LazyList;
import org.pmucaps.tools.compare.Difference;
import org.pmucaps.tools.compare.MachineAnswers;
import org.pmucaps.tools.overview.Overview;
import org.pmucaps.tools.overview.PmuKind;

/**
 * Writes what the commands print, as text for people or as JSON with one object a line. Users' text
 * stays text: control characters are spelled out. A failure to write is an {@link
 * UncheckedIOException}.
 *
 * <pre>{@code
 * Report.text(System.err).print(preflight, verdict);
 * }</pre>
 */
public final class Report {
  private final Printer out;
  private final boolean json;
  private final boolean fixes;
  private final boolean effects;
  private final boolean detail;

  private Report(Printer out, boolean json, boolean fixes, boolean effects, boolean detail) {
    this.out = out;
    this.json = json;
    this.fixes = fixes;
    this.effects = effects;
    this.detail = detail;
  }

  /** Returns a report in plain text. */
  public static Report text(Appendable out) {
    return new Report(
        new Printer(Objects.requireNonNull(out, "out"), false), false, true, false, false);
  }

  /** Returns a report in JSON. */
  public static Report json(Appendable out) {
    return new Report(text(out).out, true, true, false, false);
  }

  /** Returns a copy whose text has a terminal's colours, or has none. */
  public Report withColour(boolean wanted) {
    return new Report(new Printer(out.out(), wanted), json, fixes, effects, detail);
  }

  /** Returns a copy that looks for a verdict's fixes, as is the default, or does not. */
  public Report withFixes(boolean wanted) {
    return new Report(out, json, wanted, effects, detail);
  }

  /** Returns a copy whose JSON has a verdict's effects, as text always does, or has none. */
  public Report withEffects(boolean wanted) {
    return new Report(out, json, fixes, wanted, detail);
  }

  /**
   * Returns a copy whose text has every request of an answer in full, or each cause once. In JSON,
   * detail adds the text's sentences to a summary, a plan, an explanation and a difference.
   */
  public Report withDetail(boolean wanted) {
    return new Report(out, json, fixes, effects, wanted);
  }

  /**
   * Prints an answer as {@code check} does: in JSON an object for each request, and in text its
   * notes too.
   */
  public void print(Answer answer) {
    Preflight preflight = answer.preflight();
    boolean isCommand = answer.invocation() != null;
    if (json || (!isCommand && (detail || answer.verdicts().size() == 1))) {
      print(preflight, answer.verdicts(), answer.notes());
    } else {
      printSummary(answer);
    }
  }

  /** Prints one verdict for a whole answer, with each cause and each fix once. */
  public void printSummary(Answer answer) {
    Summary summary = answer.summary();
    Invocation command = answer.invocation();
    Preflight preflight = answer.preflight();
    if (json) {
      List<CommandFix> offered = fixes ? answer.wholeFixes() : null;
      out.json(
          detail
              ? new SummaryDetail(
                      answer.reading(), summary, preflight.commands(), preflight.encoder())
                  .write(answer.notes(), offered)
              : SummaryJson.of(summary, command, answer.notes(), offered));
      return;
    }
    List<Request> requests = answer.verdicts().stream().map(Verdict::request).toList();
    SummaryText text = new SummaryText(preflight.checker().book(), preflight.encoder(), out);
    text.headline(summary, requests, command);
    if (detail) {
      out.line();
      withFixes(false).print(preflight, answer.verdicts(), answer.notes());
    } else {
      text.causes(summary, answer.input().notes(), command == null);
    }
    text.fixes(fixes ? answer.wholeFixes() : List.of(), requests);
  }

  /** Prints a verdict that a preflight gave. */
  public void print(Preflight preflight, Verdict verdict) {
    List<Verdict> each =
        !json && verdict instanceof Prediction whole
            ? List.copyOf(whole.ofEachRequest())
            : List.of(verdict);
    if (detail || each.size() == 1) {
      print(preflight, each, List.of());
      return;
    }
    new SummaryText(preflight.checker().book(), preflight.encoder(), out)
        .print(each, fixes ? CommandFix.of(verdict) : List.of());
  }

  private void print(Preflight preflight, List<Verdict> verdicts, List<String> notes) {
    if (!json) {
      new VerdictText(preflight.checker().book(), preflight.encoder(), fixes, detail, out)
          .print(verdicts, notes);
      return;
    }
    for (Verdict verdict : verdicts) {
      JsonWriter line = new JsonWriter();
      new AnswerJson(fixes, effects).write(line, verdict);
      out.json(line);
    }
  }

  /** Prints the plan that a preflight gave for a session. */
  public void print(Preflight preflight, Session asked, Plan plan) {
    print(preflight, asked, plan, null);
  }

  /** Prints the plan for an answer. The lines for a perf command keep its workload and options. */
  public void print(Answer answer, Plan plan) {
    print(answer.preflight(), answer.session(), plan, answer.invocation());
  }

  private void print(Preflight preflight, Session asked, Plan plan, @Nullable Invocation command) {
    StatLine lines =
        new StatLine(
            preflight.commands(), new EventDecoder(preflight.encoder()), asked.options(), command);
    if (json) {
      out.json(PlanJson.of(plan, lines, detail));
    } else {
      new PlanText(preflight.checker().book(), preflight.encoder(), lines, out).print(plan, asked);
    }
  }

  /** Prints a machine on one screen, as {@code show} does. */
  public void print(Capabilities machine) {
    if (json) {
      out.json(OverviewJson.of(Overview.of(machine.checker()), machine.checker()));
    } else {
      new OverviewText(Overview.of(machine.checker()), out).print();
    }
  }

  /** Prints how a second machine differs from a first, as {@code diff} does with no requests. */
  public void printDifference(Preflight first, Preflight second) {
    Difference difference =
        Difference.of(first.checker(), MachineAnswers.NONE, second.checker(), MachineAnswers.NONE);
    RuleBook book = second.checker().book();
    if (!json) {
      new DifferenceText(difference, book, out).print("", "", difference.changes());
    } else if (detail) {
      out.json(ComparisonJson.inDetail(difference, book));
    } else {
      out.json(ComparisonJson.of(difference, difference.changes()));
    }
  }

  /** Prints the events of a listing. */
  public void print(Listing events) {
    if (json) {
      events.listing.rows().forEach(row -> out.json(ListingJson.of(row)));
    } else if (!events.listing.rows().isEmpty()) {
      ListingText.print(events.listing, out);
    }
  }

  /** Prints an error; in text, one of syntax has its place marked. */
  public void print(InputException error) {
    if (json) {
      out.json(AnswerJson.of(error));
    } else if (error instanceof SyntaxException syntax) {
      out.error(
          "column " + syntax.column() + ": " + syntax.reason(),
          syntax.text(),
          syntax.start(),
          syntax.end());
    } else {
      out.message(Finding.Severity.ERROR, String.valueOf(error.getMessage()));
    }
  }

  /** Prints an error for each event of a session that has no attr. */
  public void printProblems(Session session) {
    for (Event event :
        session.requests().stream().flatMap(request -> request.events().stream()).toList()) {
      Event.Problem problem = event.problem();
      Event.Source source = event.source();
      if (problem != null && source != null && !json) {
        out.error(problem.message(), source.text(), problem.start(), problem.end());
      } else if (problem != null) {
        print(new InputException(problem.message()));
      }
    }
  }

  /** Prints every fact with its evidence. In JSON they are part of the whole machine. */
  public void printFacts(Capabilities machine) {
    if (json) {
      print(machine);
    } else {
      new OverviewText(Overview.of(machine.checker()), out).printFacts();
    }
  }

  /**
   * Prints in full the PMUs with a name, an alias or a stem, or that match a pattern.
   *
   * @throws InputException if there is none
   */
  public void printPmus(Capabilities machine, String name) {
    List<PmuKind> kinds = Overview.named(machine.checker(), name);
    if (json) {
      kinds.forEach(
          kind ->
              kind.pmus().forEach(pmu -> out.json(OverviewJson.of(pmu, kind, machine.checker()))));
    } else {
      PmuText.print(out, kinds);
    }
  }

  /**
   * Prints the attrs that events in perf's syntax stand for, as {@code encode} does. In JSON, which
   * has one form, a fault is part of the answer.
   *
   * @throws InputException in text, if the syntax is wrong or an event has no attr
   */
  public void printEncoded(Preflight preflight, Form form, String... events) {
    AttrReport report = new AttrReport(preflight.encoder(), out);
    if (json) {
      Stream.of(events).forEach(report::encodingAsJson);
      return;
    }
    List<Request> requests = Question.events(events).readFor(preflight).session().requests();
    switch (form) {
      case FIELDS -> report.fields(requests);
      case C -> AttrCode.print(out, requests.stream().map(Request::events).toList());
      case PERF -> report.eventString(requests);
    }
  }

  /**
   * Prints an event string for each attr of an answer's session, as {@code decode} does.
   *
   * @throws InputException if an event that was given as a string has no attr
   */
  public void printDecoded(Answer answer) {
    AttrReport report = new AttrReport(answer.preflight().encoder(), out);
    List<Request> requests = answer.session().requests();
    // As given, a pasted attr has no problem, even if this machine lacks its PMU.
    answer.input().events().forEach(Event::attr);
    if (json) {
      boolean alwaysStated = answer.question().form() == InputForm.REQUESTS;
      report.decodingAsJson(
          requests,
          answer.input().events(),
          alwaysStated ? requests.get(0) : answer.input().firstStated());
    } else {
      report.decoding(requests);
    }
  }

  /**
   * Explains the rule with an id, or lists the rules of an errno, of one of perf's messages or of
   * the start of an id.
   *
   * @throws InputException if the subject is none of these
   */
  public void explain(Rules rules, String subject) {
    RuleReport report = new RuleReport(null, detail, out);
    PerfMessage message = Terminal.in(subject).map(Terminal::failure).orElse(null);
    if (message == null) {
      report.explain(rules.book(), subject, json, errno -> {});
    } else {
      report.explain(rules.book(), message, json);
    }
  }

  /**
   * Does the same, with only the rules that can fire on a machine and the likely ones first. In
   * text, an event that a message names is checked. In JSON with detail, a message or an errno gets
   * one object, with its meaning and its likely causes.
   */
  public void explain(Preflight preflight, String subject) {
    Terminal terminal = Terminal.in(subject).orElse(Terminal.EMPTY);
    PerfMessage message = terminal.failure();
    if (json && detail) {
      MessageJson meaning = new MessageJson(new LikelyCauses(preflight.commands()));
      Optional<JsonWriter> object =
          message != null
              ? Optional.of(meaning.of(message, terminal))
              : RuleReport.errnoOf(preflight.checker().book(), subject).map(meaning::of);
      if (object.isPresent()) {
        out.json(object.get());
        return;
      }
    }
    // It binds every rule, which a subject that is none does not need.
    List<String> applicable =
        LazyList.of(() -> preflight.checker().applicable().stream().map(RuleSpec::id).toList());
    RuleReport report = new RuleReport(applicable, detail, out);
    MessageText text = new MessageText(preflight.commands(), preflight.encoder(), out);
    if (message == null) {
      report.explain(
          preflight.checker().book(), subject, json, errno -> text.printLikely(errno, null));
    } else if (json) {
      report.explain(preflight.checker().book(), message, true);
    } else {
      text.print(message, terminal, report);
    }
  }

  @Override
  public String toString() {
    return json ? "a report in JSON" : "a report in text";
  }

  /** The forms in which text shows an attr. */
  public enum Form {
    /** Its fields, with flags and masks by name. */
    FIELDS,
    /** A definition that compiles as it stands. */
    C,
    /** The shortest event string, quoted for a shell. */
    PERF
  }
}
