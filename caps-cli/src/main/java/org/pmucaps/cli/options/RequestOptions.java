package org.pmucaps.cli.options;

import java.util.List;
import org.pmucaps.Batch;
import org.pmucaps.Question;
import org.pmucaps.Setup;
import org.pmucaps.cli.console.Console;
import org.pmucaps.model.Session;

/** The ways in which check, decode, plan, diff and fleet take requests. One of them is used. */
public final class RequestOptions {
  private static final long MOST_PAGES = 1L << 32;

  private final Option<String> events;
  private final Option<String> metrics;
  private final Option<String> perfVersion;
  private final Option<String> from;
  private final Option<String> batch;
  private final Option<String> perf;
  private final List<Option<String>> forms;
  private final TargetOptions targets;
  private final Option<Long> mmapPages;
  private final Option<Long> auxPages;
  private final Option<String> bpfCounters;

  public RequestOptions(Usage usage) {
    events =
        usage.repeated(
            "-e, --event",
            "EVENTS",
            text -> text,
            "Events in perf's syntax. 'a,{b,c}' is two requests, open at the same time.");
    metrics =
        usage.repeated(
            "-M, --metrics",
            "NAMES",
            text -> text,
            "Metrics, or groups of them, from the lists of --vendor-events.");
    from =
        usage.option(
            "--from",
            "FILE",
            "A terminal with a perf command or its error, the output of strace, perf -vv or perf evlist -v, an attr in hex, requests in JSON, or a perf.data file; - is standard input.");
    batch =
        usage.option(
            "--batch",
            "FILE",
            "Requests in JSON, one a line, each on its own; - is standard input.");
    perf = usage.afterDashes("perf COMMAND ...");
    perfVersion =
        usage.option(
            "--perf",
            "VERSION",
            "The perf that runs a command, such as 6.1. Default: that of the kernel's series.");
    forms = List.of(events, metrics, from, batch, perf);
    targets = new TargetOptions(usage);
    mmapPages =
        usage.option(
            "--mmap-pages", "N", Usage.number(1, MOST_PAGES), "Map a ring buffer of N data pages.");
    auxPages =
        usage.option(
            "--aux-pages",
            "N",
            Usage.number(1, MOST_PAGES),
            "Map an AUX area of N pages for each trace.");
    bpfCounters =
        usage.flag("--bpf-counters", "Count through BPF, as perf stat --bpf-counters does.");
  }

  /** Returns whether any requests are given. */
  public boolean given() {
    return forms.stream().anyMatch(form -> form.given());
  }

  /** Returns whether each request is a session of its own, and not open with the others. */
  public boolean isBatch() {
    return batch.given();
  }

  /** Refuses a batch together with an option that is about one session. */
  public void refuseBatchWith(Option<?> other) {
    Usage.atMostOne(batch, other);
  }

  /** Refuses a command line that gives no requests, or gives them in two ways. */
  public void require() {
    Usage.atMostOne(forms.toArray(new Option<?>[0]));
    if (!given()) {
      throw new UsageException(
          "no requests are given: use one of "
              + String.join(", ", forms.stream().map(Option::name).toList()));
    }
  }

  /**
   * Returns whether the requests are a paste or a recording, which has its attrs on any machine.
   */
  public boolean isPaste() {
    return from.given();
  }

  /** Reads the requests. Those of a batch come as one session here: see {@link #isBatch}. */
  public Question question(Console console) {
    Setup setup = setup();
    Question question;
    if (batch.given()) {
      question = Question.requests(console.open(batch.get()), Console.nameOf(batch.get()));
    } else if (from.given()) {
      question =
          from.get().equals("-")
              ? Question.read(console.open("-"), Console.nameOf("-"))
              : Question.read(console.path(from.get()));
    } else if (metrics.given()) {
      question = Question.metrics(metrics.values().toArray(String[]::new));
    } else {
      question =
          perf.given()
              ? Question.perfCommand(perf.values().toArray(String[]::new))
              : Question.events(events.values().toArray(String[]::new));
    }
    return perfVersion.value().map(question::withPerf).orElse(question).with(setup);
  }

  /** Opens a batch, to be read one request at a time. */
  public Batch batch(Console console) {
    return Batch.ofRequests(console.open(batch.get()), Console.nameOf(batch.get()));
  }

  public Setup setup() {
    require();
    targets.refuseWith(batch);
    targets.refuseWith(perf);
    for (Option<?> form : List.of(events, metrics, batch)) {
      Usage.atMostOne(form, perfVersion);
    }
    for (Option<?> option : List.of(mmapPages, auxPages, bpfCounters)) {
      Usage.atMostOne(perf, option);
    }
    return targets.setup().with(sessionOptions());
  }

  public Session.Options sessionOptions() {
    return new Session.Options(
        mmapPages.value().orElse(0L), auxPages.value().orElse(0L), bpfCounters.given());
  }
}
