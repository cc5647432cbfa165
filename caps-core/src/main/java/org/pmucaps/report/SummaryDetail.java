package org.pmucaps.report;

import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.pmucaps.answers.CommandChecker;
import org.pmucaps.answers.Invocation;
import org.pmucaps.answers.Reading;
import org.pmucaps.answers.Summary;
import org.pmucaps.engine.Checker;
import org.pmucaps.fixes.CommandFix;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.input.pastes.Paste;
import org.pmucaps.model.Event;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/**
 * A summary in JSON with all that the text says, for a host that lays it out by itself. Its lists
 * are cut, since someone is to read them. For one thread.
 */
public final class SummaryDetail {
  private static final int MOST_ITEMS = 50;
  private static final int MOST_EFFECTS = 8;
  private static final int LONGEST_SUMMARY = 1_000;

  /** A fix with more events than this is only described. */
  private static final int MOST_EVENTS_OF_A_FIX = 512;

  private final Reading reading;
  private final Summary summary;
  private final Checker checker;
  private final RequestSpelling spelling;
  private final Sentences sentences;
  private final Quotes quotes;

  public SummaryDetail(
      Reading reading, Summary summary, CommandChecker commands, EventEncoder encoder) {
    this.reading = reading;
    this.summary = summary;
    this.checker = commands.checker();
    this.spelling = new RequestSpelling(encoder, new EventDecoder(encoder));
    this.sentences = new Sentences(spelling.decoder());
    this.quotes = new Quotes(reading, commands);
  }

  public JsonWriter write(List<String> notes, @Nullable List<CommandFix> fixes) {
    Invocation command = reading.invocation();
    Paste paste = reading.input().paste();
    JsonWriter json =
        SummaryJson.begin(summary, command)
            .word("read_as", paste != null ? paste.kind() : reading.form())
            .put("command", command == null ? null : command.command().toString());
    writeStatement(json);
    reading.verdicts().stream()
        .filter(verdict -> verdict.outcome() == Verdict.Outcome.REFUSED)
        .findFirst()
        .ifPresent(first -> AnswerJson.writePossibleErrnos(json, first));
    if (reading.verdicts().stream().anyMatch(Verdict::neverRuns)) {
      json.put("runs", false);
    }
    some(json, "opens", summary.opened(), JsonWriter::value);
    writeEffects(json);
    long doubts = summary.causes().stream().filter(this::isDoubt).count();
    some(json, "findings", summary.causes(), (out, cause) -> write(out, cause, doubts));
    if (!summary.missing().isEmpty()) {
      some(json, "missing", summary.missing(), this::write);
    }
    if (!notes.isEmpty()) {
      some(json, "notes", notes, JsonWriter::value);
    }
    if (fixes != null) {
      some(json, "fixes", fixes, this::write);
    }
    return json.endObject();
  }

  /** As in text, a lone request speaks for itself. */
  private void writeStatement(JsonWriter json) {
    Invocation command = reading.invocation();
    List<Request> requests = reading.requests();
    if (command == null && requests.size() == 1) {
      json.put("headline", sentences.whole(reading.verdicts().get(0)))
          .put("assumed", Sentences.assumed(requests.get(0)));
      return;
    }
    String statement = SummaryText.statement(summary, requests, command);
    if (summary.outcome() == Verdict.Outcome.UNKNOWN) {
      List<? extends Verdict> unknown =
          reading.verdicts().stream().filter(verdict -> !verdict.accepted()).toList();
      statement =
          command != null
              ? statement + Sentences.dependence(List.of(), false)
              : unknown.size()
                  + " of "
                  + statement
                  + Sentences.dependence(unknown, unknown.size() > 1);
    }
    json.put("headline", statement).put("assumed", SummaryText.assumed(requests, command));
  }

  private void writeEffects(JsonWriter json) {
    json.key("effects").beginArray();
    int room = MOST_EFFECTS;
    for (Verdict verdict : reading.verdicts()) {
      for (Verdict.Effect effect :
          room > 0 && verdict.accepted() ? verdict.effects() : List.<Verdict.Effect>of()) {
        Event event = verdict.request().events().get(effect.event());
        if (room > 0 && !EventNames.isDummy(event)) {
          room--;
          json.beginObject()
              .put("event", sentences.name(event))
              .put("pmu", effect.pmu())
              .put("attr", Sentences.inEffect(effect, verdict.request()))
              .strings("counted", effect.counted())
              .endObject();
        }
      }
    }
    json.endArray();
  }

  private void write(JsonWriter json, Summary.Cause cause, long doubts) {
    Finding finding = cause.finding();
    String help = FindingText.help(checker.book(), finding);
    some(AnswerJson.beginFinding(json, finding), "events", cause.names(), JsonWriter::value);
    json.put("help", help.isEmpty() ? null : help);
    if (!SummaryText.isWorthReading(checker.book(), finding, summary)
        || (isDoubt(cause) && doubts > VerdictText.MOST_DOUBTS)) {
      json.put("minor", true);
    }
    quotes.of(cause).ifPresent(quote -> quote.write(json.key("quote")));
    json.endObject();
  }

  private boolean isDoubt(Summary.Cause cause) {
    return checker.book().doubtedErrno(cause.finding()).isPresent();
  }

  private void write(JsonWriter json, Verdict.Missing missing) {
    AnswerJson.beginMissing(json, missing);
    reading.verdicts().stream()
        .filter(verdict -> verdict.missing().contains(missing))
        .findFirst()
        .flatMap(verdict -> checker.assumable(missing.fact(), verdict.request()))
        .ifPresent(
            values -> json.strings("values", values.stream().map(Object::toString).toList()));
    json.endObject();
  }

  private void write(JsonWriter json, CommandFix offered) {
    Fix fix = offered.fix();
    // A summary may have a clause for each event.
    int cut = fix.summary().indexOf("; ", LONGEST_SUMMARY);
    AnswerJson.beginFix(
        json, fix, cut < 0 ? fix.summary() : fix.summary().substring(0, cut) + "; and so on");
    if (offered.run() == null
        && fix.requests().stream().mapToInt(request -> request.events().size()).sum()
            > MOST_EVENTS_OF_A_FIX) {
      json.strings("use", List.of()).strings("changes", List.of());
      // One that only changes the machine or the caller is still short to say.
      if (Retry.keepsText(offered, reading)) {
        Retry.of(offered, reading, checker, spelling).write(json.key("check"));
      }
      json.endObject();
      return;
    }
    FixLines lines = new FixLines(spelling.decoder(), offered, reading.requests());
    AnswerJson.writeResult(json, fix, offered.run())
        .strings("use", lines.uses())
        .array(
            "changes",
            lines.changes(),
            (out, change) ->
                out.beginObject()
                    .put("label", change.label())
                    .put("text", change.text())
                    .endObject());
    Retry.of(offered, reading, checker, spelling).write(json.key("check"));
    json.endObject();
  }

  /** Writes the start of a list, and under {@code more_KEY} how many items are left out. */
  private static <T> void some(
      JsonWriter json, String key, List<T> items, BiConsumer<JsonWriter, T> writer) {
    json.array(key, items.subList(0, Math.min(items.size(), MOST_ITEMS)), writer);
    if (items.size() > MOST_ITEMS) {
      json.put("more_" + key, items.size() - MOST_ITEMS);
    }
  }
}
