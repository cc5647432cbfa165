package org.pmucaps.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pmucaps.engine.Prediction;
import org.pmucaps.fixes.CommandFix;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.model.Event;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Plan;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.plan.Planner;
import org.pmucaps.rules.RuleBook;

/** A plan for people: the counters by the passes, then the two ways to run it. */
public record PlanText(RuleBook book, EventEncoder encoder, StatLine lines, Printer out) {
  private static final int PASSES_IN_A_TABLE = 4;
  private static final String NO_PASS = "No pass can hold these";

  public void print(Plan plan, Session asked) {
    if (!plan.passes().isEmpty()) {
      heading(plan);
      plan.seats().stream()
          .collect(Collectors.groupingBy(Plan.Seat::pmu, LinkedHashMap::new, Collectors.toList()))
          .forEach(this::counters);
      commands(plan);
    }
    List<Event> events =
        asked.requests().stream().flatMap(request -> request.events().stream()).toList();
    for (Finding finding : plan.findings()) {
      out.line();
      new FindingText(book, out)
          .print(finding, finding.rule().equals(Planner.COUNTERS_UNKNOWN) ? List.of() : events);
    }
    if (!plan.leftOut().isEmpty()) {
      if (!plan.passes().isEmpty() || !plan.findings().isEmpty()) {
        out.line();
      }
      out.line(Text.of(Style.ERROR, NO_PASS + ":"));
      leftOut(plan.leftOut());
    }
  }

  private void leftOut(List<Verdict> verdicts) {
    // A fix of an attr is no use to someone who has a command.
    boolean withFixes = lines.given() == null;
    if (verdicts.size() == 1) {
      new VerdictText(book, encoder, withFixes, out).print(verdicts, List.of());
      return;
    }
    List<Prediction> predictions =
        verdicts.stream().filter(Prediction.class::isInstance).map(Prediction.class::cast).toList();
    new SummaryText(book, encoder, out)
        .print(
            verdicts,
            withFixes && predictions.size() == verdicts.size()
                ? CommandFix.of(Prediction.worstOf(predictions))
                : List.of());
  }

  /** Returns the first line of a plan. */
  static Text headline(Plan plan) {
    if (plan.passes().isEmpty() && !plan.leftOut().isEmpty()) {
      return Text.of(NO_PASS + " events");
    }
    long events = plan.seats().stream().filter(seat -> !seat.added()).count();
    int passes = plan.passes().size();
    return Text.of(
            Style.STRONG,
            events
                + (events == 1 ? " event in " : " events in ")
                + passes
                + (passes == 1 ? " pass" : " passes"))
        .add(
            (plan.findings().stream()
                        .anyMatch(finding -> finding.rule().equals(Planner.COUNTERS_UNKNOWN))
                    ? " (the number of counters is unknown)"
                    : plan.fewest() ? "" : " (the search found none shorter)")
                + ", with "
                + plan.descriptors()
                + (plan.descriptors() == 1 ? " descriptor" : " descriptors")
                + " at most");
  }

  /** Returns the command that counts all the passes in one run, if they can take turns. */
  static Optional<StatLine.Line> multiplexed(Plan plan, StatLine lines) {
    boolean canShare = plan.seats().stream().allMatch(seat -> seat.pass() == 0 || seat.share() < 1);
    return plan.passes().size() > 1 && canShare
        ? Optional.of(lines.of(plan.passes().stream().flatMap(List::stream).toList()))
        : Optional.empty();
  }

  private void heading(Plan plan) {
    out.line(headline(plan));
    Request first = plan.passes().get(0).get(0);
    out.line(Labels.detail("for").add(TargetText.caller(first) + ", " + TargetText.target(first)));
    List<String> bpf = plan.seats().stream().filter(Plan.Seat::bpf).map(PlanText::name).toList();
    if (!bpf.isEmpty()) {
      out.paragraph(
          Labels.detail("through BPF"),
          plan.allCountersUseBpf()
              ? "every event, so enabling, disabling and per-CPU affinity can be skipped"
              : String.join(", ", bpf)
                  + "; the others still need enabling, disabling and per-CPU affinity");
    }
  }

  /** Draws one PMU, a few passes at a time. Events that take no counter get a row each. */
  private void counters(String pmu, List<Plan.Seat> seats) {
    List<Integer> passes = seats.stream().map(Plan.Seat::pass).distinct().toList();
    for (int from = 0; from < passes.size(); from += PASSES_IN_A_TABLE) {
      List<Integer> shown = passes.subList(from, Math.min(passes.size(), from + PASSES_IN_A_TABLE));
      TextTable table =
          new TextTable(
              Stream.concat(Stream.of(pmu), shown.stream().map(pass -> "pass " + (pass + 1)))
                  .toArray(String[]::new));
      Comparator<String> natural =
          Comparator.<String, String>comparing(name -> name.replaceAll("\\d", ""))
              .thenComparing(String::length)
              .thenComparing(Comparator.naturalOrder());
      for (String counter :
          seats.stream().map(Plan.Seat::counter).distinct().sorted(natural).toList()) {
        List<List<Plan.Seat>> columns =
            shown.stream()
                .map(
                    pass ->
                        seats.stream()
                            .filter(seat -> seat.pass() == pass && seat.counter().equals(counter))
                            .toList())
                .toList();
        for (int row = 0; row < columns.stream().mapToInt(List::size).max().orElse(0); row++) {
          List<Object> cells = new ArrayList<>(List.of(counter.isEmpty() ? "-" : counter));
          for (List<Plan.Seat> column : columns) {
            cells.add(row < column.size() ? name(column.get(row)) : "");
          }
          table.row(cells.toArray());
        }
      }
      if (seats.stream().anyMatch(seat -> seat.share() < 1)) {
        Stream<Object> shares =
            shown.stream()
                .map(
                    pass ->
                        Math.round(
                                100
                                    * seats.stream()
                                        .filter(seat -> seat.pass() == pass)
                                        .findFirst()
                                        .orElseThrow()
                                        .share())
                            + "%");
        table.row(
            Stream.concat(Stream.of(Text.of(Style.FAINT, "if multiplexed")), shares).toArray());
      }
      out.line();
      table.print(out, "  ");
    }
  }

  private void commands(Plan plan) {
    out.line();
    out.line(
        plan.passes().size() == 1
            ? "One run counts everything, all the time:"
            : "A run for each pass gives whole counts:");
    plan.passes().forEach(pass -> command(lines.of(pass)));
    Optional<StatLine.Line> shared = multiplexed(plan, lines);
    if (shared.isPresent()) {
      out.line("One run gives estimates, scaled up from each group's share of the time:");
      command(shared.get());
    }
  }

  private void command(StatLine.Line line) {
    out.line(Text.of(Style.MARGIN, "  $ ").add(line.text()));
    if (!line.remark().isEmpty()) {
      out.paragraph(Labels.detail("note"), line.remark());
    }
  }

  private static String name(Plan.Seat seat) {
    return EventNames.of(seat.event()) + (seat.added() ? " (added)" : "");
  }
}
