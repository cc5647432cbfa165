package org.pmucaps.report;

import java.util.List;
import org.pmucaps.tools.examples.ExampleRunner;

/** What {@code test-rules} prints: in text the failures and a count, and in JSON every example. */
public record ExampleReport(Printer out) {
  public void print(List<ExampleRunner.Result> results, boolean asJson) {
    if (asJson) {
      results.forEach(this::json);
      return;
    }
    List<ExampleRunner.Result> failed =
        results.stream().filter(result -> result.failure() != null).toList();
    for (ExampleRunner.Result result : failed) {
      out.line(
          Text.of(Style.ERROR, "failed")
              .add(
                  Style.STRONG,
                  ": "
                      + result.rule().id()
                      + " should "
                      + (result.fires() ? "fire" : "be silent")));
      out.paragraph(
          Labels.detail("example"),
          result.example().description() + ", on " + result.example().machine());
      out.paragraph(Labels.detail("but"), String.valueOf(result.failure()));
      out.line();
    }
    out.line(
        Text.of(
            Style.STRONG,
            (results.size() - failed.size()) + " of " + results.size() + " examples hold"));
  }

  private void json(ExampleRunner.Result result) {
    JsonWriter json = new JsonWriter().beginObject().put("rule", result.rule().id());
    json.put("expected", result.fires() ? "fires" : "silent")
        .put("machine", result.example().machine());
    json.put("request", result.example().description()).put("holds", result.failure() == null);
    out.json(json.put("reason", result.failure()).endObject());
  }
}
