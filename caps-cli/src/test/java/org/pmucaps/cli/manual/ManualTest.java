package org.pmucaps.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.pmucaps.cli.Cli;
import org.pmucaps.cli.Executable;
import org.pmucaps.testing.Golden;

/**
 * Runs the commands in the manual's {@code console} blocks, and compares what they print with what
 * the page shows. A command that depends on the live machine belongs in an {@code sh} block.
 */
@DisabledOnOs(OS.WINDOWS)
class ManualTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)(?<=^```console\n).*?(?=^```$)");
  private static final Pattern HERE_DOCUMENT = Pattern.compile("<<-?\\s*['\"]?(\\w+)");

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Cli.ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(Cli.ROOT.resolve("README.md")), docs.sorted())
          .filter(page -> page.toString().endsWith(".md") && Files.exists(page))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void showsWhatItsCommandsPrint(Path page, @TempDir Path folder) throws IOException {

    StringBuilder truthful = new StringBuilder();
    Matcher block = BLOCK.matcher(Files.readString(page));
    try (Shell shell = new Shell(folder)) {
      while (block.find()) {
        block.appendReplacement(
            truthful, Matcher.quoteReplacement(replay(block.group().lines().toList(), shell)));
      }
    }
    Golden.check(page, block.appendTail(truthful).toString());
  }

  @ParameterizedTest
  @MethodSource("pages")
  @EnabledIfSystemProperty(named = Executable.PROPERTY, matches = ".+")
  void theNativeExecutablesPrintTheSame(Path page, @TempDir Path folder) throws IOException {
    List<String> expected = outputs(page, new Shell(Files.createTempDirectory(folder, "jvm")));
    for (Executable executable : Executable.all()) {
      assertThat(outputs(page, new Shell(Files.createTempDirectory(folder, "native"), executable)))
          .isEqualTo(expected);
    }
  }

  /** Returns all that a page's commands print, but for those that read rule files. */
  private static List<String> outputs(Path page, Shell shell) throws IOException {
    List<String> outputs = new ArrayList<>();
    try (shell) {
      for (MatchResult block : BLOCK.matcher(Files.readString(page)).results().toList()) {
        List<String> lines = block.group().lines().toList();
        for (int start = 0; start < lines.size(); start++) {
          String command = lines.get(start).startsWith("$ ") ? commandAt(lines, start) : "";
          if (!command.isEmpty() && !command.contains("-rules")) {
            outputs.add(shell.run(command));
          }
        }
      }
    }
    return outputs;
  }

  private static String commandAt(List<String> lines, int start) {
    return String.join("\n", lines.subList(start, endOfCommand(lines, start)))
        .substring("$ ".length());
  }

  @Test
  void aGapStandsForAnyLinesAndNothingElseDoes() {
    Transcript shown = new Transcript(List.of("a", "...", "size 1"));

    assertThat(shown.matches(List.of("a", "b", "c", "size 1"))).isTrue();
    assertThat(shown.matches(List.of("a", "size 1", "more"))).isFalse();
    assertThat(shown.updated(List.of("A", "b", "size 2"))).containsExactly("A", "...", "size 2");
  }

  private static String replay(List<String> lines, Shell shell) throws IOException {
    List<String> replayed = new ArrayList<>();
    for (int start = 0; start < lines.size(); ) {
      assertThat(lines.get(start)).as("the first line of a console block").startsWith("$ ");
      int output = endOfCommand(lines, start);
      int end = output;
      while (end < lines.size() && !lines.get(end).startsWith("$ ")) {
        end++;
      }
      String command = commandAt(lines, start);
      assertThat(command).as("a command that can be replayed").containsAnyOf("./pmucaps", "cat ");
      int last = end;
      while (last > output && lines.get(last - 1).isEmpty()) {
        last--;
      }
      replayed.addAll(lines.subList(start, output));
      replayed.addAll(
          new Transcript(lines.subList(output, last))
              .updated(shell.run(command).stripTrailing().lines().toList()));
      replayed.addAll(lines.subList(last, end));
      start = end;
    }
    return String.join("\n", replayed) + "\n";
  }

  private static int endOfCommand(List<String> lines, int start) {
    int end = start + 1;
    while (lines.get(end - 1).endsWith("\\") || lines.get(end - 1).endsWith(" |")) {
      end++;
    }
    Matcher here = HERE_DOCUMENT.matcher(String.join(" ", lines.subList(start, end)));
    return here.find() ? end + lines.subList(end, lines.size()).indexOf(here.group(1)) + 1 : end;
  }
}
