package org.pmucaps.input.pastes;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Event;

/**
 * One attr in a text, and each syscall that it was passed to.
 *
 * @param start the index of its first character
 * @param end the index after its last
 */
record Sighting(int start, int end, Event event, List<Call> calls) {
  static final int NO_FD = -1;

  /**
   * The arguments and the result of one {@code perf_event_open}.
   *
   * @param fd the descriptor that it returned, or {@link #NO_FD}
   * @param answer what it returned, or null if the text does not say
   */
  record Call(int pid, int cpu, int groupFd, long flags, int fd, @Nullable KernelAnswer answer) {
    boolean failed() {
      return answer != null && !answer.opened();
    }
  }
}
