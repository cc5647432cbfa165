package org.pmucaps.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.pmucaps.Answer;
import org.pmucaps.Machine;
import org.pmucaps.Preflight;
import org.pmucaps.Question;
import org.pmucaps.Report;
import org.pmucaps.Setup;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.RequestOptions;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.files.FileInput;
import org.pmucaps.model.Caller;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.RecordedCommand;
import org.pmucaps.testing.Recordings;

/**
 * Does what a host with one box does with a detailed summary: asks again as each fix's {@code
 * check} says. On the way it holds quotes and missing facts to what the format promises.
 */
class TryingFixesTest {
  /** One in this many recorded requests and commands is tried. */
  private static final int STRIDE = Integer.getInteger("pmucaps.stride", 7);

  private static final Pattern WORD = Pattern.compile("\\S+");
  private static final Pattern QUOTE = Pattern.compile("\\\\(')|'");

  /** A fix that says so itself is not certain to work. */
  private static final Pattern HEDGED = Pattern.compile("probably works|cannot be seen from here");

  private static final List<String> TYPED =
      List.of(
          "cycles",
          "cycles:uI",
          "cycles:ppp",
          "cylces, task-clock",
          "{cycles,instructions,branches,branch-misses,cache-misses,cache-references,r1,r2,r3,r4,r5,r6}:u",
          "r11,r12,r13,r14,r15,r16,r17,r18,r19,r1a,r1b,r1c,r1d,r1e",
          "cycles/period=1000,call-graph=lbr/",
          "cycles/freq=900000/u",
          "cycles:b",
          "cpu_core/cycles/",
          "mem:0x1001/8:r",
          "cs_etm/contextid2/u",
          "power/energy-pkg/u,cs",
          "-e cycles,cs --all-cpus",
          "-e cycles --cpu 99",
          "-e cycles:u --cgroup",
          "-e task-clock:u --pid 7 --other-user",
          "-e task-clock:u --mmap-pages 65536",
          "-e cycles --set sample_period=1000 --set sample_type=IP|PHYS_ADDR|BRANCH_STACK",
          "root@host:~# perf record -b -e cpu-clock ls\nError:\ncpu-clock: PMU Hardware doesn't support sampling",
          "perf_event_open({type=PERF_TYPE_HARDWARE, size=64, config=0, precise_ip=3}, -1, 0, -1, 0) = -1 EACCES",
          "cycles:pp: type: 0, size: 128, { sample_period, sample_freq }: 4000, sample_type: IP|TID, freq: 1, precise_ip: 2",
          "0000000040000000" + "00".repeat(56));

  private final Map<String, Integer> tally = new TreeMap<>();
  private final List<String> failures = new ArrayList<>();

  @Test
  void recordedCommandsAndTheirTerminals() throws IOException {
    int count = 0;
    for (String machine : RecordedCommand.machines()) {
      Map<Path, Preflight> preflights = new HashMap<>();
      for (RecordedCommand recorded : RecordedCommand.on(machine)) {
        if (count++ % STRIDE == 0) {
          Preflight preflight =
              preflights.computeIfAbsent(
                  recorded.capture(), file -> Preflight.of(Machine.read(file)));
          tryFixes(preflight, recorded.command(), null, recorded.paranoid());
          if (!recorded.works()) {
            tryFixes(preflight, recorded.terminal(), null, recorded.paranoid());
            tryFixes(preflight, recorded.terminal(), Caller.USER, null);
          }
        }
      }
    }
    conclude("commands");
  }

  @Test
  void recordedRequests() {
    for (Recordings.Recording recording : Recordings.in("verdicts")) {
      Preflight preflight = Preflight.of(Machine.read(Fixtures.capture(recording.machine())));
      List<String> lines =
          FileInput.read(Fixtures.FOLDER.resolve(recording + ".jsonl.gz")).lines().toList();
      for (int i = 0; i < lines.size(); i += 37 * STRIDE) {
        tryFixes(preflight, lines.get(i), null, null);
      }
    }
    conclude("requests");
  }

  @Test
  void eventsAndPastes() throws IOException {
    List<String> texts = new ArrayList<>(TYPED);
    for (String name : List.of("strace-emfile", "stat-table-paste", "vv-cut")) {
      texts.add(Files.readString(Fixtures.FOLDER.resolve("cases/" + name + ".txt")));
    }
    List<String> machines = Fixtures.all();
    for (int i = 0; i < machines.size(); i += STRIDE) {
      Preflight preflight = Preflight.of(Machine.read(Fixtures.capture(machines.get(i))));
      for (String text : texts) {
        tryFixes(preflight, text, null, null);
        tryFixes(preflight, text, Caller.USER, 2);
      }
    }
    conclude("events and pastes");
  }

  private void conclude(String what) {
    System.out.println("fixes for " + what + ": " + tally);
    assertThat(failures).isEmpty();
    assertThat(tally.get("accepted")).isGreaterThan(100);
  }

  private void tryFixes(Preflight preflight, String text, Caller caller, Integer paranoid) {
    StringBuilder json = new StringBuilder();
    Report.json(json).withDetail(true).printSummary(ask(preflight, text, caller, paranoid));
    JsonObject summary = JsonParser.parseString(json.toString()).getAsJsonObject();
    items(summary, "findings").forEach(TryingFixesTest::holdsItsMarks);
    for (JsonObject missing : items(summary, "missing")) {
      for (JsonElement value :
          missing.has("values") ? missing.getAsJsonArray("values") : new JsonArray()) {
        String fact = missing.get("fact").getAsString();
        assertThat(preflight.assuming(fact, value.getAsString())).isNotNull();
      }
    }
    for (JsonObject fix : items(summary, "fixes")) {
      String result = fix.has("check") ? retry(preflight, text, caller, paranoid, fix) : "no check";
      tally.merge(result, 1, Integer::sum);
      if (!List.of("accepted", "hedged").contains(result)) {
        failures.add(result + " on " + preflight.machine() + ": " + text + "\n" + fix + "\n");
      }
    }
  }

  private static String retry(
      Preflight preflight, String text, Caller caller, Integer paranoid, JsonObject fix) {
    JsonObject check = fix.getAsJsonObject("check");
    Machine machine = preflight.machine();
    if (check.has("assume")) {
      for (Map.Entry<String, JsonElement> fact : check.getAsJsonObject("assume").entrySet()) {
        machine = machine.assuming(fact.getKey(), fact.getValue().getAsString());
      }
    }
    Answer answer =
        ask(
            check.has("assume") ? Preflight.of(machine) : preflight,
            check.has("question") ? check.get("question").getAsString() : text,
            check.has("caller") ? Caller.of(check.get("caller").getAsString()) : caller,
            check.has("paranoid") ? Integer.valueOf(check.get("paranoid").getAsInt()) : paranoid);
    return switch (answer.outcome()) {
      case ACCEPTED -> "accepted";
      case REFUSED -> "refused";
      case UNKNOWN ->
          HEDGED.matcher(fix.get("summary").getAsString()).find() ? "hedged" : "unknown";
    };
  }

  private static Answer ask(Preflight preflight, String text, Caller caller, Integer paranoid) {
    Question question;
    Setup setup = Setup.DEFAULT;
    if (text.startsWith("-e ")) {
      Usage usage = new Usage("check", "");
      RequestOptions options = new RequestOptions(usage);
      usage.parse(
          WORD.matcher(text)
              .results()
              .map(word -> QUOTE.matcher(word.group()).replaceAll("$1"))
              .toList());
      OutputStream nowhere = OutputStream.nullOutputStream();
      question =
          options.question(
              new Console(InputStream.nullInputStream(), nowhere, nowhere, Cli.plain()));
      setup = options.setup();
    } else {
      question = Question.fromText(text);
    }
    setup = caller == null ? setup : setup.by(caller);
    return preflight.check(question.with(paranoid == null ? setup : setup.atParanoid(paranoid)));
  }

  private static void holdsItsMarks(JsonObject finding) {
    if (finding.has("quote")) {
      JsonObject quote = finding.getAsJsonObject("quote");
      List<Integer> places = new ArrayList<>(List.of(0));
      for (JsonElement mark : quote.getAsJsonArray("marks")) {
        mark.getAsJsonArray().forEach(place -> places.add(place.getAsInt()));
      }
      places.add(quote.get("text").getAsString().length());
      assertThat(places).as("%s", finding).isSorted().allMatch(place -> place < 1_100);
    }
  }

  private static List<JsonObject> items(JsonObject object, String key) {
    return object.has(key)
        ? object.getAsJsonArray(key).asList().stream().map(JsonElement::getAsJsonObject).toList()
        : List.of();
  }
}
