package org.pmucaps.drivers;

import java.util.List;
import org.pmucaps.drivers.amd.AmdTerms;
import org.pmucaps.drivers.arm.ArmTerms;
import org.pmucaps.drivers.arm.CoreSight;
import org.pmucaps.drivers.arm.SystemTerms;
import org.pmucaps.drivers.breakpoint.BreakpointTerms;
import org.pmucaps.drivers.intel.IntelTerms;
import org.pmucaps.drivers.power.PowerTerms;
import org.pmucaps.drivers.riscv.RiscvTerms;
import org.pmucaps.drivers.s390.S390Terms;
import org.pmucaps.drivers.tracing.TracepointTerms;
import org.pmucaps.drivers.uncore.DeviceTerms;
import org.pmucaps.drivers.uncore.UncoreTerms;
import org.pmucaps.drivers.x86.X86Terms;
import org.pmucaps.engine.terms.Extension;

/** The drivers that have Java code. One that needs none is only a file under rules/. */
public final class Drivers {
  private Drivers() {}

  public static List<Extension> all() {
    return List.of(
        Extension.of(TracepointTerms::declare, "tracepoint"),
        Extension.of(ArmTerms::declare, "arm"),
        Extension.of(CoreSight::declare, "etm"),
        Extension.of(SystemTerms::declare, "cmn", "dsu", "smmu"),
        Extension.of(DeviceTerms::declare, "device"),
        Extension.of(DeviceTerms::declareShortForm, "system"),
        Extension.of(UncoreTerms::declare, "uncore", "dmar"),
        Extension.of(AmdTerms::declare, "amd", "ibs"),
        Extension.of(X86Terms::declare, "x86"),
        Extension.of(IntelTerms::declare, "intel"),
        Extension.of(BreakpointTerms::declare, "breakpoint"),
        Extension.of(PowerTerms::declare, "power"),
        Extension.of(RiscvTerms::declare, "riscv"),
        Extension.of(S390Terms::declare, "s390"));
  }
}
