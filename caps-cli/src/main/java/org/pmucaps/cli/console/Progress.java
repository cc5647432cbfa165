package org.pmucaps.cli.console;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A count that redraws itself on a terminal and is wiped when closed. Threads may share it. */
public final class Progress implements AutoCloseable {
  private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final @Nullable Output terminal;
  private final String things;
  private final long total;
  private long done;
  private long drawnAt = System.nanoTime();
  private int drawnWidth;

  Progress(@Nullable Output terminal, String things, long total) {
    this.terminal = terminal;
    this.things = things;
    this.total = total;
  }

  /** Counts one more thing as done. */
  public synchronized void step() {
    done++;
    if (terminal != null && System.nanoTime() - drawnAt >= REDRAW_NANOS) {
      String line = done + (total > 0 ? " of " + total : "") + " " + things;
      terminal.append("\r" + line);
      terminal.flush();
      drawnAt = System.nanoTime();
      drawnWidth = line.length();
    }
  }

  /** Wipes the count, so that something else can be printed. A later step draws it again. */
  @Override
  public synchronized void close() {
    if (terminal != null && drawnWidth > 0) {
      terminal.append("\r" + " ".repeat(drawnWidth) + "\r");
      terminal.flush();
      drawnWidth = 0;
    }
  }
}
