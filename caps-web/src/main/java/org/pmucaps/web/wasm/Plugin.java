package org.pmucaps.web.wasm;

import java.util.List;
import org.pmucaps.teavm.translate.HostPlugin;

/** What the worker calls, and the patches that only a page needs. */
public final class Plugin extends HostPlugin {
  public Plugin() {
    super(List.of(Worker.class), List.of(PagePatches.class));
  }
}
