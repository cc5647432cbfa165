package org.pmucaps.drivers.s390;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Binding;
import org.pmucaps.engine.Driver;
import org.pmucaps.engine.OpenEvent;
import org.pmucaps.engine.Run;
import org.pmucaps.engine.Stage;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/** cpum_sf, which samples for one event at a time. It is asked first about generic events. */
final class SamplingDriver extends Driver {
  private final Stage anyEvent;
  private final Stage ownEvent;

  SamplingDriver(Binding binding) {
    super(binding);
    anyEvent = binding.stage("s390.sampling_offer");
    ownEvent = binding.stage("s390.sampling");
  }

  @Override
  public boolean init(Run run) {
    if (!run.passes(anyEvent)) {
      return false;
    }
    OpenEvent event = run.event();
    long type = event.get(Field.TYPE);
    // Why a counting event fails is for cpum_cf to say.
    boolean ours = type == Attr.RAW || (type == Attr.HARDWARE && event.isSampling());
    return ours ? run.passes(ownEvent) : run.decline();
  }

  @Override
  public boolean hasCounters() {
    return true;
  }

  @Override
  public int @Nullable [] place(Run run, List<OpenEvent> events) {
    return events.size() > 1 ? null : new int[events.size()];
  }

  @Override
  public String counterName(int counter) {
    return "sampler";
  }
}
