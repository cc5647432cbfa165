package org.pmucaps.facts;

import static org.pmucaps.machine.MachinePaths.LIMITS;
import static org.pmucaps.machine.MachinePaths.PID_NAMESPACE;
import static org.pmucaps.machine.MachinePaths.STATUS;
import static org.pmucaps.machine.MachinePaths.UID_MAP;
import static org.pmucaps.machine.MachinePaths.USER_NAMESPACE;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Caller;
import org.pmucaps.text.Numbers;

/** The process that read the machine. Where none is recorded, it is a plain user's. */
public final class CallingProcess {
  // The kernel gives its initial namespaces fixed inode numbers.
  private static final String INITIAL_PIDS = "pid:[4026531836]";
  private static final String INITIAL_USERS = "user:[4026531837]";

  private CallingProcess() {}

  /** Returns its capabilities. Those held in another user namespace count for nothing here. */
  public static Caller caller(MachineSnapshot machine) {
    return userNamespace(machine).is(true) ? Caller.USER : effective(machine);
  }

  /** Returns the capabilities that sudo gives it: in a container, only those of the container. */
  public static Caller underSudo(MachineSnapshot machine) {
    return userNamespace(machine).is(true) ? Caller.USER : attainable(machine);
  }

  /** Returns whether it holds what root does in any container that has not dropped everything. */
  public static boolean isContainersRoot(MachineSnapshot machine) {
    return effective(machine).includes(Caller.of("chown,setuid"));
  }

  /** Returns whether it, or root under sudo, may trace the other users of its user namespace. */
  public static FactValue tracesItsNamespace(MachineSnapshot machine) {
    Caller ptrace = Caller.of("sys_ptrace");
    if (effective(machine).includes(ptrace)) {
      return FileEvidence.read(true, STATUS, "CapEff has CAP_SYS_PTRACE");
    }
    return attainable(machine).includes(ptrace)
        ? FactValue.unknown("root in that namespace has it", false, true)
        : FileEvidence.read(false, STATUS, "CapEff lacks CAP_SYS_PTRACE");
  }

  /** Returns whether its bounding set, which is what a container is given, has privilege. */
  public static FactValue boundsPrivilege(MachineSnapshot machine) {
    Optional<Caller> bound = capabilities(machine, "CapBnd");
    if (bound.isEmpty()) {
      return FactValue.unknown(STATUS, true, false);
    }
    boolean has =
        bound.get().includes(Caller.of("perfmon")) || bound.get().includes(Caller.of("sys_admin"));
    return FileEvidence.read(has, STATUS, "CapBnd " + machine.field(STATUS, "CapBnd").orElse(""));
  }

  /** Returns whether its bounding set has a capability, which the kernel then knows. */
  static boolean isBoundTo(MachineSnapshot machine, Caller capability) {
    return capabilities(machine, "CapBnd").filter(set -> set.includes(capability)).isPresent();
  }

  /** No file shows it, but default profiles refuse a container that was given no privilege. */
  public static FactValue filterRefusesPerf(MachineSnapshot machine) {
    boolean likely = pidNamespace(machine).is(true) && boundsPrivilege(machine).is(false);
    return FactValue.unknown(
        "no file shows what a filter does; check --live asks the kernel", likely, !likely);
  }

  private static Caller effective(MachineSnapshot machine) {
    return capabilities(machine, "CapEff").orElse(Caller.USER);
  }

  /** With no_new_privs, sudo gives nothing. */
  private static Caller attainable(MachineSnapshot machine) {
    return machine.field(STATUS, "NoNewPrivs").orElse("").equals("1")
        ? effective(machine)
        : capabilities(machine, "CapBnd").orElse(Caller.ROOT);
  }

  private static Optional<Caller> capabilities(MachineSnapshot machine, String set) {
    OptionalLong mask = Numbers.tryParse(machine.field(STATUS, set).orElse(""), 16);
    return mask.isPresent() ? Optional.of(new Caller(mask.getAsLong())) : Optional.empty();
  }

  static FactValue seccomp(MachineSnapshot machine) {
    Optional<String> mode = machine.field(STATUS, "Seccomp");
    return mode.isPresent()
        ? FileEvidence.read(!mode.get().equals("0"), STATUS, "Seccomp " + mode.get())
        : plainUser();
  }

  static FactValue userNamespace(MachineSnapshot machine) {
    Optional<String> link = machine.value(USER_NAMESPACE);
    if (link.isPresent()) {
      return FileEvidence.read(!link.get().equals(INITIAL_USERS), USER_NAMESPACE, link.get());
    }
    Optional<String> map = machine.value(UID_MAP);
    if (map.isEmpty()) {
      return plainUser();
    }
    String range = String.join(" ", words(map.get()));
    return FileEvidence.inferred(!range.equals("0 0 4294967295"), UID_MAP, range);
  }

  static FactValue pidNamespace(MachineSnapshot machine) {
    Optional<String> link = machine.value(PID_NAMESPACE);
    if (link.isPresent()) {
      return FileEvidence.read(!link.get().equals(INITIAL_PIDS), PID_NAMESPACE, link.get());
    }
    List<String> ids = words(machine.field(STATUS, "NSpid").orElse(""));
    return ids.size() > 1
        ? FileEvidence.read(true, STATUS, "NSpid " + String.join(" ", ids))
        : plainUser();
  }

  static FactValue softLimit(MachineSnapshot machine, String name) {
    return limit(machine, name, 0);
  }

  static FactValue hardLimit(MachineSnapshot machine, String name) {
    return limit(machine, name, 1);
  }

  private static FactValue limit(MachineSnapshot machine, String name, int column) {
    String line = machine.lineWith(LIMITS, name).orElse("");
    List<String> values = words(line.startsWith(name) ? line.substring(name.length()) : "");
    String text = column < values.size() ? values.get(column) : "";
    OptionalLong limit = text.equals("unlimited") ? OptionalLong.of(-1) : Numbers.tryParse(text);
    if (limit.isEmpty()) {
      return FactValue.unknown(LIMITS);
    }
    long value = limit.getAsLong() < 0 ? Long.MAX_VALUE : limit.getAsLong();
    return FileEvidence.read(value, LIMITS, name + " " + String.join(" ", values));
  }

  private static FactValue plainUser() {
    return FactValue.inferred(
        false, "not recorded, so taken as for a plain user outside any container");
  }

  private static List<String> words(String text) {
    return text.isBlank() ? List.of() : List.of(text.strip().split("\\s+"));
  }
}
