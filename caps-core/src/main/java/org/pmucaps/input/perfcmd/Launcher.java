package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.facts.CallingProcess;
import org.pmucaps.input.perfcmd.ShellLine.Word;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Caller;

/** The words before perf's own: {@code sudo}, {@code env}, {@code taskset} and the like. */
record Launcher(List<Word> words) {
  /** The programs that people put before perf. */
  static final String NAMES = "sudo|doas|env|taskset|time|nice|chrt|numactl|timeout";

  private static final Set<String> SUDO = Set.of("sudo", "doas");
  private static final Pattern USER = Pattern.compile("(?:-[A-Za-z]*u|--user)=?(.*)");
  private static final Pattern TAKES_VALUE = Pattern.compile("-[CDghpRrTt]|--group|--chdir");

  /** Leaves out a prompt. */
  static Launcher of(List<Word> words) {
    int start = 0;
    for (int i = 0; i < words.size(); i++) {
      start = words.get(i).spelling().matches(".*[$#%\u276f]") ? i + 1 : start;
    }
    // zsh's themes start a prompt with a sign, and end it with nothing.
    if (start == 0 && !words.isEmpty() && words.get(0).text().matches("\\P{ASCII}+")) {
      while (start < words.size() && !words.get(start).name().matches(NAMES + "|\\w+=.*")) {
        start++;
      }
    }
    return new Launcher(words.subList(start, words.size()));
  }

  /** Returns whom sudo or doas makes the caller; null if neither is there. */
  @Nullable Caller caller(MachineSnapshot machine) {
    int sudo = sudo();
    if (sudo < 0) {
      return null;
    }
    String user = "root";
    for (int i = sudo + 1; i < endOfSudo(); i++) {
      Matcher named = USER.matcher(words.get(i).text());
      if (named.matches()) {
        user =
            named.group(1).isEmpty() && i + 1 < words.size()
                ? words.get(i + 1).text()
                : named.group(1);
      }
    }
    return user.equals("root") || user.equals("#0")
        ? CallingProcess.underSudo(machine)
        : Caller.USER;
  }

  /** Returns these words with perf run by root. */
  Launcher asRoot() {
    List<Word> changed = new ArrayList<>(words);
    if (sudo() >= 0) {
      changed.subList(sudo() + 1, endOfSudo()).clear();
      return new Launcher(changed);
    }
    // time is the shell's own, and sudo passes no variable on.
    int at = !words.isEmpty() && words.get(0).text().equals("time") ? 1 : 0;
    boolean assigns = at < words.size() && words.get(at).text().contains("=");
    changed.addAll(
        at, assigns ? List.of(Word.of("sudo"), Word.of("env")) : List.of(Word.of("sudo")));
    return new Launcher(changed);
  }

  /** Returns the text for a shell, each word before a blank. */
  String spelling() {
    return words.stream().map(word -> word.spelling() + " ").collect(Collectors.joining());
  }

  private int sudo() {
    return IntStream.range(0, words.size())
        .filter(i -> SUDO.contains(words.get(i).name()))
        .findFirst()
        .orElse(-1);
  }

  private int endOfSudo() {
    int at = sudo() + 1;
    while (at < words.size() && words.get(at).text().startsWith("-")) {
      Matcher user = USER.matcher(words.get(at).text());
      at +=
          (user.matches() && user.group(1).isEmpty())
                  || TAKES_VALUE.matcher(words.get(at).text()).matches()
              ? 2
              : 1;
    }
    return Math.min(at, words.size());
  }
}
