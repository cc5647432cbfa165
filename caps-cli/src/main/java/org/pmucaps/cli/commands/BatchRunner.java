package org.pmucaps.cli.commands;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.pmucaps.Batch;
import org.pmucaps.cli.console.Output;
import org.pmucaps.model.InputException;

/**
 * Answers a stream of requests in order. While input keeps coming, runs of it are answered on every
 * core; whenever none is waiting, all that was read is answered and flushed, as a co-process needs.
 */
final class BatchRunner {
  /** Enough text that handing it over costs nothing, and little enough for a small heap. */
  private static final int RUN_CHARACTERS = 32 << 10;

  private final Answerer answerer;
  private final int threads;
  private final Output out;
  private final Deque<Supplier<Answers>> underWay = new ArrayDeque<>();
  private List<Batch.Item> run = new ArrayList<>();
  private int runLength;
  private Status status = Status.OK;

  BatchRunner(Answerer answerer, int threads, Output out) {
    this.answerer = answerer;
    this.threads = threads;
    this.out = out;
  }

  Status answerAll(Batch reader) {
    try {
      for (Batch.Item next = reader.next(); next != null; next = reader.next()) {
        run.add(next);
        runLength += next.text().length();
        if (!reader.isReady()) {
          finish();
          out.flush();
        } else if (runLength >= RUN_CHARACTERS) {
          List<Batch.Item> full = takeRun();
          underWay.add(Workers.start(() -> answer(full)));
          printUntil(threads == 1 ? 0 : 2 * threads);
        }
      }
      finish();
    } catch (InputException unreadable) {
      finish();
      throw unreadable;
    }
    return status;
  }

  private void finish() {
    printUntil(0);
    print(answer(takeRun()));
  }

  private List<Batch.Item> takeRun() {
    List<Batch.Item> taken = run;
    run = new ArrayList<>();
    runLength = 0;
    return taken;
  }

  private Answers answer(List<Batch.Item> requests) {
    StringBuilder lines = new StringBuilder();
    Status worst = Status.OK;
    for (Batch.Item request : requests) {
      worst = worst.and(answerer.answer(request, lines));
    }
    return new Answers(lines.toString(), worst);
  }

  private void printUntil(int stillUnderWay) {
    while (underWay.size() > stillUnderWay) {
      print(underWay.remove().get());
    }
  }

  private void print(Answers answers) {
    out.append(answers.lines);
    status = status.and(answers.status);
  }

  /** Writes the answer to one item. Several threads may call it at once. */
  interface Answerer {
    Status answer(Batch.Item item, Appendable lines);
  }

  private record Answers(String lines, Status status) {}
}
