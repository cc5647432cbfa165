package org.pmucaps.nojvm.translate;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.pmucaps.nojvm.Start;
import org.teavm.tooling.ConsoleTeaVMToolLog;
import org.teavm.tooling.TeaVMProblemRenderer;
import org.teavm.tooling.TeaVMTargetType;
import org.teavm.tooling.TeaVMTool;
import org.teavm.tooling.TeaVMToolException;
import org.teavm.vm.TeaVMOptimizationLevel;

/** Writes the C for the executable and the library, which share it. */
public final class Translator {
  private Translator() {}

  /** Takes the folder to write in, and the version of pmucaps. */
  public static void main(String[] arguments) throws TeaVMToolException, IOException {
    Path folder = Path.of(arguments[0]);
    ConsoleTeaVMToolLog log = new ConsoleTeaVMToolLog(false);
    TeaVMTool tool = new TeaVMTool();
    tool.setLog(log);
    tool.setTargetType(TeaVMTargetType.C);
    tool.setTargetDirectory(folder.toFile());
    tool.setClassPath(
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(File::new)
            .toList());
    tool.setMainClass(Start.class.getName());
    tool.setEntryPointName("java_start");
    tool.setOptimizationLevel(TeaVMOptimizationLevel.ADVANCED);
    tool.setStrict(true);
    // This drops the tables for stack traces, which would be a third of the file.
    tool.setObfuscated(true);
    tool.generate();
    if (!tool.getProblemProvider().getSevereProblems().isEmpty()) {
      TeaVMProblemRenderer.describeProblems(
          tool.getDependencyInfo().getCallGraph(), tool.getProblemProvider(), log);
      System.exit(1);
    }
    List<Path> files =
        Files.readAllLines(folder.resolve("all.txt")).stream().map(folder::resolve).toList();
    CallSites.trim(folder, files);
    Leaves.dropFrames(files);
    Files.writeString(folder.resolve("version"), arguments[1] + "\n");
  }
}
