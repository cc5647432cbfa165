package org.pmucaps.nojvm.patches;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.pmucaps.cli.commands.Status;
import org.pmucaps.cli.console.Console;
import org.pmucaps.model.InputException;
import org.pmucaps.nojvm.host.DirectKernel;
import org.pmucaps.nojvm.host.Errors;
import org.pmucaps.nojvm.host.Libc;
import org.pmucaps.rules.Table;
import org.pmucaps.teavm.patches.Patch;
import org.pmucaps.tools.verify.Kernel;
import org.teavm.interop.Address;

/** The few methods of pmucaps that need a JVM. */
@SuppressWarnings("DoNotCallSuggester") // Only the translator uses these.
public final class ProductPatches {
  private ProductPatches() {}

  @Patch(value = "org.pmucaps.cli.live.LinuxKernel", isStatic = true)
  public static Kernel load() {
    return new DirectKernel();
  }

  @Patch(value = "org.pmucaps.cli.commands.Workers", isStatic = true)
  public static int count() {
    return 1;
  }

  @Patch(value = "org.pmucaps.cli.commands.Workers", isStatic = true)
  public static <T> Supplier<T> start(Supplier<T> work) {
    T result = work.get();
    return () -> result;
  }

  /** A target may have no dmesg. This gives the same lines, after their priorities. */
  @Patch(value = "org.pmucaps.cli.commands.CaptureCommand", isStatic = true)
  public static InputStream dmesg() throws IOException {
    byte[] log = new byte[Errors.checked(Libc.kernelLog(Address.fromInt(0), 0))];
    int length = Errors.checked(Libc.kernelLog(Address.ofData(log), log.length));
    return new ByteArrayInputStream(
        new String(log, 0, length, UTF_8).replaceAll("(?m)^<\\d+>", "").getBytes(UTF_8));
  }

  /** The TOML parser works by reflection. */
  @Patch(value = "org.pmucaps.files.TomlFiles", isStatic = true)
  public static List<Table> read(Path folder, boolean relativeNames) {
    throw needsJar();
  }

  @Patch("org.pmucaps.cli.commands.TestRulesCommand")
  public static Status run(Object command, Console console) {
    throw needsJar();
  }

  @Patch(value = "org.pmucaps.cli.Main", isStatic = true)
  public static String moreMemory() {
    return "this executable takes at most 1 GB; pmucaps.jar can be given more";
  }

  private static InputException needsJar() {
    return new InputException(
        "this executable cannot read rule files; run the same command with 'java -jar pmucaps.jar', which can");
  }
}
