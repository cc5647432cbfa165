package org.pmucaps.cli.commands;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.KnowledgeOptions;
import org.pmucaps.cli.options.RequestOptions;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.engine.Checker;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.pastes.Paste;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.tools.compare.MachineAnswers;

/**
 * The requests, if any, that diff and fleet put to each of their machines. Threads may share it.
 */
final class SharedQuestion {
  private final RequestOptions requests;
  private final KnowledgeOptions knowledge;
  private final Set<String> notes = new TreeSet<>();

  SharedQuestion(Usage usage) {
    requests = new RequestOptions(usage);
    knowledge = new KnowledgeOptions(usage);
  }

  KnowledgeOptions knowledge() {
    return knowledge;
  }

  /** Encodes the requests for a machine, and checks them there. */
  MachineAnswers ask(Checker checker, Console console) {
    if (!requests.given()) {
      return MachineAnswers.NONE;
    }
    EventEncoder encoder = knowledge.encoder(checker.machine(), console).forComparing();
    RequestOptions.Input input = requests.read(encoder, checker::check, console);
    synchronized (notes) {
      notes.addAll(input.notes());
    }
    Session all = input.session();
    List<Verdict> verdicts =
        requests.isBatch()
            ? all.requests().stream()
                .map(one -> checker.check(new Session(List.of(one), all.options())).get(0))
                .toList()
            : checker.check(all);
    Paste paste = input.paste();
    return requests.isBatch() || paste != null
        ? MachineAnswers.byId(
            checker.machine(), verdicts, paste == null ? Map.of() : paste.leaderNames())
        : MachineAnswers.byText(checker.machine(), verdicts, input.fallbacks());
  }

  /** Says once what the readers had to say of the input. */
  void printNotes(Console console) {
    synchronized (notes) {
      notes.forEach(console::note);
    }
  }
}
