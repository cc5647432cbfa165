package org.pmucaps.cli;

import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import org.pmucaps.cli.commands.Command;
import org.pmucaps.cli.commands.Commands;
import org.pmucaps.cli.commands.Status;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.console.Output;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.cli.options.UsageException;
import org.pmucaps.files.FileInput;
import org.pmucaps.model.InputException;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.SafeText;
import org.pmucaps.text.TextInput;

/** The {@code pmucaps} program. */
public final class Main {
  private final Console console;
  private String helpCommand = "pmucaps --help";

  private Main(Console console) {
    this.console = console;
  }

  public static void main(String[] arguments) {
    preparePicocli();
    WarmUp.start();
    System.exit(run(List.of(arguments), Console.system()));
  }

  /**
   * picocli would look up java.sql and java.time by reflection, for converters that we never use.
   */
  static void preparePicocli() {
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
  }

  /** Runs one command line and returns its exit status. No failure gets out as an exception. */
  public static int run(List<String> arguments, Console console) {
    try {
      Status status = new Main(console).guarded(arguments);
      console.out().flush();
      console.err().flush();
      return status.code();
    } catch (Output.Failure failure) {
      if (failure.isClosedPipe()) {
        return Status.CLOSED_PIPE.code();
      }
      try {
        console.error("cannot write the output: " + failure.getMessage());
      } catch (Output.Failure nowhereToSayIt) {
        // Standard error has failed too, so only the exit status can report it.
      }
      return Status.BAD_INPUT.code();
    }
  }

  private Status guarded(List<String> arguments) {
    try {
      return dispatch(straightened(arguments));
    } catch (Output.Failure failure) {
      throw failure;
    } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError failure) {
      console.out().flush();
      report(failure);
      return Status.BAD_INPUT;
    }
  }

  private Status dispatch(List<String> arguments) {
    if (arguments.isEmpty()) {
      Help.overview(Console.printer(console.err()));
      return Status.BAD_INPUT;
    }
    String name = arguments.get(0);
    List<String> rest = arguments.subList(1, arguments.size());
    switch (name) {
      case "-V", "--version", "version" -> console.printer().line(Help.version());
      case "-h", "--help", "help" -> {
        if (!rest.isEmpty()) {
          return invoke(find(rest.get(0)), List.of("--help"));
        }
        Help.overview(console.printer());
      }
      default -> {
        return invoke(find(name), rest);
      }
    }
    return Status.OK;
  }

  private Status invoke(Commands.Entry entry, List<String> arguments) {
    helpCommand = "pmucaps " + entry.name() + " --help";
    Usage usage = new Usage(entry.name(), entry.summary());
    Command command = entry.declare(usage);
    if (usage.parse(arguments)) {
      return command.run(console);
    }
    usage.printHelp(console.printer());
    return Status.OK;
  }

  private static Commands.Entry find(String name) {
    List<String> names = new ArrayList<>();
    for (Commands.Entry entry : Commands.ALL) {
      if (entry.name().equalsIgnoreCase(name)) {
        return entry;
      }
      names.add(entry.name());
    }
    throw new UsageException(
        name.startsWith("-")
            ? "a command must come before " + SafeText.quoted(name)
            : "there is no command " + SafeText.quoted(name) + NearNames.hint(name, names));
  }

  /**
   * Mends the dashes and quotes of a command from a web page. Other words may be files' real names.
   */
  private static List<String> straightened(List<String> arguments) {
    List<String> straight = new ArrayList<>();
    for (String argument : arguments) {
      String mended = TextInput.straighten(argument);
      if (isQuoted(mended) && !isQuoted(argument)) {
        // The shell removes straight quotes, but passes curly ones on.
        straight.add(mended.substring(1, mended.length() - 1));
      } else {
        straight.add(mended.startsWith("-") && !argument.startsWith("-") ? mended : argument);
      }
    }
    return straight;
  }

  private static boolean isQuoted(String word) {
    return word.length() > 1
        && "'\"".indexOf(word.charAt(0)) >= 0
        && word.endsWith(word.substring(0, 1));
  }

  private void report(Throwable failure) {
    if (failure instanceof UsageException) {
      console.error(failure.getMessage() + "\nSee '" + helpCommand + "'.");
    } else if (failure instanceof InputException input) {
      console.errors().print(input);
    } else if (failure instanceof InvalidPathException path) {
      console.error(
          SafeText.quoted(path.getInput()) + " cannot be a file's name here: " + path.getReason());
    } else if (failure instanceof UncheckedIOException io && io.getCause() != null) {
      console.error(FileInput.reason(io.getCause()) + " (" + io.getMessage() + ")");
    } else if (failure instanceof OutOfMemoryError) {
      console.error("out of memory; " + moreMemory());
    } else {
      StackTraceElement[] frames = failure.getStackTrace();
      console.error(
          "a bug in pmucaps: "
              + failure
              + (frames.length > 0 ? ", in " + frames[0] : "")
              + "\nPlease report it, with this command and the output of 'pmucaps capture'.");
    }
  }

  private static String moreMemory() {
    return "give Java more, as with PMUCAPS_JAVA_OPTS=-Xmx2g";
  }
}
