package org.pmucaps.teavm.translate;

import java.lang.reflect.Method;
import java.util.List;
import org.teavm.dependency.AbstractDependencyListener;
import org.teavm.dependency.DependencyAgent;
import org.teavm.interop.Export;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/** Adds our changes to TeaVM, and keeps the methods that only the host calls. */
public abstract class HostPlugin extends AbstractDependencyListener implements TeaVMPlugin {
  private final List<Class<?>> entries;
  private final List<Class<?>> patches;

  /** Takes the classes that export methods, and those with the host's own patches. */
  protected HostPlugin(List<Class<?>> entries, List<Class<?>> patches) {
    this.entries = entries;
    this.patches = patches;
  }

  @Override
  public final void install(TeaVMHost host) {
    host.add(new Patcher(patches));
    host.add(new Instructions());
    host.add(this);
  }

  @Override
  public final void started(DependencyAgent agent) {
    for (Class<?> entry : entries) {
      for (Method method : entry.getDeclaredMethods()) {
        if (method.isAnnotationPresent(Export.class)) {
          agent.linkMethod(Patcher.reference(method)).use();
        }
      }
    }
  }
}
