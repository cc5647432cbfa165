package org.pmucaps.fixes;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Checker;
import org.pmucaps.facts.CallingProcess;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Request;

/**
 * What a fix asks of the machine's owner.
 *
 * @param granted the capabilities that the caller gains
 * @param paranoid the new level, or null if it stays
 * @param settings the other sysctls that change, by their full name
 * @param commands what rules say must be run besides
 * @param unconfined whether the caller's seccomp filter has to go
 */
record Privilege(
    Caller granted,
    @Nullable Integer paranoid,
    Map<String, Long> settings,
    List<String> commands,
    boolean unconfined) {
  private static final String SYSCTL = "sysctl.";
  private static final String SECCOMP = MachineFact.PROCESS_SECCOMP.id();
  private static final Caller ADMIN = Caller.of("sys_admin");
  private static final Caller PERFMON = Caller.of("perfmon");

  Privilege(
      Caller granted,
      @Nullable Integer paranoid,
      Map<String, Long> settings,
      List<String> commands) {
    this(granted, paranoid, settings, commands, false);
  }

  static Privilege of(Request asked, FixDraft draft) {
    Request now = draft.requests().get(0);
    long gained =
        Objects.requireNonNull(now.caller()).capabilities()
            & ~Objects.requireNonNull(asked.caller()).capabilities();
    Map<String, Long> settings = new TreeMap<>();
    draft
        .assumptions()
        .forEach(
            (fact, value) -> {
              if (fact.startsWith(SYSCTL)) {
                settings.put(
                    "kernel." + fact.substring(SYSCTL.length()).replace("yama_", "yama."),
                    Long.valueOf(value));
              }
            });
    return new Privilege(
        new Caller(gained),
        Objects.equals(now.paranoid(), asked.paranoid()) ? null : now.paranoid(),
        settings,
        draft.commands(),
        draft.assumptions().containsKey(SECCOMP));
  }

  Privilege withoutFilter() {
    return new Privilege(granted, paranoid, settings, commands, true);
  }

  /**
   * Orders fixes: a setting, then one capability for one program, then a level for everyone, and
   * CAP_SYS_ADMIN last.
   */
  int cost() {
    int capabilities =
        20 * Long.bitCount(granted.capabilities()) + (granted.includes(ADMIN) ? 15 : 0);
    int level = paranoid == null ? 0 : paranoid >= 2 ? 15 : 24 - 2 * paranoid;
    return capabilities + level + 15 * (settings.size() + commands.size() + (unconfined ? 1 : 0));
  }

  /** Returns whether this asks for nothing that another does not. */
  boolean isWithin(Privilege other) {
    Caller covered = other.granted.includes(ADMIN) ? other.granted.plus(PERFMON) : other.granted;
    return covered.includes(granted)
        && (paranoid == null || (other.paranoid != null && other.paranoid <= paranoid))
        && (other.unconfined || !unconfined)
        && other.settings.entrySet().containsAll(settings.entrySet())
        && other.commands.containsAll(commands);
  }

  List<String> summaries() {
    List<String> parts = new ArrayList<>();
    if (unconfined) {
      parts.add("run without the seccomp filter");
    }
    if (!granted.equals(Caller.USER)) {
      parts.add(
          "give the tool "
              + String.join(" and ", names().stream().map(name -> "CAP_" + name).toList()));
    }
    if (paranoid != null) {
      parts.add("lower perf_event_paranoid to " + paranoid + ", for every user");
    }
    settings.forEach((name, value) -> parts.add("set " + name + " to " + value));
    return parts;
  }

  /** Returns what to run. In a container, capabilities come from whoever starts it. */
  List<String> commandsOn(Checker checker) {
    List<String> all = new ArrayList<>();
    boolean ownUsers = checker.fact(MachineFact.PROCESS_USER_NAMESPACE.id()).is(true);
    boolean contained =
        ownUsers
            || unconfined
            || checker.fact(SECCOMP).is(true)
            || checker.fact(MachineFact.PROCESS_PID_NAMESPACE.id()).is(true);
    if (unconfined || (!granted.equals(Caller.USER) && contained)) {
      all.addAll(restart(checker, ownUsers));
    } else if (!granted.equals(Caller.USER)) {
      all.add(
          "sudo setcap "
              + joined("CAP_%s", ",").toLowerCase(Locale.ROOT)
              + "=ep \"$(command -v perf)\"  # or your own tool");
    }
    String where = contained ? "  # on the host" : "";
    if (paranoid != null) {
      all.add("sudo sysctl kernel.perf_event_paranoid=" + paranoid + where);
    }
    settings.forEach((name, value) -> all.add("sudo sysctl " + name + "=" + value + where));
    all.addAll(commands);
    return all;
  }

  /** Returns the options to start the container with. Only root's engine can give privilege. */
  private List<String> restart(Checker checker, boolean ownUsers) {
    StringJoiner options = new StringJoiner(" ", "docker run ", " IMAGE");
    StringJoiner context = new StringJoiner(", ", "securityContext: {", "}");
    boolean grants = !granted.equals(Caller.USER);
    boolean hostUsers = grants && ownUsers;
    if (hostUsers) {
      options.add("--userns=host");
    }
    if (grants && !CallingProcess.isContainersRoot(checker.machine())) {
      options.add("--user 0");
      context.add("runAsUser: 0, runAsNonRoot: false");
    }
    if (grants) {
      options.add(joined("--cap-add=%s", " "));
      context.add("capabilities: {add: [" + joined("\"%s\"", ", ") + "]}");
    }
    if (unconfined) {
      options.add("--security-opt seccomp=unconfined");
      context.add("seccompProfile: {type: Unconfined}");
    }
    return List.of(
        (hostUsers ? "sudo " : "") + options + "  # or " + (grants ? "sudo " : "") + "podman run",
        "# or in Kubernetes, " + (hostUsers ? "hostUsers: true and " : "") + context);
  }

  private List<String> names() {
    return List.of(granted.toString().toUpperCase(Locale.ROOT).split(","));
  }

  private String joined(String pattern, String separator) {
    return names().stream()
        .map(name -> pattern.replace("%s", name))
        .collect(Collectors.joining(separator));
  }
}
