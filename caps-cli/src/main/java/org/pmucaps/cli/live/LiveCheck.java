package org.pmucaps.cli.live;

import java.util.List;
import org.pmucaps.Answer;
import org.pmucaps.Batch;
import org.pmucaps.Internals;
import org.pmucaps.Preflight;
import org.pmucaps.input.requests.BadRequest;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.tools.verify.LiveVerdict;
import org.pmucaps.tools.verify.Prober;

/** {@code check --live}: puts each request to the running kernel too. For one thread. */
public final class LiveCheck {
  private final Prober prober;

  public LiveCheck(Preflight preflight) {
    prober = new Prober(Internals.checker(preflight), LinuxKernel.load());
  }

  public Answer settle(Answer answer) {
    return Internals.withVerdicts(
        answer, LiveVerdict.settle(answer.verdicts(), answer.session().options(), prober));
  }

  /** Settles the verdict on a request of a batch. */
  public Verdict settle(Verdict verdict, Session.Options options, Batch.Item item) {
    try {
      return LiveVerdict.settle(List.of(verdict), options, prober).get(0);
    } catch (InputException e) {
      throw new BadRequest(item.line(), verdict.request().id(), String.valueOf(e.getMessage()));
    }
  }
}
