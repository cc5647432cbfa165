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
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Request;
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
          List.of("rules"),
          List.of("machine"),
          List.of("facts"),
          List.of("input.capture", "input.events", "engine.expr"),
          List.of("input.vendor", "input.requests", "input.perfdata", "engine.syscall"),
          List.of("input.pastes", "input.perfcmd", "engine.terms"),
          List.of("input", "engine", "drivers"),
          List.of(
              "answers",
              "plan",
              "tools.listing",
              "tools.overview",
              "tools.examples",
              "tools.verify"),
          List.of("fixes", "tools.compare", "tools.probe"),
          List.of("assembly", "report"),
          List.of("files"),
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
    slices().matching("org.(**)").should().beFreeOfCycles().check(LIBRARY);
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
  void onlyFilesAndTheFacadeKnowOfTheFileSystem() {
    noClasses()
        .that()
        .resideOutsideOfPackages("org.pmucaps", "org.pmucaps.files")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.nio\\.file\\..*|java\\.io\\.(File.*|RandomAccessFile)")
        .check(LIBRARY);
  }

  @Test
  void theRuleLanguageKnowsNoRequest() {
    noClasses()
        .that()
        .resideInAPackage("..engine.expr")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Request.class, Attr.class)
        .check(LIBRARY);
  }

  @Test
  void thePublicSignaturesShowInReview() throws IOException {
    Set<String> signatures = new TreeSet<>();
    Set<String> before = Set.copyOf(Files.readAllLines(Golden.CORE.resolve("api.txt")));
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
    // A record's generated methods are final and its written ones need not be, which is all one to
    // a caller.
    String text =
        signatures.stream()
            .map(line -> before.contains(shortened(notFinal(line))) ? notFinal(line) : line)
            .sorted()
            .map(ArchitectureTest::shortened)
            .collect(Collectors.joining("\n", "", "\n"));
    assertThat(text).doesNotContain("org.", "com.");
    Golden.check(Golden.CORE.resolve("api.txt"), text);
  }

  private static String job(JavaClass type) {
    String[] parts = type.getPackageName().split("\\.", -1);
    return parts.length < 3
        ? ""
        : parts.length > 3 && parts[2].matches("input|tools|engine")
            ? parts[2] + "." + parts[3]
            : parts[2];
  }

  private static int layer(JavaClass type) {
    return IntStream.range(0, LAYERS.size())
        .filter(row -> LAYERS.get(row).contains(job(type)))
        .findFirst()
        .orElseThrow(() -> new AssertionError(type.getPackageName() + " has no layer"));
  }

  private static String notFinal(String signature) {
    return signature.replace("public final ", "public ");
  }

  private static String shortened(String signature) {
    return signature.replaceAll("(java\\.(lang|util)|org\\.pmucaps(\\.model)?)\\.(?=[A-Z])", "");
  }
}
