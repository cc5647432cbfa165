package org.pmucaps.web;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pmucaps.Answer;
import org.pmucaps.Preflight;
import org.pmucaps.Question;
import org.pmucaps.Setup;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.KnowledgeOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.RequestOptions;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.input.perfcmd.ShellLine;
import org.pmucaps.model.Caller;
import org.pmucaps.model.InputException;

/** The question's box, with the controls for the caller, the paranoid level and perf's version. */
final class QuestionBox {
  /** A line of pmucaps' own options, such as a fix prints, with or without the command's name. */
  private static final Pattern OPTIONS =
      Pattern.compile("(?:(?:\\$ )?\\S*pmucaps (?:check|plan) +)?(-e.*|--[a-z ].*)");

  private QuestionBox() {}

  static Answer ask(Preflight preflight, Call call) {
    Matcher options = OPTIONS.matcher(call.text("question").strip());
    if (options.matches()) {
      return askByOptions(preflight, options.group(1), call);
    }
    Question question = Question.fromText(call.text("question")).with(setup(call));
    return preflight.check(call.given("perf").map(question::withPerf).orElse(question));
  }

  static Setup setup(Call call) {
    Setup setup = call.given("caller").map(Caller::of).map(Setup.DEFAULT::by).orElse(Setup.DEFAULT);
    return call.given("paranoid")
        .map(Usage.number(Integer.MIN_VALUE, Integer.MAX_VALUE))
        .map(level -> setup.atParanoid(level.intValue()))
        .orElse(setup);
  }

  private static Answer askByOptions(Preflight preflight, String line, Call call) {
    List<String> words = new ArrayList<>(ShellLine.wordsOf(line));
    int command = words.indexOf("--");
    List<String> own = List.copyOf(command < 0 ? words : words.subList(0, command));
    for (String control :
        command < 0 ? List.of("caller", "paranoid") : List.of("caller", "paranoid", "perf")) {
      if (own.stream().noneMatch(word -> word.startsWith("--" + control))) {
        call.given(control).ifPresent(value -> words.add(0, "--" + control + "=" + value));
      }
    }
    Usage usage = new Usage("check", "");
    RequestOptions requests = new RequestOptions(usage);
    KnowledgeOptions knowledge = new KnowledgeOptions(usage);
    Option<String> machine = usage.option("--machine", "PATH", "");
    usage.parse(words);
    if (requests.isPaste() || requests.isBatch() || machine.given() || knowledge.namesFiles()) {
      throw new InputException(
          "a page cannot open a file by its name: leave that option out, and drop a paste or a capture here");
    }
    Console nowhere =
        new Console(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            OutputStream.nullOutputStream(),
            new Console.Surroundings(Map.of(), Path.of(""), false, false, false));
    return Preflight.of(knowledge.assume(preflight.machine())).check(requests.question(nowhere));
  }
}
