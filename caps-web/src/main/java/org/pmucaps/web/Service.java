package org.pmucaps.web;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.Answer;
import org.pmucaps.Machine;
import org.pmucaps.Preflight;
import org.pmucaps.Question;
import org.pmucaps.Report;
import org.pmucaps.Rules;
import org.pmucaps.files.FileInput;
import org.pmucaps.model.Errno;
import org.pmucaps.model.InputException;
import org.pmucaps.model.SyntaxException;
import org.pmucaps.report.JsonWriter;

/** Answers the page's calls, whose arguments and results {@code api.ts} describes. */
public final class Service {
  /** By the page's name for each. Their rules are bound once, and serve every keystroke. */
  private final Map<String, Preflight> machines = new HashMap<>();

  /** A question and its answer, which the next call is likely to be about too. */
  private Map.@Nullable Entry<List<Object>, Answer> last;

  /** Returns JSON: the result, or an {@code error} with the command line's message. */
  public String answer(Map<String, String> arguments) {
    try {
      return dispatch(new Call(arguments));
    } catch (InputException e) {
      return error(e);
    }
  }

  /** Returns the answer to a call that has met a bug. */
  public static String failure(Throwable bug) {
    return error(
        new InputException(
            "a bug in pmucaps: " + bug + "\nPlease report it, with this page's link."));
  }

  private String dispatch(Call call) {
    return switch (call.text("call")) {
      case "load" -> load(call);
      case "machine" -> MachineJson.of(machine(call), call);
      case "check" -> check(call);
      case "fixes" -> json(report -> report.printSummary(ask(call)));
      case "row" -> row(call);
      case "plan" -> plan(call);
      case "bits" ->
          ConfigWords.json(
              EventInQuestion.of(machine(call), call), EventInQuestion.withTerms(machine(call)));
      case "editBits" -> text(ConfigWords.edited(EventInQuestion.of(machine(call), call), call));
      case "difference" ->
          json(report -> report.printDifference(machine(call), loaded(call.text("other"))));
      case "rules" ->
          "["
              + json(report -> report.explain(Rules.bundled(), "")).strip().replace('\n', ',')
              + "]";
      case "readQuestion" -> text(questionIn(Path.of(call.text("name"))));
      case "readCapture" -> text(FileInput.read(Path.of(call.text("name"))));
      default -> throw new IllegalArgumentException(call.text("call"));
    };
  }

  private String load(Call call) {
    Machine machine = Machine.parse(call.text("capture"));
    for (Map.Entry<String, String> fact : call.startingWith("assume ").entrySet()) {
      machine = machine.assuming(fact.getKey(), fact.getValue());
    }
    machines.put(call.text("machine"), Preflight.of(machine));
    return "{}";
  }

  /** The fixes take most of the time, so the page asks for them once it has the rest. */
  private String check(Call call) {
    String text = call.text("question").strip();
    if (isErrno(text)) {
      return explanation(machine(call), text, "");
    }
    try {
      Answer answer = ask(call);
      return json(report -> report.withFixes(false).printSummary(answer));
    } catch (InputException unread) {
      // It may be a capture in the wrong box, or perf's message on its own. One word is neither.
      if (text.chars().noneMatch(Character::isWhitespace)) {
        throw unread;
      }
      return attempt(() -> Machine.parse(text))
          .map(capture -> "{\"capture\":true}")
          .or(() -> attempt(() -> explanation(machine(call), text, unread.getMessage())))
          .orElseThrow(() -> unread);
    }
  }

  private static String explanation(Preflight preflight, String text, @Nullable String unread) {
    return "{\"explanation\":"
        + json(report -> report.explain(preflight, text))
        + ",\"unread\":"
        + new JsonWriter().value(unread)
        + "}";
  }

  private static <T> Optional<T> attempt(Supplier<T> reading) {
    try {
      return Optional.of(reading.get());
    } catch (InputException somethingElse) {
      return Optional.empty();
    }
  }

  private Answer ask(Call call) {
    if (isErrno(call.text("question").strip())) {
      throw new InputException("an errno is no request: paste the command that gets it");
    }
    List<Object> question =
        List.of(
            machine(call),
            Stream.of("question", "caller", "paranoid", "perf").map(call::text).toList());
    Map.Entry<List<Object>, Answer> known = last;
    if (known == null || !known.getKey().equals(question)) {
      known = Map.entry(question, QuestionBox.ask(machine(call), call));
      last = known;
    }
    return known.getValue();
  }

  /** One machine's row of the matrix: the whole answer, and the worst verdict on each event. */
  private String row(Call call) {
    Answer answer = ask(call);
    return "{\"answer\":"
        + json(report -> report.withFixes(false).printSummary(answer))
        + ",\"cells\":"
        + MatrixCells.of(answer)
        + "}";
  }

  private String plan(Call call) {
    Preflight preflight = machine(call);
    Answer answer = ask(call);
    if (answer.session().requests().isEmpty()) {
      throw new InputException("this command opens no event, so there is nothing to plan");
    }
    return json(report -> report.print(answer, preflight.plan(answer)));
  }

  private static boolean isErrno(String text) {
    return Stream.of(Errno.values())
        .flatMap(errno -> Stream.of(errno.name(), errno.text(), "" + errno.number()))
        .anyMatch(text.replaceFirst("^-", "")::equalsIgnoreCase);
  }

  /** Text that is no question goes into the box too, to be answered as if it had been pasted. */
  private static String questionIn(Path file) {
    return FileInput.isRecording(file)
        ? Question.read(file).toText()
        : attempt(() -> Question.read(file).toText()).orElseGet(() -> FileInput.read(file));
  }

  private Preflight machine(Call call) {
    return loaded(call.text("machine"));
  }

  private Preflight loaded(String name) {
    return Objects.requireNonNull(machines.get(name), name);
  }

  private static String json(Consumer<Report> printer) {
    StringBuilder text = new StringBuilder();
    printer.accept(Report.json(text).withDetail(true));
    return text.toString();
  }

  private static String text(String text) {
    return new JsonWriter().beginObject().put("text", text).endObject().toString();
  }

  private static String error(InputException error) {
    JsonWriter json = new JsonWriter().beginObject();
    if (error instanceof SyntaxException syntax) {
      json.put("error", "column " + syntax.column() + ": " + syntax.reason());
      json.key("quote").beginObject().put("text", syntax.text());
      json.key("marks").beginArray().beginArray().value(syntax.start()).value(syntax.end());
      json.endArray().endArray().endObject();
    } else {
      json.put("error", error.getMessage());
    }
    return json.endObject().toString();
  }
}
