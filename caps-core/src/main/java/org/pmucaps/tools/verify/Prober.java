package org.pmucaps.tools.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.syscall.HarmCheck;
import org.pmucaps.machine.OpenFlags;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.text.SafeText;

/**
 * Opens requests on the running kernel with their leaders disabled, and closes them again. This
 * process stands in for any process that a request names, and the root cgroup for any cgroup.
 */
public final class Prober {
  /** The waits before a request is asked again, where time may change the answer. */
  private static final long[] PAUSE_MILLIS = {10, 50, 250};

  private final Checker checker;
  private final Kernel kernel;
  private final Safety safety;
  private final List<Integer> descriptors = new ArrayList<>();

  /** Takes the checker of the machine that the kernel runs on. For one thread. */
  public Prober(Checker checker, Kernel kernel) {
    this.checker = checker;
    this.kernel = kernel;
    this.safety = new Safety(checker);
  }

  RuleBook book() {
    return checker.book();
  }

  public Trial probe(Request request) {
    return probe(Session.of(request)).get(0);
  }

  /**
   * Tries requests that are open together. Each trial's prediction is for the request as it was
   * opened, with its leader disabled.
   *
   * @throws InputException before anything is opened, if a request cannot be tried here
   */
  public List<Trial> probe(Session session) {
    List<Request> disarmed = session.requests().stream().map(Safety::disarmed).toList();
    HarmCheck harms = checker.harms(session.options());
    for (Request request : disarmed) {
      String obstacle = safety.obstacle(request, harms).orElse(null);
      if (obstacle != null) {
        throw new InputException(
            "request " + SafeText.quoted(request.id()) + " cannot be tried live: " + obstacle);
      }
    }
    List<Trial> trials = new ArrayList<>();
    try {
      for (Verdict predicted : checker.check(new Session(disarmed, session.options()))) {
        trials.add(trial(predicted));
      }
    } finally {
      closeFrom(0);
    }
    return trials;
  }

  /** Returns a request as it would be opened. */
  public static Request disarmed(Request request) {
    return Safety.disarmed(request);
  }

  /**
   * Returns the answer that the kernel gives twice, to a caller with no more capabilities than this
   * process. There is none if the request cannot be tried, or the answer speaks of the moment.
   */
  public Optional<Reply> steadyReply(Request asked) {
    Request request = disarmed(asked.by(null));
    Caller own = checker.machine().caller();
    Caller caller = Objects.requireNonNullElse(asked.caller(), own);
    boolean limited = !caller.equals(own);
    if (!own.includes(caller)
        || safety.obstacle(request).isPresent()
        || (limited && !kernel.limitCapabilities(caller.capabilities()))) {
      return Optional.empty();
    }
    try {
      Reply reply = ask(request);
      closeFrom(0);
      return reply.mayPass() ? Optional.empty() : Optional.of(ask(request)).filter(reply::equals);
    } finally {
      closeFrom(0);
      if (limited) {
        kernel.limitCapabilities(-1);
      }
    }
  }

  /** Asks until the kernel confirms the prediction, repeats itself, or has had time enough. */
  private Trial trial(Verdict predicted) {
    int held = descriptors.size();
    Reply reply = ask(predicted.request());
    boolean unknown = predicted.outcome() == Verdict.Outcome.UNKNOWN;
    boolean steady = unknown && !reply.mayPass();
    for (long millis : PAUSE_MILLIS) {
      if (reply.confirms(predicted) || (steady && !reply.mayPass())) {
        break;
      }
      closeFrom(held);
      if (reply.mayPass()) {
        kernel.pause(millis);
      }
      Reply again = ask(predicted.request());
      steady = again.equals(reply);
      reply = again;
    }
    Trial.Outcome outcome;
    if (reply.confirms(predicted)) {
      outcome = Trial.Outcome.AGREES;
    } else if (!steady || reply.isShortage()) {
      outcome = Trial.Outcome.TRANSIENT;
    } else {
      outcome = unknown ? Trial.Outcome.UNKNOWN : Trial.Outcome.MISMATCH;
    }
    return new Trial(predicted, reply, outcome);
  }

  /** Opens a request on each of its CPUs, and leaves it open unless it is refused. */
  private Reply ask(Request request) {
    int held = descriptors.size();
    int pid = target(request);
    for (int cpu : request.cpus().isEmpty() ? List.of(request.cpu()) : request.cpus()) {
      int leader = -1;
      List<Attr> attrs = request.attrs();
      for (int event = 0; event < attrs.size(); event++) {
        int result = kernel.open(attrs.get(event), pid, cpu, leader, OpenFlags.of(request));
        if (result < 0) {
          closeFrom(held);
          return new Reply(-result, event);
        }
        descriptors.add(result);
        leader = event == 0 ? result : leader;
      }
    }
    return Reply.OPENED;
  }

  private int target(Request request) {
    if (!OpenFlags.namesCgroup(request)) {
      return request.pid() > 0 ? kernel.pid() : request.pid();
    }
    String folder = safety.cgroupFolder().orElseThrow();
    int result = kernel.openFolder(folder);
    if (result < 0) {
      throw new InputException(
          "cannot open the cgroup " + folder + ": " + new Reply(-result, 0).errnoName());
    }
    descriptors.add(result);
    return result;
  }

  /** Closes members before their leader, whose end would leave them to count on their own. */
  private void closeFrom(int first) {
    while (descriptors.size() > first) {
      kernel.close(descriptors.remove(descriptors.size() - 1));
    }
  }

  /** Returns whether this process can open events on a cgroup. */
  boolean reachesCgroup() {
    int result = safety.cgroupFolder().map(kernel::openFolder).orElse(-1);
    if (result >= 0) {
      kernel.close(result);
    }
    return result >= 0;
  }
}
