package org.pmucaps.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.pmucaps.rules.Bundle;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.Table;

/** The build step that bundles the rule files into the library. */
public final class RuleCompiler {
  private RuleCompiler() {}

  /** Takes the folder of rules and the folder of compiled classes. */
  public static void main(String[] arguments) throws IOException {
    List<Table> files = TomlFiles.read(Path.of(arguments[0]), true);
    RuleBook.checkForm(files);
    Path bundle = Path.of(arguments[1], Bundle.RESOURCE);
    Files.createDirectories(bundle.getParent());
    Files.write(bundle, Bundle.write(files));
  }
}
