package org.pmucaps.nojvm.translate;

import java.util.List;
import org.pmucaps.nojvm.Library;
import org.pmucaps.nojvm.Start;
import org.pmucaps.nojvm.patches.ClonePatches;
import org.pmucaps.nojvm.patches.CopyPatches;
import org.pmucaps.nojvm.patches.FilePatches;
import org.pmucaps.nojvm.patches.ProductPatches;
import org.pmucaps.nojvm.patches.RuntimePatches;
import org.pmucaps.teavm.translate.HostPlugin;

/** What C calls, and the patches that only C needs. */
public final class Plugin extends HostPlugin {
  public Plugin() {
    super(
        List.of(Start.class, Library.class),
        List.of(
            CopyPatches.class,
            ClonePatches.class,
            FilePatches.class,
            RuntimePatches.class,
            ProductPatches.class));
  }
}
