package org.pmucaps.cli.commands;

import java.util.List;
import java.util.function.Function;
import org.pmucaps.cli.options.Usage;

/** Every command. Only the one that is invoked gets built, which keeps start-up short. */
public final class Commands {
  /** In the order of the help. */
  public static final List<Entry> ALL =
      List.of(
          new Entry("show", "What can this machine measure, and what may I?", ShowCommand::new),
          new Entry(
              "list", "Which events are there, and which would open for me?", ListCommand::new),
          new Entry("capture", "This machine in one text file.", CaptureCommand::new),
          new Entry(
              "check", "Would this open? If not, why not, and what would?", CheckCommand::new),
          new Entry(
              "explain",
              "What does this rule mean? What can cause this errno here?",
              ExplainCommand::new),
          new Entry("encode", "Which attr does this event string mean here?", EncodeCommand::new),
          new Entry("decode", "Which event does this attr mean here?", DecodeCommand::new),
          new Entry(
              "plan", "How do I count all these events, in the fewest passes?", PlanCommand::new),
          new Entry(
              "inspect",
              "What does this perf.data file hold, and which perf can read it?",
              InspectCommand::new),
          new Entry("diff", "What changes between two machines, or two kernels?", DiffCommand::new),
          new Entry("fleet", "On which of my machines does this work?", FleetCommand::new),
          new Entry(
              "test-rules", "Do my rule files do what their examples say?", TestRulesCommand::new),
          new Entry(
              "verify",
              "Does this machine's kernel agree with the predictions?",
              VerifyCommand::new));

  private Commands() {}

  /**
   * A command's name, what it answers in one line, and its constructor, as in {@code new
   * Entry("check", "Would this open?", CheckCommand::new)}.
   */
  public record Entry(String name, String summary, Function<Usage, Command> constructor) {
    /** Makes the command, which declares its arguments. */
    public Command declare(Usage usage) {
      return constructor.apply(usage);
    }
  }
}
