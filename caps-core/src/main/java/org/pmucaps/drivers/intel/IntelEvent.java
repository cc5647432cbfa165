package org.pmucaps.drivers.intel;

import org.jspecify.annotations.Nullable;
import org.pmucaps.drivers.x86.X86Event;
import org.pmucaps.engine.syscall.OpenEvent;

/** What Intel's driver works out about an event, beyond what all of x86 does. */
final class IntelEvent extends X86Event {
  /** The register that takes its config1, if any does. */
  ExtraRegisters.@Nullable Register register;

  long config1;

  /** What it wants in the register that filters the branch records; 0 if it takes no records. */
  long branchSelection;

  Claim claim = Claim.REQUIRED;
  boolean isBts;

  /** Whether it can corrupt a counter of the core's other thread. */
  boolean leaks;

  public static IntelEvent of(OpenEvent event) {
    return event.state(IntelEvent.class);
  }

  boolean claimsRegisters() {
    return claim != Claim.NONE && (register != null || branchSelection != 0);
  }

  /** How an event asks for its registers. Some precise events get a counter without them. */
  enum Claim {
    REQUIRED,
    IF_FREE,
    NONE
  }
}
