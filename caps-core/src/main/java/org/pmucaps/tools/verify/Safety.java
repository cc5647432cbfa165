package org.pmucaps.tools.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.syscall.HarmCheck;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.OpenFlags;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;

/** What may be put to the running kernel, and in what form, so that nothing counts or fires. */
final class Safety {
  private final Checker checker;
  private final @Nullable String cgroupFolder;

  Safety(Checker checker) {
    this.checker = checker;
    this.cgroupFolder = cgroupFolder(checker.machine().lines(MachinePaths.MOUNTS));
  }

  /** Returns the request with every event that leads a group disabled. */
  static Request disarmed(Request request) {
    boolean allLead = (request.flags() & Request.FD_NO_GROUP) != 0;
    List<Event> events = new ArrayList<>();
    for (Event event : request.events()) {
      events.add(
          events.isEmpty() || allLead ? event.with(event.attr().with(Field.DISABLED, 1)) : event);
    }
    return request.withEvents(events);
  }

  /** Returns the root of the hierarchy that has the perf_event controller, if it is mounted. */
  Optional<String> cgroupFolder() {
    return Optional.ofNullable(cgroupFolder);
  }

  /** Returns why a request that stands alone cannot be put to this kernel by this process. */
  Optional<String> obstacle(Request request) {
    return obstacle(request, checker.harms(Session.Options.NONE));
  }

  /** The same for the next request of a session, whose earlier ones {@code harms} has seen. */
  Optional<String> obstacle(Request request, HarmCheck harms) {
    Request asked = checker.spelledOut(request);
    Request own = checker.spelledOut(request.by(null).atParanoid(null));
    if (!Objects.equals(asked.caller(), own.caller())) {
      return Optional.of("it is for another caller than this process");
    } else if (!Objects.equals(asked.paranoid(), own.paranoid())) {
      return Optional.of(
          "it is for perf_event_paranoid "
              + asked.paranoid()
              + ", and this machine's is "
              + Objects.toString(own.paranoid(), "unknown"));
    } else if (request.target() == Request.Target.OTHER_USER) {
      return Optional.of("it is for another user's process, and no other process is touched");
    } else if (OpenFlags.namesCgroup(request) && cgroupFolder == null) {
      return Optional.of("it is for a cgroup, and no cgroup file system is mounted");
    } else if (!request.attrs().stream().allMatch(Attr::isComplete)) {
      return Optional.of("the input hides some of its fields");
    } else if (request.attrs().stream().anyMatch(this::plantsProbe)) {
      return Optional.of(
          "it names a kprobe or a uprobe by pointer or address, which would plant it");
    }
    return harms
        .of(request)
        .map(rule -> "it may harm the kernel (" + rule.id() + "). " + rule.why());
  }

  /** A probe goes into the code when its event is opened, whether or not that is disabled. */
  private boolean plantsProbe(Attr attr) {
    String pmu = checker.machine().pmuOfType(attr.get(Field.TYPE)).map(SysfsPmu::name).orElse("");
    return (pmu.equals("kprobe") || pmu.equals("uprobe"))
        && (attr.has(Field.CONFIG1) || attr.has(Field.CONFIG2));
  }

  /** The controller is on the unified hierarchy unless an old one has claimed it. */
  private static @Nullable String cgroupFolder(List<String> mounts) {
    String unified = null;
    for (String mount : mounts) {
      String[] words = mount.split(" ", -1);
      if (words.length > 3 && words[2].equals("cgroup") && words[3].contains("perf_event")) {
        return words[1];
      } else if (words.length > 3 && words[2].equals("cgroup2") && unified == null) {
        unified = words[1];
      }
    }
    return unified;
  }
}
