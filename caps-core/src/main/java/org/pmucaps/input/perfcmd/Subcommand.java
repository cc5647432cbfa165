package org.pmucaps.input.perfcmd;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.pmucaps.input.perfcmd.ShellLine.Word;
import org.pmucaps.model.InputException;
import org.pmucaps.text.SafeText;

/**
 * The words from perf's name to the command that opens events, as in {@code perf mem -t load
 * record}.
 *
 * @param outer the options among them
 */
record Subcommand(Tool tool, List<Word> words, Arguments outer) {
  private static final String COMMON = "f:force i:input= v:verbose ";

  /** The options that a command takes before its own subcommand. */
  private static final Map<String, String> OUTER =
      Map.of(
          "mem", "t:type= C:cpu= p:phys-data data-page-size>5.10",
          "c2c", "",
          "sched", "D:dump-raw-trace",
          "kmem", "alloc caller l:line= live page raw-ip s:sort= slab time=",
          "lock", "D:dump-raw-trace kallsyms= output= q:quiet vmlinux=",
          "kvm",
              "guest guest-code guestkallsyms= guestmodules= guestmount= guestvmlinux= host o:output=");

  /** Reads the start of words whose first is perf's name. */
  static Subcommand of(List<Word> words) {
    int at = 1;
    while (text(words, at).startsWith("-")) {
      at += text(words, at).equals("--debug") || text(words, at).equals("--log") ? 2 : 1;
    }
    String name = text(words, at++);
    Arguments outer = new Arguments(List.of(), List.of());
    if (OUTER.containsKey(name)) {
      outer =
          ArgumentParser.parse(
              "perf " + name,
              PerfOption.table(COMMON + OUTER.get(name), true),
              words.subList(at, words.size()));
      at = words.size() - outer.rest().size();
      name += name.equals("kvm") && !isRecord(text(words, at)) ? " " + text(words, at++) : "";
    }
    // perf stat record counts as perf stat does, and also writes a file.
    boolean records =
        !name.equals("record")
            && (isRecord(text(words, at))
                || (name.equals("kvm stat") && text(words, at).equals("live")));
    boolean simpleperf = words.get(0).name().equals("simpleperf");
    Tool tool =
        switch ((simpleperf ? "simpleperf " : "") + name + (records ? " record" : "")) {
          case "stat", "stat record" -> Tool.STAT;
          case "record", "kvm record" -> Tool.RECORD;
          case "top", "kvm top" -> Tool.TOP;
          case "trace" -> Tool.TRACE;
          case "trace record" -> Tool.TRACE_RECORD;
          case "mem record" -> Tool.MEM;
          case "c2c record" -> Tool.C2C;
          case "sched record" -> Tool.SCHED;
          case "kmem record" -> Tool.KMEM;
          case "lock record" -> Tool.LOCK;
          case "kvm stat record" -> Tool.KVM_STAT;
          case "kvm stat" -> text(words, at).startsWith("rep") ? null : Tool.STAT;
          case "simpleperf stat" -> Tool.SIMPLEPERF_STAT;
          case "simpleperf record" -> Tool.SIMPLEPERF_RECORD;
          default -> null;
        };
    if (tool == null) {
      throw notACommand(words);
    }
    at += records ? 1 : 0;
    // These two read their own options first, and pass on what follows their own --.
    boolean passesOn =
        (tool == Tool.MEM || tool == Tool.C2C)
            && text(words, at).equals("--")
            && text(words, at + 1).startsWith("-");
    return new Subcommand(tool, words.subList(0, passesOn ? at + 1 : at), outer);
  }

  static InputException notACommand(List<Word> words) {
    return new InputException(
        "expected a perf command that opens events (stat, record, top, trace, or the record of mem, c2c, sched, kmem, lock or kvm), not "
            + SafeText.quoted(words.stream().map(Word::text).collect(Collectors.joining(" "))));
  }

  /** Returns the options that may follow. */
  List<PerfOption> options() {
    return (text(words, words.size() - 1).equals("--") ? Tool.RECORD : tool).options();
  }

  String spelling() {
    return words.stream().map(Word::spelling).collect(Collectors.joining(" "));
  }

  private static boolean isRecord(String word) {
    return word.length() > 2 && "record".startsWith(word);
  }

  private static String text(List<Word> words, int index) {
    return index < words.size() ? words.get(index).text() : "";
  }
}
