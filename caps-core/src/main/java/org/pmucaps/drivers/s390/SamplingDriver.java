package org.pmucaps.drivers.s390;

import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.syscall.Stage;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/** cpum_sf, which samples for one event at a time. It is asked first about generic events. */
final class SamplingDriver extends Driver {
  private final Stage anyEvent;
  private final Stage ownEvent;

  SamplingDriver(Binding binding) {
    super(binding);
    anyEvent = ownStage("s390.sampling_offer");
    ownEvent = ownStage("s390.sampling");
  }

  @Override
  protected boolean init(Run run) {
    if (!passes(run, anyEvent)) {
      return false;
    }
    OpenEvent event = run.event();
    long type = event.get(Field.TYPE);
    // Counting events are left to cpum_cf, whose reason for a refusal is the useful one.
    boolean ours = type == Attr.RAW || (type == Attr.HARDWARE && event.isSampling());
    return ours ? passes(run, ownEvent) : run.decline();
  }

  @Override
  public String counterName(int counter) {
    return "sampler";
  }
}
