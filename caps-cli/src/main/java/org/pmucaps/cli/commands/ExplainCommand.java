package org.pmucaps.cli.commands;

import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.Usage;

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
                + " can fire on the machine, the likely ones first. Given one of perf's messages, it checks the event that is named.")
        .example("What does perf mean by this?", "'The cycles:u event is not supported.'")
        .example("My profiler said this. What can cause it here?", "'Invalid argument'")
        .example("What does this rule mean?", "access.kernel-needs-perfmon")
        .example("What gives errno 95 on any machine?", "95 --all");
    words =
        usage.operands(
            "RULE|ERRNO",
            "A rule's id or the start of one; an errno's name, number or text; what perf printed. Default: every rule.");
    all = usage.flag("--all", "Look at no machine, and take every rule.");
    machine = new MachineOptions(usage);
    json = usage.json();
  }

  @Override
  public Status run(Console console) {
    machine.refuseWith(all);
    String subject = String.join(" ", words.values());
    if (all.given() || (machine.isLive() && !console.isLinux())) {
      console.report(json.given()).explain(machine.knowledge().rules(console), subject);
    } else {
      console.report(json.given()).explain(machine.preflight(console), subject);
    }
    return Status.OK;
  }
}
