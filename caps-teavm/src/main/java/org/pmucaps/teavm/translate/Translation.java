package org.pmucaps.teavm.translate;

import java.io.File;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.teavm.tooling.ConsoleTeaVMToolLog;
import org.teavm.tooling.TeaVMProblemRenderer;
import org.teavm.tooling.TeaVMTargetType;
import org.teavm.tooling.TeaVMTool;
import org.teavm.tooling.TeaVMToolException;
import org.teavm.vm.TeaVMOptimizationLevel;

/** Runs TeaVM on this JVM's class path. */
public final class Translation {
  private Translation() {}

  /** Returns the tool, set up for a target. */
  public static TeaVMTool to(TeaVMTargetType target, Class<?> main, Path folder) {
    TeaVMTool tool = new TeaVMTool();
    tool.setLog(new ConsoleTeaVMToolLog(false));
    tool.setTargetType(target);
    tool.setTargetDirectory(folder.toFile());
    tool.setClassPath(
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(File::new)
            .toList());
    tool.setMainClass(main.getName());
    tool.setOptimizationLevel(TeaVMOptimizationLevel.ADVANCED);
    tool.setStrict(true);
    // This drops the tables for stack traces, which would be a third of the file.
    tool.setObfuscated(true);
    return tool;
  }

  /** Translates, and names whatever is reached and missing. */
  public static void run(TeaVMTool tool) throws TeaVMToolException {
    tool.generate();
    if (!tool.getProblemProvider().getSevereProblems().isEmpty()) {
      TeaVMProblemRenderer.describeProblems(
          tool.getDependencyInfo().getCallGraph(), tool.getProblemProvider(), tool.getLog());
      throw new IllegalStateException("the translation has failed, for the reasons above");
    }
  }
}
