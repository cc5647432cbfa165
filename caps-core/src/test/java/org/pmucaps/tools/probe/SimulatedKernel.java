package org.pmucaps.tools.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.pmucaps.engine.Checker;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.tools.verify.Kernel;

/** Answers as the rules do on a machine's full capture, with the likeliest of what that lacks. */
class SimulatedKernel implements Kernel {
  /** Each call, as the group up to its event. */
  final List<Request> calls = new ArrayList<>();

  final Map<Integer, List<Attr>> groups = new HashMap<>();
  Caller caller;
  private final Checker truth;
  private int next = 3;

  SimulatedKernel(Checker truth) {
    this.truth = truth;
    this.caller = truth.machine().caller();
  }

  @Override
  public int open(Attr attr, int pid, int cpu, int groupFd, long flags) {
    boolean leads = groupFd == -1 || (flags & Request.FD_NO_GROUP) != 0;
    assertThat(!leads || attr.has(Field.DISABLED)).as("a leader is disabled").isTrue();
    List<Attr> group = new ArrayList<>(groups.getOrDefault(groupFd, List.of()));
    group.add(attr);
    Request request =
        Request.of(group.toArray(Attr[]::new)).on(pid, cpu).withFlags(flags).by(caller);
    calls.add(request);
    Errno errno = answer(request);
    if (errno != null) {
      return -errno.number();
    }
    groups.replace(groupFd, group);
    groups.put(next, group);
    return next++;
  }

  Errno answer(Request request) {
    return truth.everyRun(request, Integer.MAX_VALUE).get(0).errno();
  }

  @Override
  public boolean limitCapabilities(long mask) {
    caller = new Caller(truth.machine().caller().capabilities() & mask);
    return true;
  }

  @Override
  public int openFolder(String path) {
    return -Errno.ENOENT.number();
  }

  @Override
  public void close(int descriptor) {
    groups.remove(descriptor);
  }

  @Override
  public int pid() {
    return 4242;
  }

  @Override
  public void pause(long millis) {}
}
