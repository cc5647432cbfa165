package org.pmucaps.cli.console;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.pmucaps.Report;
import org.pmucaps.files.FileInput;
import org.pmucaps.model.Finding;
import org.pmucaps.model.InputException;
import org.pmucaps.report.Printer;

/** All that a command knows of its process, so that tests can run commands without starting one. */
public final class Console {
  private final InputStream in;
  private final Output out;
  private final Output err;
  private final Surroundings surroundings;

  private boolean inTaken;

  public Console(InputStream in, OutputStream out, OutputStream err, Surroundings surroundings) {
    this.in = in;
    this.out = new Output(out, surroundings.outIsTerminal() && surroundings.allowsColour());
    this.err = new Output(err, surroundings.errIsTerminal() && surroundings.allowsColour());
    this.surroundings = surroundings;
  }

  /** Returns this process's console. System.out is no use: it hides a full disk. */
  public static Console system() {
    return new Console(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        Surroundings.system());
  }

  /** The launcher asks the shell. Without it, Linux tells; Java cannot, for one stream alone. */
  private static boolean isTerminal(int descriptor) {
    String terminals = System.getProperty("pmucaps.terminals");
    if (terminals != null) {
      return terminals.contains(Integer.toString(descriptor));
    }
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException e) {
      return false;
    }
  }

  /** Opens the file of this name, or standard input for {@code -}. */
  public InputStream open(String name) {
    if (!name.equals("-")) {
      return FileInput.open(path(name));
    } else if (inTaken) {
      throw new InputException("standard input (-) can stand for only one file");
    }
    inTaken = true;
    return in;
  }

  /** Returns what messages call the input that {@link #open} opens. */
  public static String nameOf(String name) {
    return name.equals("-") ? "standard input" : name;
  }

  public Output out() {
    return out;
  }

  public Output err() {
    return err;
  }

  /** Returns a report on standard output. */
  public Report report(boolean json) {
    return json ? Report.json(out) : Report.text(out).withColour(out.hasColour());
  }

  /** Returns a report on standard error. */
  public Report errors() {
    return Report.text(err).withColour(err.hasColour());
  }

  /** Returns standard output, for the commands that have no report in the public API. */
  public Printer printer() {
    return printer(out);
  }

  public static Printer printer(Output stream) {
    return new Printer(stream, stream.hasColour());
  }

  /** Returns the file that the user means by a name on the command line. */
  public Path path(String name) {
    if (name.isEmpty()) {
      throw new InputException("a file's name is empty");
    }
    return surroundings.folder().resolve(name);
  }

  /** Says on standard error that something was passed over, or may be wrong. */
  public void warn(String message) {
    tell(Finding.Severity.WARNING, message);
  }

  /** Says on standard error what is worth knowing, where standard output is kept for JSON. */
  public void note(String message) {
    tell(Finding.Severity.NOTE, message);
  }

  /** Says on standard error why a command cannot go on. Later lines may show the place. */
  public void error(String message) {
    tell(Finding.Severity.ERROR, message);
  }

  private void tell(Finding.Severity level, String message) {
    printer(err).message(level, message);
    err.flush();
  }

  /** Starts a count on standard error, if that is a terminal. A total of 0 is an unknown one. */
  public Progress progress(String things, long total) {
    return new Progress(surroundings.errIsTerminal() ? err : null, things, total);
  }

  public boolean isLinux() {
    return surroundings.linux();
  }

  /**
   * Refuses to go on unless this is Linux.
   *
   * @param work what needs Linux, such as "verify"
   * @param instead what to do on another system
   */
  public void requireLinux(String work, String instead) {
    if (!surroundings.linux()) {
      throw new InputException(work + " needs Linux; " + instead);
    }
  }

  /**
   * Where the process runs.
   *
   * @param folder what relative names start from
   */
  public record Surroundings(
      Map<String, String> environment,
      Path folder,
      boolean linux,
      boolean outIsTerminal,
      boolean errIsTerminal) {
    public static Surroundings system() {
      boolean linux = System.getProperty("os.name", "").equals("Linux");
      return new Surroundings(System.getenv(), Path.of(""), linux, isTerminal(1), isTerminal(2));
    }

    private boolean allowsColour() {
      return environment.getOrDefault("NO_COLOR", "").isEmpty()
          && !environment.getOrDefault("TERM", "").equals("dumb");
    }
  }
}
