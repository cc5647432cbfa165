package org.pmucaps;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.Golden;

/**
 * The shape of the library: which way its packages depend, what it never does, and what it shows to
 * users.
 */
class ArchitectureTest {
  /** From the bottom up. A package uses only those of earlier rows. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("model"),
          List.of("text"),
          List.of("machine"),
          List.of("facts"),
          List.of("input.capture", "input.events", "rules"),
          List.of("input.vendor", "input.requests", "engine"),
          List.of(
              "drivers",
              "hazards",
              "input.perfdata",
              "input.perfcmd",
              "plan",
              "tools.listing",
              "tools.overview"),
          List.of("fixes", "input.pastes"),
          List.of("assembly", "tools.verify", "tools.compare"),
          List.of(""));

  private static final List<String> EXPORTED = List.of("org.pmucaps", "org.pmucaps.model");

  private static final JavaClasses LIBRARY =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("org.pmucaps")
          .that(
              DescribedPredicate.describe(
                  "in the library",
                  type ->
                      Files.exists(
                          Fixtures.ROOT.resolve(
                              "caps-core/src/main/java/"
                                  + type.getName().replace('.', '/').split("\\$", -1)[0]
                                  + ".java"))));

  @Test
  void dependenciesPointOneWay() {
    Set<String> upward = new TreeSet<>();
    for (JavaClass type : LIBRARY) {
      type.getDirectDependenciesFromSelf().stream()
          .map(dependency -> dependency.getTargetClass().getBaseComponentType())
          .filter(
              used ->
                  used.getPackageName().startsWith("org.pmucaps")
                      && !job(used).equals(job(type))
                      && layer(used) >= layer(type))
          .forEach(used -> upward.add(type.getName() + " uses " + used.getName()));
    }
    assertThat(upward).isEmpty();
    slices().matching("org.pmucaps.drivers.(*)..").should().beFreeOfCycles().check(LIBRARY);
  }

  @Test
  void itPrintsNothingStartsNoThreadAndLoadsNoNativeCode() {
    GeneralCodingRules.NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS.check(LIBRARY);
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java.lang.(Thread|Runtime|ProcessBuilder)|java.util.concurrent.*(Executor|Pool|Future).*|com.sun.jna.*")
        .check(LIBRARY);
  }

  @Test
  void checkingTouchesNoFile() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..engine..", "..drivers..", "..hazards..", "..fixes..", "..plan..", "..model..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("java.nio.file..")
        .check(LIBRARY);
  }

  @Test
  void thePublicSignaturesShowInReview() {
    Set<String> signatures = new TreeSet<>();
    for (JavaClass type : LIBRARY) {
      Class<?> api = type.reflect();
      if (EXPORTED.contains(api.getPackageName()) && Modifier.isPublic(api.getModifiers())) {
        signatures.add(
            api.getName()
                + ": "
                + (api.isInterface() ? "interface" : "extends " + api.getSuperclass().getName()));
        Stream.of(api.getConstructors())
            .forEach(member -> signatures.add(api.getName() + ": " + member.toGenericString()));
        Stream.of(api.getDeclaredMethods())
            .filter(member -> Modifier.isPublic(member.getModifiers()) && !member.isSynthetic())
            .forEach(member -> signatures.add(api.getName() + ": " + member.toGenericString()));
        Stream.of(api.getFields())
            .map(Field::toGenericString)
            .forEach(member -> signatures.add(api.getName() + ": " + member));
      }
    }
    String text =
        String.join("\n", signatures)
                .replaceAll("(java\\.(lang|util)|org\\.pmucaps(\\.model)?)\\.(?=[A-Z])", "")
            + "\n";
    assertThat(text).doesNotContain("org.", "com.");
    Golden.check(Golden.CORE.resolve("api.txt"), text);
  }

  private static String job(JavaClass type) {
    String[] parts = type.getPackageName().split("\\.", -1);
    return parts.length < 3
        ? ""
        : parts[2].matches("input|tools") ? parts[2] + "." + parts[3] : parts[2];
  }

  private static int layer(JavaClass type) {
    return IntStream.range(0, LAYERS.size())
        .filter(row -> LAYERS.get(row).contains(job(type)))
        .findFirst()
        .orElseThrow(() -> new AssertionError(type.getPackageName() + " has no layer"));
  }
}
