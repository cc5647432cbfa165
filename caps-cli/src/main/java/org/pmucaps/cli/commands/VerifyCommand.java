package org.pmucaps.cli.commands;

import java.nio.file.Path;
import java.util.List;
import org.pmucaps.Internals;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.console.Progress;
import org.pmucaps.cli.live.LinuxKernel;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.engine.Checker;
import org.pmucaps.files.Recorder;
import org.pmucaps.report.VerificationJson;
import org.pmucaps.report.VerificationText;
import org.pmucaps.text.Limits;
import org.pmucaps.tools.verify.Trial;
import org.pmucaps.tools.verify.Verification;

/** {@code pmucaps verify}: generated requests, put to the running kernel. */
final class VerifyCommand implements Command {
  private static final long USUAL_COUNT = 5000;
  private static final long USUAL_SEED = 1;

  private final Option<Long> count;
  private final Option<Long> seed;
  private final Option<String> out;
  private final Option<String> json;
  private final MachineOptions machine;

  VerifyCommand(Usage usage) {
    usage
        .describe(
            "Generates requests that suit this machine, opens each one disabled, closes it at once, and"
                + " compares the kernel's answer with the prediction. It changes no setting and needs no root.",
            "Exits with 1 if there is a mismatch. An unknown prediction is counted, and is none.")
        .example("Test the predictions here", "")
        .example("Record a mismatch for a bug report", "--seed 7 --out recording");
    count =
        usage.option(
            "--count",
            "N",
            Usage.number(1, Limits.VERIFY_REQUESTS),
            "Try N requests. Default: " + USUAL_COUNT + ".");
    seed =
        usage.option(
            "--seed",
            "N",
            Usage.number(0, Long.MAX_VALUE),
            "Draw other requests; a seed gives the same ones on the same machine. Default: "
                + USUAL_SEED
                + ".");
    out =
        usage.option(
            "--out", "FOLDER", "Write a capture and a recording there, as the fixtures have them.");
    json = usage.json();
    machine = new MachineOptions(usage);
  }

  @Override
  public Status run(Console console) {
    machine.requireOwnProcess("verify", console);
    Checker checker = Internals.checker(machine.preflight(console));
    Recorder recorder = out.given() ? new Recorder(console.path(out.get())) : null;
    int requests = count.value().orElse(USUAL_COUNT).intValue();
    Verification result;
    try (Progress progress = console.progress("requests", requests)) {
      result =
          Verification.run(
              checker,
              LinuxKernel.load(),
              seed.value().orElse(USUAL_SEED),
              requests,
              trial -> {
                if (recorder != null) {
                  recorder.add(trial);
                }
                progress.step();
              });
    }
    List<String> written =
        recorder == null
            ? List.of()
            : recorder.finish(checker.machine(), result.seed()).stream()
                .map(Path::toString)
                .toList();
    if (json.given()) {
      console.printer().json(VerificationJson.of(result, written));
    } else {
      new VerificationText(checker, console.printer()).print(result, written);
    }
    return result.count(Trial.Outcome.MISMATCH) > 0 ? Status.FAILED : Status.OK;
  }
}
