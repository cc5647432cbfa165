package org.pmucaps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.pmucaps.files.FileInput;
import org.pmucaps.input.Input;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.Targets;
import org.pmucaps.input.pastes.Paste;
import org.pmucaps.input.pastes.Pastes;
import org.pmucaps.input.pastes.RecordedEvents;
import org.pmucaps.input.perfcmd.PerfCommand;
import org.pmucaps.input.requests.RequestReader;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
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
  private final String description;
  private final Form form;
  private final Source source;
  private final Setup setup;
  private final boolean withFallbacks;

  private Question(
      String description, Form form, Source source, Setup setup, boolean withFallbacks) {
    this.description = description;
    this.form = form;
    this.source = source;
    this.setup = setup;
    this.withFallbacks = withFallbacks;
  }

  private static Question of(String description, Form form, Source source) {
    return new Question(description, form, source, Setup.DEFAULT, true);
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
        Form.EVENTS,
        (on, setup, fallbacks) ->
            Input.of(
                new Session(
                    setup.targets().session(on.encoder(), straight).requests(), setup.options()),
                List.of()));
  }

  /**
   * Asks about what a {@code perf stat} or {@code perf record} command opens. It is given as its
   * words, or as one string.
   *
   * @throws InputException if it is no such command, or perf would reject its options
   */
  public static Question perfCommand(String... words) {
    PerfCommand command = PerfCommand.parse(List.of(words));
    return of(
        String.join(" ", words),
        Form.COMMAND,
        (on, setup, fallbacks) -> {
          Targets who = setup.callerOnly("a perf command");
          if (!setup.options().isPlain()) {
            throw new InputException(
                "a perf command says itself what it maps, so its setup cannot");
          }
          return fallbacks
              ? Input.of(command.run(on.encoder(), who.caller(), who.paranoid(), on::check))
              : Input.of(
                  command.asked(on.encoder(), who.caller(), who.paranoid()), command.caveats());
        });
  }

  /**
   * Asks about the attrs in the output of strace, {@code perf -vv} or {@code perf evlist -v}, a
   * struct in hex, or requests in JSON.
   */
  public static Question paste(String text) {
    return read(new ByteArrayInputStream(text.getBytes(UTF_8)), "the paste");
  }

  /**
   * Reads a {@link #paste} or a perf.data file.
   *
   * @throws InputException if it cannot be read
   */
  public static Question read(Path file) {
    if (FileInput.isRecording(file)) {
      Paste recorded = RecordedEvents.of(FileInput.recording(file), file.toString());
      return pasted(file.toString(), encoder -> recorded);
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
    return pasted(name, encoder -> Pastes.read(bytes, name, encoder));
  }

  /**
   * Reads a stream that holds only requests in JSON, and leaves it open. {@link Batch} takes them
   * one at a time.
   */
  public static Question requests(InputStream in, String name) {
    byte[] bytes = TextInput.bytes(in, name, Limits.TEXT_BYTES);
    return of(
        name,
        Form.REQUESTS,
        (on, setup, fallbacks) -> {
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

  private static Question pasted(String name, Function<EventEncoder, Paste> reader) {
    return of(
        name,
        Form.PASTE,
        (on, setup, fallbacks) ->
            Input.of(reader.apply(on.encoder()), on.encoder(), setup.targets(), setup.options()));
  }

  /**
   * Returns a copy with a setup. It overrides what a paste states; a perf command or a request in
   * JSON takes only its caller and level.
   */
  public Question with(Setup other) {
    return new Question(
        description, form, source, Objects.requireNonNull(other, "other"), withFallbacks);
  }

  /** Returns a copy that asks about perf's first try, and not about where its fallbacks lead. */
  public Question withoutFallbacks() {
    return new Question(description, form, source, setup, false);
  }

  @Override
  public String toString() {
    return description;
  }

  Input readFor(Preflight preflight) {
    return source.read(preflight, setup, withFallbacks);
  }

  Form form() {
    return form;
  }

  /** Returns whether to say what perf would change in a refused event. */
  boolean suggestsFallbacks() {
    return form == Form.EVENTS && withFallbacks;
  }

  enum Form {
    EVENTS,
    COMMAND,
    PASTE,
    REQUESTS
  }

  private interface Source {
    Input read(Preflight on, Setup setup, boolean fallbacks);
  }
}
