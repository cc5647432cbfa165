package org.pmucaps.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that the library stands for know no more of it than any other program can. */
class PublicApiOnlyTest {
  private static final JavaClasses PROGRAM =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("org.pmucaps.cli");

  /** The argument parser and the terminal, which know nothing of PMUs, and {@code --live}. */
  private static final Set<String> NOT_FOLLOWED = Set.of("Usage", "Console", "LiveCheck");

  @ParameterizedTest
  @ValueSource(strings = {"Show", "List", "Check", "Plan", "Encode", "Decode", "Explain"})
  void aCommandAndItsHelpersUseNothingHidden(String command) {
    assertThat(hiddenTypesOf(command)).isEmpty();
  }

  @Test
  void theSameSearchFindsWhatAnotherCommandUses() {
    assertThat(hiddenTypesOf("Diff"))
        .contains("org.pmucaps.Internals", "org.pmucaps.engine.Checker");
  }

  private static Set<String> hiddenTypesOf(String command) {
    Set<String> hidden = new TreeSet<>();
    Set<JavaClass> seen = new HashSet<>();
    Deque<JavaClass> ahead =
        new ArrayDeque<>(List.of(PROGRAM.get("org.pmucaps.cli.commands." + command + "Command")));
    while (!ahead.isEmpty()) {
      JavaClass type = ahead.remove();
      String home = type.getPackageName();
      if (home.startsWith("org.pmucaps.cli")) {
        if (seen.add(type) && !NOT_FOLLOWED.contains(type.getSimpleName())) {
          type.getDirectDependenciesFromSelf()
              .forEach(use -> ahead.add(use.getTargetClass().getBaseComponentType()));
        }
      } else if (type.getSimpleName().equals("Internals")
          || (home.startsWith("org.pmucaps.") && !home.equals("org.pmucaps.model"))) {
        hidden.add(type.getName());
      }
    }
    return hidden;
  }
}
