package org.pmucaps.nojvm.translate;

import java.lang.reflect.Method;
import java.util.List;
import org.pmucaps.nojvm.Library;
import org.pmucaps.nojvm.Start;
import org.teavm.dependency.AbstractDependencyListener;
import org.teavm.dependency.DependencyAgent;
import org.teavm.interop.Export;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/** Adds our changes to TeaVM, and keeps the methods that only C calls. */
public final class Plugin extends AbstractDependencyListener implements TeaVMPlugin {
  @Override
  public void install(TeaVMHost host) {
    host.add(new Patcher());
    host.add(new Instructions());
    host.add(this);
  }

  @Override
  public void started(DependencyAgent agent) {
    for (Class<?> entries : List.of(Start.class, Library.class)) {
      for (Method method : entries.getDeclaredMethods()) {
        if (method.isAnnotationPresent(Export.class)) {
          agent.linkMethod(Patcher.reference(method)).use();
        }
      }
    }
  }
}
