package org.pmucaps.tools.verify;

import org.pmucaps.model.Attr;

/** The system calls that probing needs. The library has no native code, so it is handed these. */
public interface Kernel {
  /** Calls {@code perf_event_open}, and returns a descriptor or a negated errno. */
  int open(Attr attr, int pid, int cpu, int groupFd, long flags);

  /** Opens a folder for reading, and returns a descriptor or a negated errno. */
  int openFolder(String path);

  void close(int descriptor);

  /** Returns the id of the calling process. */
  int pid();

  /**
   * Leaves in effect for the calling thread only those of its original capabilities that are in a
   * mask, so -1 gives all back. Returns false if it cannot, and has changed nothing.
   */
  default boolean limitCapabilities(long mask) {
    return false;
  }

  /** Gives the kernel time to free what has been closed. */
  void pause(long millis);
}
