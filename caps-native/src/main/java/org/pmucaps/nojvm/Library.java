package org.pmucaps.nojvm;

import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.pmucaps.Answer;
import org.pmucaps.Machine;
import org.pmucaps.Preflight;
import org.pmucaps.Question;
import org.pmucaps.Report;
import org.pmucaps.Setup;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Fix;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;
import org.pmucaps.nojvm.host.CStrings;
import org.teavm.interop.Address;
import org.teavm.interop.Export;

/**
 * What library.c calls. C knows a machine or an answer by its number, and gets results through the
 * functions of {@link Replies}. Nothing is thrown from here.
 */
public final class Library {
  private static final int SMALLEST_ATTR = 64;
  private static final int LARGEST_ATTR = 65_536;
  private static final Map<Long, Object> HELD = new HashMap<>();

  private Library() {}

  @Export(name = "java_load")
  static void load(long number, Address path) {
    try {
      HELD.put(
          number,
          Preflight.of(path == null ? Machine.live() : Machine.read(Path.of(CStrings.at(path)))));
    } catch (Throwable failure) {
      Replies.failed(failure);
    }
  }

  @Export(name = "java_check")
  static void check(
      long number, long machine, Address attrs, int count, int size, int pid, int cpu, long flags) {
    try {
      if (count > 0 && (size < SMALLEST_ATTR || size > LARGEST_ATTR)) {
        throw new InputException(
            "an attr has from " + SMALLEST_ATTR + " to " + LARGEST_ATTR + " bytes, not " + size);
      }
      List<Event> group = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        group.add(
            Event.of(
                Attr.fromBytes(
                    CStrings.bytes(attrs.add((long) i * size), size), ByteOrder.LITTLE_ENDIAN)));
      }
      Preflight preflight = preflight(machine);
      Verdict verdict = preflight.check(Request.of(group).on(pid, cpu).withFlags(flags));
      hold(number, new Checked(verdict, (report, json) -> report.print(preflight, verdict)));
    } catch (Throwable failure) {
      Replies.failed(failure);
    }
  }

  @Export(name = "java_check_events")
  static void checkEvents(long number, long machine, Address events, int pid, int cpu) {
    try {
      Setup setup = Setup.DEFAULT.onProcess(pid).onCpus(Integer.toString(cpu));
      Answer answer = preflight(machine).check(Question.events(CStrings.at(events)).with(setup));
      hold(
          number,
          new Checked(
              answer.verdict(),
              (report, json) -> {
                if (json) {
                  report.printSummary(answer);
                } else {
                  report.print(answer);
                }
              }));
    } catch (Throwable failure) {
      Replies.failed(failure);
    }
  }

  @Export(name = "java_explain")
  static void explain(long number, boolean json) {
    try {
      StringBuilder text = new StringBuilder();
      checked(number).printer().print(json ? Report.json(text) : Report.text(text), json);
      Replies.text(text.toString(), json);
    } catch (Throwable failure) {
      Replies.failed(failure);
    }
  }

  @Export(name = "java_find_fixes")
  static void findFixes(long number) {
    try {
      Verdict verdict = checked(number).verdict();
      verdict.fixes().stream()
          .filter(fix -> opensAtOnce(fix, verdict.request()))
          .forEach(Replies::fix);
    } catch (Throwable failure) {
      Replies.failed(failure);
    }
  }

  @Export(name = "java_release")
  static void release(long number) {
    try {
      HELD.remove(number);
    } catch (Throwable failure) {
      Replies.failed(failure);
    }
  }

  /** Whether a fix needs neither a command nor another caller. */
  private static boolean opensAtOnce(Fix fix, Request asked) {
    return fix.commands().isEmpty()
        && fix.requests().stream()
            .allMatch(request -> Objects.equals(request.caller(), asked.caller()));
  }

  private static Preflight preflight(long machine) {
    return machine == 0
        ? Preflight.of(Machine.live())
        : (Preflight) Objects.requireNonNull(HELD.get(machine));
  }

  private static Checked checked(long number) {
    return (Checked) Objects.requireNonNull(HELD.get(number));
  }

  private static void hold(long number, Checked checked) {
    Replies.verdict(checked.verdict());
    HELD.put(number, checked);
  }

  private record Checked(Verdict verdict, Explainer printer) {}

  private interface Explainer {
    void print(Report report, boolean json);
  }
}
