package org.pmucaps.drivers.s390;

import org.pmucaps.engine.Binding;
import org.pmucaps.engine.BoundExpression;
import org.pmucaps.engine.Driver;
import org.pmucaps.engine.Run;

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
  public boolean init(Run run) {
    return run.holds(passesOn) ? run.decline() : super.init(run);
  }
}
