package org.pmucaps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.answers.CheckedCommand;
import org.pmucaps.answers.Invocation;
import org.pmucaps.facts.CallingProcess;
import org.pmucaps.files.FileInput;
import org.pmucaps.input.Input;
import org.pmucaps.input.InputForm;
import org.pmucaps.input.TypedText;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.input.events.Targets;
import org.pmucaps.input.pastes.Paste;
import org.pmucaps.input.pastes.Pastes;
import org.pmucaps.input.pastes.RecordedEvents;
import org.pmucaps.input.perfcmd.MetricEvents;
import org.pmucaps.input.perfcmd.PerfCommand;
import org.pmucaps.input.perfcmd.Terminal;
import org.pmucaps.input.requests.RequestReader;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.report.RequestWriter;
import org.pmucaps.text.Limits;
import org.pmucaps.text.TextInput;
import org.pmucaps.text.TextLines;

/**
 * Requests in any form that a user may give, which can be put to any machine with {@link
 * Preflight#check(Question)}. It is immutable.
 *
 * <pre>{@code
 * Answer answer = preflight.check(Question.perfCommand("perf record -g ./app"));
 * }</pre>
 */
public final class Question {
  private static final String PASTE = "the paste";

  private final String description;
  private final Supplier<String> text;
  private final InputForm form;
  private final Source source;
  private final Setup setup;
  private final boolean withFallbacks;
  private final @Nullable PerfVersion perf;

  private Question(
      String description,
      Supplier<String> text,
      InputForm form,
      Source source,
      Setup setup,
      boolean withFallbacks,
      @Nullable PerfVersion perf) {
    this.description = description;
    this.text = text;
    this.form = form;
    this.source = source;
    this.setup = setup;
    this.withFallbacks = withFallbacks;
    this.perf = perf;
  }

  private static Question of(
      String description,
      Supplier<String> text,
      InputForm form,
      BiFunction<Preflight, Setup, Input> reader) {
    return new Question(description, text, form, new Requests(reader), Setup.DEFAULT, true, null);
  }

  private static Question of(String description, String text, InputForm form, Command command) {
    return new Question(description, () -> text, form, command, Setup.DEFAULT, true, null);
  }

  /**
   * Asks about whatever a user typed or pasted in one box: events in perf's syntax, a command of
   * perf or simpleperf, {@code -M} and the names of metrics, or anything that {@link #paste} takes.
   *
   * @throws InputException if it is over a paste's limits, a malformed command, or a message of
   *     perf's that names no event. Other faults show when it is checked.
   */
  public static Question fromText(String text) {
    byte[] bytes =
        TextInput.bytes(new ByteArrayInputStream(text.getBytes(UTF_8)), PASTE, Limits.TEXT_BYTES);
    String plain = Pastes.textOf(bytes, PASTE).orElse(null);
    Question pasted = read(bytes, plain, PASTE);
    if (plain == null || pasted.form != InputForm.PASTE) {
      return pasted.writtenAs(text);
    }
    TypedText typed = TypedText.of(plain);
    Optional<Supplier<Question>> meant =
        typed
            .command()
            .<Supplier<Question>>map(line -> () -> perfCommand(line))
            .or(() -> typed.metrics().map(names -> () -> metrics(names)))
            .or(() -> typed.events().map(list -> () -> events(list)));
    return (meant.isEmpty() || Pastes.holdsAttrs(plain, PASTE) ? pasted : meant.get().get())
        .writtenAs(text);
  }

  /**
   * Asks about lists in perf's syntax, such as {@code a,{b,c}}, as they are encoded: with none of
   * perf's defaults.
   */
  public static Question events(String... lists) {
    List<String> straight = Stream.of(lists).map(TextInput::straighten).toList();
    if (straight.isEmpty()) {
      throw new InputException("a question needs at least one event");
    }
    return of(
        String.join(" ", straight),
        () -> String.join(",", straight),
        InputForm.EVENTS,
        (on, setup) ->
            Input.of(
                new Session(
                    setup.targets().session(on.encoder(), straight).requests(), setup.options()),
                List.of()));
  }

  /**
   * Asks about the events of metrics, or of groups of them, from the machine's vendor lists. Each
   * metric is one request, and a plan opens an event once for all the metrics of a pass.
   */
  public static Question metrics(String... names) {
    List<String> each =
        Stream.of(names).flatMap(list -> Stream.of(list.split(","))).map(String::strip).toList();
    if (each.isEmpty()) {
      throw new InputException("a question needs at least one metric");
    }
    return of(
        String.join(",", each),
        () -> TypedText.METRICS + String.join(",", each),
        InputForm.METRICS,
        (on, setup) ->
            Input.of(
                new Session(
                    MetricEvents.requests(each, on.encoder(), setup.targets()), setup.options()),
                List.of()));
  }

  /**
   * Asks whether a command of perf or simpleperf works. It is given as its words, or as one string.
   *
   * @throws InputException if it is no command that opens events, or no perf has its options
   */
  public static Question perfCommand(String... words) {
    PerfCommand command = PerfCommand.parse(List.of(words));
    return of(
        String.join(" ", words), command.toString(), InputForm.COMMAND, new Command(command, null));
  }

  /**
   * Asks about the attrs in the output of strace, {@code perf -vv} or {@code perf evlist -v}, a
   * struct in hex, or requests in JSON; or about a terminal that shows a perf command, its message
   * or its table.
   */
  public static Question paste(String text) {
    return read(new ByteArrayInputStream(text.getBytes(UTF_8)), PASTE);
  }

  /**
   * Reads a {@link #paste} or a perf.data file.
   *
   * @throws InputException if it cannot be read
   */
  public static Question read(Path file) {
    if (FileInput.isRecording(file)) {
      Paste recorded = RecordedEvents.of(FileInput.recording(file), file.toString());
      return pasted(file.toString(), () -> RequestWriter.lines(recorded), encoder -> recorded);
    }
    try (InputStream in = FileInput.open(file)) {
      return read(in, file.toString());
    } catch (IOException e) {
      throw TextInput.failure(file.toString(), e);
    }
  }

  /** Does the same for a stream, which messages call by a name, and leaves it open. */
  public static Question read(InputStream in, String name) {
    byte[] bytes = TextInput.bytes(in, name, Limits.TEXT_BYTES);
    return read(bytes, Pastes.textOf(bytes, name).orElse(null), name);
  }

  /** The text is what the bytes decode to; a recording has none. */
  private static Question read(byte[] bytes, @Nullable String text, String name) {
    if (text == null) {
      return pasted(
          name,
          () -> RequestWriter.lines(Pastes.recorded(bytes, name)),
          encoder -> Pastes.recorded(bytes, name));
    }
    Terminal terminal =
        Terminal.in(text).filter(found -> !Pastes.showsAttrs(text, name)).orElse(null);
    if (terminal == null) {
      return pasted(name, () -> text, encoder -> Pastes.parse(text, name, encoder));
    } else if (terminal.commandOrTrial().isEmpty()) {
      throw new InputException(
          name
              + " has perf's message, but no command or event: paste the command too, or give the message to 'pmucaps explain'");
    }
    InputForm form =
        terminal.command().isEmpty()
            ? InputForm.MESSAGE
            : TypedText.of(text).lines().size() > 1 ? InputForm.TERMINAL : InputForm.COMMAND;
    return of(
        name,
        text,
        form,
        new Command(PerfCommand.parse(List.of(terminal.commandOrTrial())), terminal));
  }

  /**
   * Reads a stream that holds only requests in JSON, and leaves it open. {@link Batch} takes them
   * one at a time.
   */
  public static Question requests(InputStream in, String name) {
    byte[] bytes = TextInput.bytes(in, name, Limits.TEXT_BYTES);
    return of(
        name,
        () -> TextInput.read(new ByteArrayInputStream(bytes), name),
        InputForm.REQUESTS,
        (on, setup) -> {
          List<String> notes = new ArrayList<>();
          List<Request> requests =
              RequestReader.readAll(
                  new TextLines(new ByteArrayInputStream(bytes), name), on.encoder(), notes);
          return Input.of(
              new Session(
                  requests.stream().map(setup.callerOnly("a request in JSON")::complete).toList(),
                  setup.options()),
              notes);
        });
  }

  private static Question pasted(
      String name, Supplier<String> text, Function<EventEncoder, Paste> reader) {
    return of(
        name,
        text,
        InputForm.PASTE,
        (on, setup) ->
            Input.of(reader.apply(on.encoder()), on.encoder(), setup.targets(), setup.options()));
  }

  /**
   * Returns a copy with a setup. It overrides what a paste states; a perf command or a request in
   * JSON takes only its caller and level.
   */
  public Question with(Setup other) {
    return new Question(
        description,
        text,
        form,
        source,
        Objects.requireNonNull(other, "other"),
        withFallbacks,
        perf);
  }

  /**
   * Returns a copy whose command is run by this version of perf, such as {@code 6.1}. By default it
   * is the one that a paste names, or else that of the kernel's series.
   *
   * @throws InputException if it is no version
   */
  public Question withPerf(String version) {
    return new Question(
        description, text, form, source, setup, withFallbacks, PerfVersion.parse(version));
  }

  /** Returns a copy that asks about perf's first try, and not about where its fallbacks lead. */
  public Question withoutFallbacks() {
    return new Question(description, text, form, source, setup, false, perf);
  }

  /**
   * Returns text for which {@link #fromText} asks the same, apart from the setup and perf's
   * version. For a file that is its decoded text. For a recording it is the events as requests in
   * JSON, one a line, with their PMUs' names and nothing else of the machine that recorded them.
   *
   * @throws InputException if it is a recording that cannot be read
   */
  public String toText() {
    return text.get();
  }

  private Question writtenAs(String typed) {
    return new Question(description, () -> typed, form, source, setup, withFallbacks, perf);
  }

  @Override
  public String toString() {
    return description;
  }

  /** Returns the requests of a question that is no command. */
  Input readFor(Preflight preflight) {
    return ((Requests) source).reader().apply(preflight, setup);
  }

  /** Returns where a command ends; null if the question is no command. */
  @Nullable CheckedCommand followOn(Preflight preflight) {
    if (!(source instanceof Command typed)) {
      return null;
    } else if (!setup.options().isPlain()) {
      throw new InputException("a perf command says itself what it maps, so its setup cannot");
    }
    MachineSnapshot machine = preflight.checker().machine();
    Targets who = setup.callerOnly("a perf command");
    Terminal shown = typed.terminal() != null ? typed.terminal() : Terminal.EMPTY;
    boolean rootsPrompt = shown.asRoot() && typed.command().caller(machine) == null;
    Invocation invocation =
        new Invocation(
            typed.command(),
            who.caller() == null && rootsPrompt ? CallingProcess.underSudo(machine) : who.caller(),
            who.paranoid() != null ? who.paranoid() : shown.paranoid(),
            perf != null
                ? List.of(perf)
                : Optional.ofNullable(shown.perf())
                    .or(typed.command()::version)
                    .map(named -> named.asBuiltFor(machine))
                    .orElseGet(() -> PerfVersion.on(machine)),
            false);
    return withFallbacks
        ? preflight.commands().check(invocation, shown)
        : preflight.commands().checkFirstTry(invocation);
  }

  Setup setup() {
    return setup;
  }

  InputForm form() {
    return form;
  }

  /** Returns whether to say what perf would change in a refused event. */
  boolean suggestsFallbacks() {
    return form == InputForm.EVENTS && withFallbacks;
  }

  private sealed interface Source {}

  private record Requests(BiFunction<Preflight, Setup, Input> reader) implements Source {}

  private record Command(PerfCommand command, @Nullable Terminal terminal) implements Source {}
}
