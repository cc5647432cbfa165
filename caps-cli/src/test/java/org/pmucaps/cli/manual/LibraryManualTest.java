package org.pmucaps.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.Machine;
import org.pmucaps.Preflight;
import org.pmucaps.cli.live.LinuxKernel;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Request;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.tools.verify.Kernel;

/** Compiles and runs the Java that the library's page shows. */
public class LibraryManualTest {
  private static final Pattern EXAMPLE =
      Pattern.compile("(?s)```java\n(.*?)```\n(?:\n```text\n(.*?)```)?");

  @TempDir Path folder;

  /** The reader's own binding of the syscall. */
  public interface Syscall {
    int open(byte[] struct, int pid, int cpu, int leader, long flags);
  }

  @Test
  void eachExamplePrintsWhatThePageShows() throws Exception {
    List<MatchResult> shown = examples().filter(example -> example.group(2) != null).toList();
    assertThat(shown).hasSize(4);
    for (MatchResult example : shown) {
      String machine =
          example.group(1).contains("cs_etm") ? "derived/arm64-etm-lone-el2" : "x86-6.1-icelake";
      assertThat(run(example, Machine.read(Fixtures.capture(machine)), null))
          .isEqualTo(example.group(2));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "x86-6.1-icelake, root, cycles:pp, 1",
    "x86-6.12-alderlake, user, cycles:u, 2",
    "x86-6.12-nopmu, user, task-clock:u, 1"
  })
  void theBestEventIsPickedAndOpened(String name, String caller, String best, int opens)
      throws Exception {
    Machine machine =
        Machine.read(Fixtures.capture(name))
            .withCaller(Caller.of(caller))
            .assuming("sysctl.perf_event_paranoid", "2");
    List<Request> opened = new ArrayList<>();
    Syscall kernel =
        (struct, pid, cpu, leader, flags) -> {
          opened.add(
              Request.of(Attr.fromBytes(struct, ByteOrder.nativeOrder()))
                  .on(pid, cpu)
                  .withFlags(flags));
          return opened.size();
        };
    assertThat(run(opening(), machine, kernel)).isEqualTo("sampling " + best + "\n");
    assertThat(opened)
        .hasSize(opens)
        .allMatch(request -> Preflight.of(machine).check(request).accepted());
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theRunningKernelOpensWhatIsPicked() throws Exception {
    Assumptions.assumeTrue(Files.isDirectory(Path.of(SysfsPmu.DEVICES)));
    Kernel linux = LinuxKernel.load();
    List<Integer> results = new ArrayList<>();
    run(
        opening(),
        Machine.live(),
        (struct, pid, cpu, leader, flags) -> {
          int result =
              linux.open(Attr.fromBytes(struct, ByteOrder.nativeOrder()), pid, cpu, leader, flags);
          results.add(result);
          return result;
        });
    results.stream().filter(result -> result >= 0).forEach(linux::close);
    Assumptions.assumeFalse(results.isEmpty(), "this user may open nothing here");
    assertThat(results).allMatch(result -> result >= 0);
  }

  @Test
  void theTestThatItShowsIsTheExampleProjects() throws IOException {
    String example =
        Files.readString(
            Fixtures.ROOT.resolve(
                "docs/examples/java/src/test/java/example/ProfilerEventsTest.java"));
    assertThat(examples().map(one -> one.group(1)).filter(block -> block.startsWith("@")))
        .singleElement()
        .satisfies(block -> assertThat(example).containsIgnoringWhitespaces(block));
  }

  private static MatchResult opening() throws IOException {
    return examples()
        .filter(example -> example.group(1).contains("perfEventOpen"))
        .findFirst()
        .orElseThrow();
  }

  private static Stream<MatchResult> examples() throws IOException {
    return EXAMPLE.matcher(Files.readString(Fixtures.ROOT.resolve("docs/library.md"))).results();
  }

  private String run(MatchResult example, Machine machine, Syscall kernel) throws Exception {
    String text =
        """
        import java.nio.ByteOrder;
        import java.util.List;
        import org.pmucaps.*;
        import org.pmucaps.model.*;
        public class Page {
          public static void run(Preflight preflight, java.io.PrintWriter out, %s kernel) {
            %s
          }
        }
        """
            .formatted(
                Syscall.class.getCanonicalName(),
                example.group(1).replace("perfEventOpen", "kernel.open"));
    Path source = Files.writeString(folder.resolve("Page.java"), text);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
    StringWriter out = new StringWriter();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      loader
          .loadClass("Page")
          .getMethod("run", Preflight.class, PrintWriter.class, Syscall.class)
          .invoke(null, Preflight.of(machine), new PrintWriter(out), kernel);
    }
    return out.toString().replace(System.lineSeparator(), "\n");
  }
}
