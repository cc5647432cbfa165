package org.pmucaps.tools.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.pmucaps.model.Attr;

/** Gives scripted errnos, the last for ever, and notes every call. 0 opens. */
final class FakeKernel implements Kernel {
  static final int PID = 4242;

  final List<Call> calls = new ArrayList<>();
  final Deque<Integer> open = new ArrayDeque<>();
  long paused;
  int mostOpen;
  private final int[] errnos;
  private int next = 3;

  record Call(Attr attr, int pid, int cpu, int groupFd, long flags) {}

  FakeKernel(int... errnos) {
    this.errnos = errnos;
  }

  @Override
  public int open(Attr attr, int pid, int cpu, int groupFd, long flags) {
    int errno = errnos[Math.min(calls.size(), errnos.length - 1)];
    calls.add(new Call(attr, pid, cpu, groupFd, flags));
    return errno == 0 ? openFolder("") : -errno;
  }

  @Override
  public int openFolder(String path) {
    open.push(next);
    mostOpen = Math.max(mostOpen, open.size());
    return next++;
  }

  @Override
  public void close(int descriptor) {
    assertThat(descriptor).as("members close before their leader").isEqualTo(open.pop());
  }

  @Override
  public int pid() {
    return PID;
  }

  @Override
  public void pause(long millis) {
    paused += millis;
  }
}
