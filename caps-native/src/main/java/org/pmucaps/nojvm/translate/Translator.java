package org.pmucaps.nojvm.translate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.pmucaps.nojvm.Start;
import org.pmucaps.teavm.translate.Translation;
import org.teavm.tooling.TeaVMTargetType;
import org.teavm.tooling.TeaVMTool;
import org.teavm.tooling.TeaVMToolException;

/** Writes the C for the executable and the library, which share it. */
public final class Translator {
  private Translator() {}

  /** Takes the folder to write in, and the version of pmucaps. */
  public static void main(String[] arguments) throws TeaVMToolException, IOException {
    Path folder = Path.of(arguments[0]);
    TeaVMTool tool = Translation.to(TeaVMTargetType.C, Start.class, folder);
    tool.setEntryPointName("java_start");
    Translation.run(tool);
    List<Path> files =
        Files.readAllLines(folder.resolve("all.txt")).stream().map(folder::resolve).toList();
    CallSites.trim(folder, files);
    Leaves.dropFrames(files);
    Files.writeString(folder.resolve("version"), arguments[1] + "\n");
  }
}
