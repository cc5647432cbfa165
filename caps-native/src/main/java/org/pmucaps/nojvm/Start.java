package org.pmucaps.nojvm;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.pmucaps.cli.Main;
import org.pmucaps.cli.console.Console;
import org.pmucaps.nojvm.host.CStrings;
import org.pmucaps.nojvm.host.DescriptorInput;
import org.pmucaps.nojvm.host.DescriptorOutput;
import org.pmucaps.nojvm.host.Libc;
import org.teavm.interop.Address;
import org.teavm.interop.Export;
import org.teavm.interop.Unmanaged;
import org.teavm.runtime.ExceptionHandling;

/** What java.c and main.c call. */
@SuppressWarnings("StaticAssignmentOfThrowable")
public final class Start {
  // Made beforehand, since there is no room for them when they are needed.
  private static final Error FULL_HEAP = new OutOfMemoryError();
  private static final Error FULL_STACK = new StackOverflowError();

  private Start() {}

  /** Runs once, when the heap has been made, and so makes the errors above. */
  public static void main(String[] none) {}

  /** Runs a command line, and returns its exit status. */
  @Export(name = "java_command")
  static int command(Address arguments, Address environment) {
    Map<String, String> variables = new HashMap<>();
    for (String variable : CStrings.table(environment)) {
      int equals = Math.max(variable.indexOf('='), 0);
      variables.putIfAbsent(
          variable.substring(0, equals),
          variable.substring(Math.min(equals + 1, variable.length())));
    }
    return Main.run(
        CStrings.table(arguments),
        new Console(
            new DescriptorInput(0),
            new DescriptorOutput(1),
            new DescriptorOutput(2),
            new Console.Surroundings(
                variables, Path.of(""), true, Libc.isTerminal(1), Libc.isTerminal(2))));
  }

  @Export(name = "java_throw_full")
  @Unmanaged
  static void throwFull(boolean heap) {
    ExceptionHandling.throwException(heap ? FULL_HEAP : FULL_STACK);
  }
}
