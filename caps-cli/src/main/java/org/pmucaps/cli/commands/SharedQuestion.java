package org.pmucaps.cli.commands;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.pmucaps.Internals;
import org.pmucaps.Question;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.KnowledgeOptions;
import org.pmucaps.cli.options.RequestOptions;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.engine.Checker;
import org.pmucaps.files.VendorEvents;
import org.pmucaps.input.Input;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.pastes.Paste;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.tools.compare.MachineAnswers;

/**
 * The requests, if any, that diff and fleet put to each of their machines. Threads may share it
 * once it is read.
 */
final class SharedQuestion {
  private final RequestOptions requests;
  private final KnowledgeOptions knowledge;
  private final Set<String> notes = Collections.synchronizedSet(new TreeSet<>());
  private final Set<String> warnings = Collections.synchronizedSet(new TreeSet<>());
  private List<VendorEvents> vendors = List.of();
  private @Nullable Question question;

  SharedQuestion(Usage usage) {
    requests = new RequestOptions(usage);
    knowledge = new KnowledgeOptions(usage);
  }

  KnowledgeOptions knowledge() {
    return knowledge;
  }

  /** Reads the requests. Each vendor's list is read once too, however many machines need it. */
  void read(Console console) {
    question = requests.given() ? requests.question(console) : null;
    vendors = knowledge.vendorEvents(console).stream().map(VendorEvents::new).toList();
  }

  /** Encodes the requests for a machine, and checks them there. */
  MachineAnswers ask(Checker checker) {
    if (question == null) {
      return MachineAnswers.NONE;
    }
    // The vendors' names are no part of the machines that are compared.
    MachineSnapshot named = checker.machine();
    for (VendorEvents vendor : vendors) {
      named = vendor.addTo(named);
    }
    named.warnings().stream().skip(checker.machine().warnings().size()).forEach(warnings::add);
    Input input =
        Internals.input(
            Internals.preflight(checker, new EventEncoder(named).forComparing()).check(question));
    notes.addAll(input.notes());
    Session all = input.session();
    List<Verdict> verdicts =
        List.copyOf(
            requests.isBatch()
                ? all.requests().stream()
                    .map(one -> checker.check(new Session(List.of(one), all.options())).get(0))
                    .toList()
                : checker.check(all));
    Paste paste = input.paste();
    return requests.isBatch() || paste != null
        ? MachineAnswers.byId(
            checker.machine(), verdicts, paste == null ? Map.of() : paste.leaderNames())
        : MachineAnswers.byText(checker.machine(), verdicts, input.fallbacks());
  }

  /** Says once what the readers had to say of the input. */
  void printNotes(Console console) {
    KnowledgeOptions.warn(List.copyOf(warnings), console);
    notes.forEach(console::note);
  }
}
