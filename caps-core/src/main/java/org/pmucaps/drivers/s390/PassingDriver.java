package org.pmucaps.drivers.s390;

import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.syscall.Run;

/**
 * A driver that is offered other PMUs' events, and passes on those that meet {@code passes_on} in
 * its data. It gives no reason, so that the PMU that they are meant for can.
 */
final class PassingDriver extends Driver {
  private final BoundExpression passesOn;

  PassingDriver(Binding binding) {
    super(binding);
    passesOn = binding.condition(binding.spec().data(), "passes_on");
  }

  @Override
  protected boolean init(Run run) {
    return run.holds(passesOn) ? run.decline() : super.init(run);
  }
}
