package org.pmucaps.answers;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.Input;
import org.pmucaps.input.InputForm;
import org.pmucaps.input.events.Targets;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/**
 * What a question was read as on one machine, and the verdicts on that.
 *
 * @param command where a perf command ends, if the question has one
 * @param given what the question's setup says
 */
public record Reading(
    InputForm form,
    Input input,
    @Nullable CheckedCommand command,
    Targets given,
    List<? extends Verdict> verdicts) {

  public List<Request> requests() {
    return verdicts.stream().map(Verdict::request).toList();
  }

  public @Nullable Invocation invocation() {
    return command == null ? null : command.invocation();
  }
}
