package org.pmucaps.testing;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.pmucaps.engine.Checker;
import org.pmucaps.files.FileInput;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.requests.RequestReader;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;
import org.pmucaps.text.TextLines;

/** The requests that real kernels were asked, with their answers. */
public final class Recordings {
  /** The folders of fixtures/ that hold recordings. */
  public static final List<String> FOLDERS =
      List.of("verdicts", "reports", "targets", "corners", "distributions");

  private static final String ENDING = ".jsonl.gz";
  private static final Map<Recording, List<Case>> CASES = new ConcurrentHashMap<>();

  private Recordings() {}

  public static List<Recording> all() {
    return FOLDERS.stream().flatMap(folder -> in(folder).stream()).toList();
  }

  public static List<Recording> in(String folder) {
    return Fixtures.names(folder, ENDING).stream()
        .map(machine -> new Recording(folder, machine))
        .toList();
  }

  public record Recording(String folder, String machine) {
    public List<Case> cases() {
      return CASES.computeIfAbsent(this, Recording::read);
    }

    /**
     * The lab's probes name a function and a file that exist, and its processes are the caller's
     * children, which Debian's Yama leaves alone.
     */
    public Checker checker() {
      return Checks.on(
          machine,
          "probe.target_is_valid=true",
          "probe.same_file=true",
          "target.is_descendant=true",
          "sysctl.yama_ptrace_scope=0");
    }

    private List<Case> read() {
      String text = FileInput.read(Fixtures.FOLDER.resolve(folder + "/" + machine + ENDING));
      List<Case> cases = new ArrayList<>();
      Iterator<Request> requests =
          RequestReader.readAll(
                  new TextLines(
                      new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), machine),
                  new EventEncoder(Fixtures.host(machine)),
                  new ArrayList<>())
              .iterator();
      for (String line : text.lines().toList()) {
        JsonObject kernel =
            JsonParser.parseString(line).getAsJsonObject().getAsJsonObject("kernel");
        cases.add(
            new Case(
                requests.next(),
                kernel.get("errno").isJsonNull()
                    ? null
                    : Errno.valueOf(kernel.get("errno").getAsString()),
                kernel.has("event") ? kernel.get("event").getAsInt() : -1,
                kernel.has("runs") ? kernel.get("runs").getAsBoolean() : null));
      }
      return cases;
    }

    @Override
    public String toString() {
      return folder + "/" + machine;
    }
  }

  /** A request and the kernel's answer; {@code runs} is null where it was not measured. */
  public record Case(Request request, Errno errno, int event, Boolean runs) {
    public boolean isExact(Verdict verdict) {
      return errno == null
          ? verdict.accepted() && (runs == null || runs != verdict.neverRuns())
          : verdict.errno().equals(Optional.of(errno)) && verdict.event().orElse(-1) == event;
    }

    /** Returns whether a verdict claims nothing that the kernel contradicts. */
    public boolean allows(Verdict verdict) {
      return switch (verdict.outcome()) {
        case UNKNOWN -> !verdict.missing().isEmpty();
        case REFUSED ->
            isExact(verdict)
                || (errno != null
                    && (verdict.possibleErrnos().contains(errno)
                        || (verdict.errno().equals(Optional.of(errno))
                            && !verdict.missing().isEmpty())));
        case ACCEPTED ->
            isExact(verdict)
                || (errno == null && !verdict.neverRuns() && !verdict.missing().isEmpty());
      };
    }
  }
}
