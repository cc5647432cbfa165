package org.pmucaps.web;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pmucaps.Answer;
import org.pmucaps.Preflight;
import org.pmucaps.Question;
import org.pmucaps.Setup;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.RequestOptions;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.input.perfcmd.ShellLine;
import org.pmucaps.model.Caller;
import org.pmucaps.model.InputException;

/** The question's box, with the controls for the caller, the paranoid level and perf's version. */
final class QuestionBox {
  /** A line of pmucaps' own options, such as a fix prints, with or without the command's name. */
  private static final Pattern OPTIONS =
      Pattern.compile("(?:(?:\\$ )?\\S*pmucaps (?:check|plan) +)?(-(?:-?[A-Za-z]|- ).*)");

  /** A line that could overrule these would undo a fix that sets them. */
  private static final List<String> CONTROLS =
      List.of("--machine", "--caller", "--paranoid", "--perf", "--assume");

  private QuestionBox() {}

  static Answer ask(Preflight preflight, Call call) {
    Matcher options = OPTIONS.matcher(call.text("question").strip());
    Question question =
        options.matches()
            ? ofOptions(ShellLine.wordsOf(options.group(1)), call)
            : Question.fromText(call.text("question")).with(called(Setup.DEFAULT, call));
    return preflight.check(call.given("perf").map(question::withPerf).orElse(question));
  }

  static Setup called(Setup setup, Call call) {
    Setup by = call.given("caller").map(Caller::of).map(setup::by).orElse(setup);
    return call.given("paranoid")
        .map(Usage.number(Integer.MIN_VALUE, Integer.MAX_VALUE))
        .map(level -> by.atParanoid(level.intValue()))
        .orElse(by);
  }

  private static Question ofOptions(List<String> words, Call call) {
    for (String word : words.contains("--") ? words.subList(0, words.indexOf("--")) : words) {
      String name = word.split("=", 2)[0];
      if (CONTROLS.contains(name)) {
        throw new InputException("leave " + name + " out: the page has a control for it");
      }
    }
    Usage usage = new Usage("check", "");
    RequestOptions requests = new RequestOptions(usage);
    usage.parse(words);
    if (requests.isPaste() || requests.isBatch()) {
      throw new InputException("a page cannot open a file by its name: drop the file here");
    }
    Console nowhere =
        new Console(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            OutputStream.nullOutputStream(),
            new Console.Surroundings(Map.of(), Path.of(""), false, false, false));
    return requests.question(nowhere).with(called(requests.setup(), call));
  }
}
