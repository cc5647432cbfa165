package org.pmucaps.cli.options;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.pmucaps.cli.console.Console;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.Targets;
import org.pmucaps.input.pastes.KernelAnswer;
import org.pmucaps.input.pastes.Paste;
import org.pmucaps.input.pastes.Pastes;
import org.pmucaps.input.perfcmd.PerfCommand;
import org.pmucaps.input.perfcmd.PerfRun;
import org.pmucaps.input.perfdata.PerfData;
import org.pmucaps.input.requests.RequestReader;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.text.TextInput;

/** The ways in which check, decode, plan, diff and fleet take requests. One of them is used. */
public final class RequestOptions {
  private static final long MOST_PAGES = 1L << 32;

  private final Option<String> events;
  private final Option<String> from;
  private final Option<String> batch;
  private final Option<String> perf;
  private final List<Option<String>> forms;
  private final TargetOptions targets;
  private final Option<Long> mmapPages;
  private final Option<Long> auxPages;
  private final Option<String> bpfCounters;

  /**
   * The requests of one input, encoded for one machine.
   *
   * @param notes what the reader has to say of the input, such as an option that is not modelled
   * @param paste what {@code --from} found, with the PMU types of the machine that it came from
   * @param answers what a paste shows that the kernel answered, by the request's id
   * @param fallbacks how perf came to a request that it did not first ask for, by the request's id
   */
  public record Input(
      Session session,
      List<String> notes,
      @Nullable Paste paste,
      Map<String, KernelAnswer> answers,
      Map<String, String> fallbacks) {
    public Input(Session session, List<String> notes) {
      this(session, notes, null, Map.of(), Map.of());
    }
  }

  public RequestOptions(Usage usage) {
    events =
        usage.repeated(
            "-e, --event",
            "EVENTS",
            TextInput::straighten,
            "Events in perf's syntax. 'a,{b,c}' is two requests, open at the same time.");
    from =
        usage.option(
            "--from",
            "FILE",
            "The output of strace, perf -vv or perf evlist -v, an attr in hex, requests in JSON, or a perf.data file; - is standard input.");
    batch =
        usage.option(
            "--batch",
            "FILE",
            "Requests in JSON, one a line, each on its own; - is standard input.");
    perf = usage.afterDashes("perf stat|record ...");
    forms = List.of(events, from, batch, perf);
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
    for (Option<String> form : forms) {
      if (form.given()) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether each request is a session of its own, and not open with the others. */
  public boolean isBatch() {
    return batch.given();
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
   * Reads all the requests for one machine. It may be called for many, also from several threads.
   * The requests of a batch come as one session here: see {@link #isBatch}.
   */
  public Input read(EventEncoder encoder, Console console) {
    require();
    if (batch.given()) {
      return wholeBatch(encoder, console);
    }
    if (from.given()) {
      return pasted(encoder, console);
    }
    if (perf.given()) {
      PerfCommand command = perfCommand();
      Targets who = targets.targets();
      return new Input(command.asked(encoder, who.caller(), who.paranoid()), command.caveats());
    }
    Session session = targets.targets().session(encoder, events.values());
    return new Input(new Session(session.requests(), sessionOptions()), List.of());
  }

  /**
   * Like {@link #read(EventEncoder, Console)}, but follows a perf command through its fallbacks, to
   * the requests that it ends up with. Use this one wherever the requests go on to be checked.
   */
  public Input read(EventEncoder encoder, Function<Request, Verdict> check, Console console) {
    require();
    if (!perf.given()) {
      return read(encoder, console);
    }
    Targets who = targets.targets();
    PerfRun run = perfCommand().run(encoder, who.caller(), who.paranoid(), check);
    return new Input(run.session(), run.notes(), null, Map.of(), run.fallbacks());
  }

  /** Returns whether the requests are event strings, which perf might go on to change. */
  public boolean isEvents() {
    return events.given();
  }

  private PerfCommand perfCommand() {
    targets.refuseWith(perf);
    for (Option<?> option : List.of(mmapPages, auxPages, bpfCounters)) {
      Usage.atMostOne(perf, option);
    }
    return PerfCommand.parse(perf.values());
  }

  /** Opens a batch, to be read one request at a time and passed through {@link #withDefaults}. */
  public RequestReader openBatch(Supplier<EventEncoder> encoder, Console console) {
    require();
    targets.refuseWith(batch);
    return new RequestReader(
        TextInput.lines(console.open(batch.get()), Console.nameOf(batch.get())), encoder);
  }

  public Request withDefaults(Request request) {
    return targets.withDefaults(request);
  }

  public Session.Options sessionOptions() {
    return new Session.Options(
        mmapPages.value().orElse(0L), auxPages.value().orElse(0L), bpfCounters.given());
  }

  private Input pasted(EventEncoder encoder, Console console) {
    String name = from.get();
    Paste paste =
        !name.equals("-") && PerfData.isRecording(console.path(name))
            ? Pastes.read(console.path(name), encoder)
            : Pastes.read(console.reopen(name), Console.nameOf(name), encoder);
    List<Request> requests = new ArrayList<>();
    Map<String, KernelAnswer> answers = new HashMap<>();
    for (Paste.Group group : paste.on(encoder, targets.targets())) {
      requests.add(group.request());
      if (group.answer() != null) {
        answers.put(group.request().id(), group.answer());
      }
    }
    return new Input(
        new Session(requests, sessionOptions()), paste.notes(), paste, answers, Map.of());
  }

  private Input wholeBatch(EventEncoder encoder, Console console) {
    targets.refuseWith(batch);
    try (RequestReader reader =
        new RequestReader(
            TextInput.lines(console.reopen(batch.get()), Console.nameOf(batch.get())),
            () -> encoder)) {
      List<Request> requests = reader.readAll().stream().map(this::withDefaults).toList();
      return new Input(
          new Session(requests, sessionOptions()), reader.skippedTitle().stream().toList());
    }
  }
}
