package org.pmucaps.cli.fuzz;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.pmucaps.Answer;
import org.pmucaps.Internals;
import org.pmucaps.Preflight;
import org.pmucaps.Question;
import org.pmucaps.Report;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.Targets;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.report.AnswerJson;
import org.pmucaps.report.JsonWriter;
import org.pmucaps.report.OverviewJson;
import org.pmucaps.report.OverviewText;
import org.pmucaps.report.PmuText;
import org.pmucaps.report.Printer;
import org.pmucaps.report.VerdictText;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.text.SafeText;
import org.pmucaps.tools.overview.Overview;

/** A machine on which what a parser has read is checked, decoded and printed. */
record Bench(Checker checker, EventEncoder encoder) {
  /** One of each family of drivers. An input's first byte chooses among them, from '0' on. */
  static final List<String> MACHINES =
      List.of(
          "x86-6.1-icelake",
          "x86-6.12-alderlake",
          "x86-7.3-zen4",
          "arm64-6.12-biglittle",
          "derived/arm64-7.3-server",
          "ppc64le-6.12-power10",
          "riscv64-6.12-sbi",
          "derived/s390-z15");

  private static final Map<String, Bench> MADE = new ConcurrentHashMap<>();
  private static final int OWN_EVENTS = 3;

  Bench(Checker checker) {
    this(checker, new EventEncoder(checker.machine()));
  }

  static Bench of(String machine) {
    return MADE.computeIfAbsent(machine, name -> new Bench(Checkers.of(Fixtures.host(name))));
  }

  static Bench chosenBy(byte[] input) {
    return of(MACHINES.get(input.length == 0 ? 0 : Math.floorMod(input[0] - '0', MACHINES.size())));
  }

  static byte[] afterChoice(byte[] input) {
    return Arrays.copyOfRange(input, Math.min(1, input.length), input.length);
  }

  Bench withNamesOf(MachineSnapshot named) {
    return new Bench(checker, new EventEncoder(named));
  }

  void show() {
    Overview overview = Overview.of(checker);
    print(
        out -> {
          new OverviewText(overview, out).print();
          new OverviewText(overview, out).printFacts();
          out.json(OverviewJson.of(overview, checker));
          PmuText.print(out, overview.kinds());
        });
  }

  /** Answers a group that any machine understands, and one of each of its first PMUs. */
  void answerOwnEvents() {
    answer("{cycles:p,instructions:u}");
    checker.machine().pmus().values().stream()
        .filter(pmu -> !pmu.formats().isEmpty())
        .limit(OWN_EVENTS)
        .forEach(
            pmu ->
                answer(
                    pmu.name()
                        + "/"
                        + pmu.events().keySet().stream().findFirst().orElse("config=1")
                        + "/"));
  }

  void answer(String events) {
    answer(Targets.DEFAULT.session(encoder, List.of(events)));
  }

  void decode(Session session) {
    EventDecoder decoder = new EventDecoder(encoder);
    session.requests().forEach(request -> request.events().forEach(decoder::decode));
  }

  void answer(Session session) {
    List<Prediction> verdicts = checker.check(session);
    decode(session);
    print(
        out -> {
          new VerdictText(checker.book(), encoder, true, out)
              .print(List.copyOf(verdicts), List.of());
          for (Verdict verdict : verdicts) {
            JsonWriter json = new JsonWriter();
            new AnswerJson(true, true).write(json, verdict);
            out.json(json);
          }
        });
  }

  Preflight preflight() {
    return Internals.preflight(checker, encoder);
  }

  void answer(Question question) {
    Answer answer = preflight().check(question);
    print(
        out -> {
          Report.text(out.out()).print(answer);
          Report.text(out.out()).withDetail(true).print(answer);
          Report.json(out.out()).printSummary(answer);
        });
  }

  /** Runs a renderer, and fails if it lets a control character through. */
  static void print(Consumer<Printer> renderer) {
    StringBuilder text = new StringBuilder();
    renderer.accept(new Printer(text, false));
    String printed = text.toString();
    if (!SafeText.terminalLines(printed).equals(printed)) {
      throw new AssertionError("a control character was printed");
    }
  }
}
