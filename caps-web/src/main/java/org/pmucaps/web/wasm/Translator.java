package org.pmucaps.web.wasm;

import java.nio.file.Path;
import org.pmucaps.teavm.translate.Translation;
import org.teavm.tooling.TeaVMTargetType;
import org.teavm.tooling.TeaVMTool;
import org.teavm.tooling.TeaVMToolException;

/** Writes pmucaps.wasm. */
public final class Translator {
  private Translator() {}

  /** Takes the folder to write in. */
  public static void main(String[] arguments) throws TeaVMToolException {
    TeaVMTool tool =
        Translation.to(TeaVMTargetType.WEBASSEMBLY_GC, Worker.class, Path.of(arguments[0]));
    tool.setTargetFileName("pmucaps.wasm");
    // WebAssembly checks nulls, casts and indexes itself. Its trap ends the worker, which the page
    // replaces; checking twice made answers up to a third slower.
    tool.setStrict(false);
    Translation.run(tool);
  }
}
