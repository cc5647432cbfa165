package org.pmucaps.facts;

import static org.pmucaps.machine.MachinePaths.BTF;
import static org.pmucaps.machine.MachinePaths.LOCKDOWN;
import static org.pmucaps.machine.MachinePaths.LSM;
import static org.pmucaps.machine.MachinePaths.MOUNTS;
import static org.pmucaps.machine.MachinePaths.SELINUX;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.text.Numbers;

/** What an administrator has set: sysctls, security modules and mounts. */
final class Settings {
  private Settings() {}

  static FactValue sysctl(MachineSnapshot machine, String file, Object... candidates) {
    String path = MachinePaths.SYSCTL + file;
    Optional<String> text = machine.value(path);
    OptionalLong number = Numbers.tryParseSigned(text.orElse(""));
    return number.isPresent()
        ? FileEvidence.read(number.getAsLong(), path, text.orElseThrow())
        : FactValue.unknown(path, candidates);
  }

  static FactValue ptraceScope(MachineSnapshot machine) {
    FactValue scope = sysctl(machine, "yama/ptrace_scope", 1, 0, 2, 3);
    return !scope.isKnown() && lacksModule(machine, "yama")
        ? FactValue.inferred(0, LSM + " does not list yama")
        : scope;
  }

  static FactValue lockdown(MachineSnapshot machine) {
    String modes = machine.value(LOCKDOWN).orElse("");
    for (String mode : List.of("none", "integrity", "confidentiality")) {
      if (modes.contains("[" + mode + "]")) {
        return FileEvidence.read(mode, LOCKDOWN, modes);
      }
    }
    if (lacksModule(machine, "lockdown")) {
      return FactValue.inferred("none", LSM + " does not list lockdown");
    }
    if (KernelHistory.lacks(machine, "kernel.lockdown_module")) {
      return FactValue.inferred("none", "kernels before 5.4 have no lockdown");
    }
    FactValue built = KernelConfig.option(machine, "CONFIG_SECURITY_LOCKDOWN_LSM");
    return built.is(false)
        ? FactValue.inferred("none", built.evidence())
        : FactValue.unknown(LOCKDOWN, "none", "integrity", "confidentiality");
  }

  static FactValue selinux(MachineSnapshot machine) {
    Optional<String> enforce = machine.value(SELINUX);
    Optional<String> modules = machine.value(LSM);
    if (enforce.isPresent()) {
      return FileEvidence.read(!enforce.get().equals("0"), SELINUX, enforce.get());
    } else if (modules.isPresent()) {
      return FileEvidence.inferred(!lacksModule(machine, "selinux"), LSM, modules.get());
    }
    return MachineFact.KERNEL_DISTRIBUTION.on(machine).is("android")
        ? FactValue.inferred(true, "Android enforces SELinux")
        : FactValue.unknown(LSM, false, true);
  }

  private static boolean lacksModule(MachineSnapshot machine, String module) {
    Optional<String> modules = machine.value(LSM);
    return modules.isPresent() && !modules.get().contains(module);
  }

  static FactValue bpfMounted(MachineSnapshot machine) {
    Optional<String> mount = machine.lineWith(MOUNTS, " /sys/fs/bpf bpf ");
    if (mount.isPresent()) {
      return FileEvidence.read(true, MOUNTS, mount.get());
    }
    return machine.lineWith(MOUNTS, " /sys sysfs ").isPresent()
        ? FactValue.inferred(false, MOUNTS + " lists /sys, but not /sys/fs/bpf")
        : FactValue.unknown(MOUNTS, true, false);
  }

  static FactValue btf(MachineSnapshot machine) {
    Optional<String> state = machine.value(BTF);
    if (state.isPresent()) {
      return FileEvidence.read(!state.get().equals(MachinePaths.ABSENT), BTF, state.get());
    }
    FactValue built = KernelConfig.option(machine, "CONFIG_DEBUG_INFO_BTF");
    return built.isKnown() ? built : FactValue.unknown(BTF, true, false);
  }
}
