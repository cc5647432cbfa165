package org.pmucaps.cli.commands;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.cli.render.Labels;
import org.pmucaps.cli.render.RuleReport;
import org.pmucaps.engine.Checker;
import org.pmucaps.model.Errno;
import org.pmucaps.model.InputException;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.text.ErrnoNames;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.SafeText;

/** {@code pmucaps explain}: what a rule means, or which rules give an errno. */
final class ExplainCommand implements Command {
  private final Option<String> words;
  private final Option<String> all;
  private final MachineOptions machine;
  private final Option<String> json;

  ExplainCommand(Usage usage) {
    usage
        .describe(
            "Explains a rule: when it fires, why the kernel has it, and whether a real kernel's recording"
                + " exercises it. Given an errno, or the start of some rules' ids, it lists the rules that"
                + " can fire on the machine.")
        .example("My profiler said this. What can cause it here?", "'Invalid argument'")
        .example("What does this rule mean?", "access.kernel-needs-perfmon")
        .example("What gives errno 95 on any machine?", "95 --all");
    words =
        usage.operands(
            "RULE|ERRNO",
            "A rule's id or the start of one; an errno's name, number or text. Default: every rule.");
    all = usage.flag("--all", "Look at no machine, and take every rule.");
    machine = new MachineOptions(usage);
    json = usage.json();
  }

  @Override
  public Status run(Console console) {
    machine.refuseWith(all);
    RuleBook book = Remarked.described(machine.knowledge().rules(console));
    String subject = String.join(" ", words.values()).strip();
    String id = subject.toLowerCase(Locale.ROOT);
    Optional<RuleSpec> rule = book.rule(id);
    Optional<Errno> errno = rule.isPresent() ? Optional.empty() : ErrnoNames.parse(subject);
    List<RuleSpec> rules =
        rule.map(List::of)
            .orElseGet(
                () ->
                    book.rules().stream()
                        .filter(
                            each ->
                                errno
                                    .map(wanted -> gives(each, wanted))
                                    .orElse(each.id().startsWith(id)))
                        .toList());
    if (rules.isEmpty() && errno.isEmpty()) {
      throw unknown(subject, book);
    }
    Optional<Set<String>> here = applicable(console);
    RuleReport report = new RuleReport(here.orElse(null), console.out());
    List<RuleSpec> shown =
        rule.isPresent() ? rules : rules.stream().filter(report::canFire).toList();
    if (json.given()) {
      shown.forEach(report::json);
    } else if (rule.isPresent()) {
      report.whole(rule.get());
    } else {
      report.list(
          errno.map(Labels::errno).orElse(id.isEmpty() ? "all" : id + "*"), shown, rules.size());
    }
    return Status.OK;
  }

  /** Returns the ids of the rules that can fire on the machine, if there is one to look at. */
  private Optional<Set<String>> applicable(Console console) {
    if (all.given() || (machine.isLive() && !console.isLinux())) {
      return Optional.empty();
    }
    Checker checker = machine.checker(console);
    return Optional.of(checker.applicable().stream().map(RuleSpec::id).collect(Collectors.toSet()));
  }

  private static boolean gives(RuleSpec rule, Errno errno) {
    return rule.errno() == errno || rule.otherErrnos().contains(errno);
  }

  private static InputException unknown(String subject, RuleBook book) {
    List<String> known = new ArrayList<>(book.rules().stream().map(RuleSpec::id).toList());
    Arrays.stream(Errno.values()).map(Errno::name).forEach(known::add);
    return new InputException(
        SafeText.quoted(subject)
            + " is no rule, and no errno that perf_event_open returns"
            + NearNames.hint(subject, known));
  }
}
