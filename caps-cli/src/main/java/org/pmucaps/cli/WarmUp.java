package org.pmucaps.cli;

import java.util.concurrent.FutureTask;
import org.pmucaps.Machine;
import org.pmucaps.Preflight;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/**
 * Nearly every command needs the rules and the engine. Another core can load them, and link their
 * code by checking one request on a made-up machine, while this one parses the arguments.
 */
final class WarmUp implements Runnable {
  private static final String MACHINE =
      """
      /sys/bus/event_source/devices/software/type:1
      /proc/sys/kernel/arch:x86_64
      /proc/sys/kernel/osrelease:6.12.0
      /proc/sys/kernel/perf_event_paranoid:2
      """;

  private WarmUp() {}

  static void start() {
    // FutureTask swallows any failure: the command will meet the same one, and report it.
    Thread thread = new Thread(new FutureTask<Void>(new WarmUp(), null), "warm-up");
    thread.setDaemon(true);
    try {
      thread.start();
    } catch (OutOfMemoryError noMoreThreads) {
      // The command runs without it. Escaping from main, this would exit with 1, as a refusal does.
    }
  }

  @Override
  public void run() {
    Preflight.of(Machine.parse(MACHINE))
        .check(Attr.builder().set(Field.EXCLUDE_KERNEL).build())
        .fixes();
  }
}
