package org.pmucaps.report;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.pmucaps.answers.Invocation;
import org.pmucaps.answers.Reading;
import org.pmucaps.engine.Checker;
import org.pmucaps.fixes.CommandFix;
import org.pmucaps.input.InputForm;
import org.pmucaps.input.perfcmd.PerfCommand;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Request;

/**
 * How to ask again with a fix applied. The caller and the level of the question's setup stay,
 * unless others are given here.
 *
 * @param question text in place of the question's, which also states every target; null to keep it
 */
record Retry(
    @Nullable String question,
    @Nullable Caller caller,
    @Nullable Integer paranoid,
    Map<String, String> assumptions) {

  static Retry of(CommandFix offered, Reading asked, Checker checker, RequestSpelling spelling) {
    List<Request> requests = offered.checked().firstRun();
    Request wanted = requests.get(0);
    Map<String, String> assumptions = offered.checked().assumptions();
    String question = null;
    if (!keepsText(offered, asked)) {
      // Requests in JSON may each have a caller of their own.
      if (requests.stream().anyMatch(one -> !isCalledAlike(one, wanted))) {
        return new Retry(RequestSpelling.json(requests), null, null, assumptions);
      }
      question =
          offered.run() != null
              ? offered.run()
              : spelling.of(requests, asked.requests(), asked.input().session().options());
    }
    // New text loses what only the old one said, such as root's prompt or a level in a message.
    Request unaided =
        question == null
            ? asked.verdicts().get(0).request()
            : checker.spelledOut(
                wanted.by(callerOf(offered, asked, checker)).atParanoid(asked.given().paranoid()));
    return new Retry(
        question,
        Objects.equals(wanted.caller(), unaided.caller()) ? null : wanted.caller(),
        Objects.equals(wanted.paranoid(), unaided.paranoid()) ? null : wanted.paranoid(),
        assumptions);
  }

  void write(JsonWriter json) {
    json.beginObject().put("question", question).put("caller", Objects.toString(caller, null));
    if (paranoid != null) {
      json.put("paranoid", paranoid.longValue());
    }
    if (!assumptions.isEmpty()) {
      json.key("assume").beginObject();
      new TreeMap<>(assumptions).forEach((fact, value) -> json.put(fact, value));
      json.endObject();
    }
    json.endObject();
  }

  /** Returns whether a fix leaves the text as it is. One that shows the old failure cannot stay. */
  static boolean keepsText(CommandFix offered, Reading asked) {
    Invocation typed = asked.invocation();
    return typed != null
        ? asked.form() == InputForm.COMMAND && typed.command().toString().equals(offered.run())
        : asked.input().answers().isEmpty()
            && FixLines.areAsAsked(offered.checked().firstRun(), asked.requests());
  }

  private static @Nullable Caller callerOf(CommandFix offered, Reading asked, Checker checker) {
    String run = offered.run();
    return asked.given().caller() != null || run == null
        ? asked.given().caller()
        : PerfCommand.parse(List.of(run)).caller(checker.machine());
  }

  private static boolean isCalledAlike(Request one, Request other) {
    return Objects.equals(one.caller(), other.caller())
        && Objects.equals(one.paranoid(), other.paranoid());
  }
}
