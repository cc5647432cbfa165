package org.pmucaps.report;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.answers.CheckedCommand;
import org.pmucaps.answers.LikelyCauses;
import org.pmucaps.answers.Summary;
import org.pmucaps.input.perfcmd.PerfMessage;
import org.pmucaps.input.perfcmd.Terminal;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Finding;

/** What one of perf's messages, or an errno, comes to on one machine, as a JSON object. */
public record MessageJson(LikelyCauses causes) {
  private record Likely(Finding finding, CheckedCommand checked) {}

  public JsonWriter of(Errno errno) {
    return of(Labels.errno(errno), errno, null, Optional.empty());
  }

  public JsonWriter of(PerfMessage message, Terminal terminal) {
    return of(
        message.meaning(), message.errno(), terminal.paranoid(), causes.trial(message, terminal));
  }

  private JsonWriter of(
      String meaning,
      @Nullable Errno errno,
      @Nullable Integer paranoid,
      Optional<CheckedCommand> trial) {
    Map<String, Likely> byRule = new LinkedHashMap<>();
    if (trial.isPresent()) {
      for (Summary.Cause cause : trial.get().summary().causes().stream().limit(1).toList()) {
        byRule.put(cause.finding().rule(), new Likely(cause.finding(), trial.get()));
      }
    }
    if (errno != null) {
      for (LikelyCauses.Refusal refusal : causes.of(errno, paranoid)) {
        byRule.putIfAbsent(
            refusal.finding().rule(), new Likely(refusal.finding(), refusal.checked()));
      }
    }
    return new JsonWriter()
        .beginObject()
        .put("meaning", meaning)
        .put("errno", errno == null ? null : errno.name())
        .array(
            "likely",
            byRule.values(),
            (json, likely) ->
                json.beginObject()
                    .put("rule", likely.finding().rule())
                    .put("message", likely.finding().message())
                    .put("command", likely.checked().invocation().command().toString())
                    .endObject())
        .endObject();
  }
}
