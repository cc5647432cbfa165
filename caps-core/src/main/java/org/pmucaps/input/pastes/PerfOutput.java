package org.pmucaps.input.pastes;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.input.pastes.Sighting.Call;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;

/**
 * Finds the attrs that perf prints: the blocks of {@code -vv} with the calls after them, and the
 * lines of {@code perf evlist -v} and {@code perf report --header}.
 */
final class PerfOutput {
  /** Fewer fields than this, with no header, may be prose. */
  private static final int FEWEST_FIELDS = 3;

  private static final int LONGEST_NAME = 300;
  private static final int LONGEST_INTERRUPTION = 500;

  private static final Pattern START =
      Pattern.compile(
          "(?<header>"
              + PastedText.BLOCK_HEADER
              + ")|(?<![\\w./-])(?=(?:type|size|sample_freq)[\\s:=])"
              + "|(?<fragment>(?<=\\n) *+(?=[a-z{])(?!type|size|perf_event_attr))",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern BLOCK_END = Pattern.compile("-----|perf_event_open");
  private static final Pattern CALL =
      Pattern.compile(
          "perf_event_open:\\s++pid\\s++(-?\\d{1,9})\\s++cpu\\s++(-?\\d{1,9})\\s++group_fd\\s++(-?\\d{1,9})"
              + "\\s++flags\\s++(\\w++)(?:\\s*+=\\s*+(\\d{1,9}))?",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern FAILURE =
      Pattern.compile(
          "perf_event_open\\s++failed,\\s++error\\s++-?(\\d{1,4})(\\s++decreasing precise_ip)?",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern NAME_BEFORE =
      Pattern.compile("name = (\\S+), [^\\n]*+\\n?[^\\n]*+\\z|(?<!\\S)(\\S+):\\s++\\z");
  private static final Pattern PMU_IN_NAME = Pattern.compile("([\\w.:-]++)/.*/", Pattern.DOTALL);

  private PerfOutput() {}

  /** A list of fields that starts at an index, under the name that stands before it. */
  private record Listed(int start, FieldList fields, @Nullable String name) {}

  /** Returns the attrs between two indexes of the text. */
  static List<Sighting> find(PastedText paste, int from, int to) {
    List<Listed> lists = lists(paste, from, "\n" + paste.text().substring(from, to));
    List<Sighting> found = new ArrayList<>();
    for (int i = 0; i < lists.size(); i++) {
      Listed list = lists.get(i);
      int start = from + list.start() - 1;
      int end = from + list.fields().end() - 1;
      int next = i + 1 < lists.size() ? from + lists.get(i + 1).start() - 1 : to;
      if (!BLOCK_END.matcher(paste.text()).region(end, next).find()) {
        list.fields().lacksClosingLine();
      }
      Attr attr = list.fields().attr(note -> paste.note(start, note)).build();
      Event event = EventNames.named(attr, pmu(list.fields(), list.name()), list.name());
      found.add(new Sighting(start, end, event, calls(paste, end, next)));
    }
    return found;
  }

  /** Finds the lists in a part of the text, which has a line break put before it. */
  private static List<Listed> lists(PastedText paste, int from, String text) {
    List<Listed> lists = new ArrayList<>();
    Matcher start = START.matcher(text);
    FieldList last = null;
    for (int at = 0; at < text.length() && start.find(at); ) {
      boolean headed = start.group("header") != null;
      boolean fragment = start.group("fragment") != null;
      int lastEnd = last == null ? 0 : last.end();
      if (fragment && last != null && isInterruption(text, lastEnd, start.end())) {
        last.readOn(text, start.end());
      }
      if (last == null || last.end() == lastEnd) {
        FieldList fields = FieldList.read(text, start.end());
        if (fields.count() >= (headed ? 1 : FEWEST_FIELDS)) {
          paste.count(from + start.start());
          if (fragment && !fields.states(Field.SIZE)) {
            fields.hideStart();
          }
          String before =
              text.substring(Math.max(lastEnd, start.start() - LONGEST_NAME), start.start());
          lists.add(new Listed(start.start(), fields, headed ? null : nameBefore(before)));
          last = fields;
        }
      }
      at = Math.max(start.end() + (headed ? 0 : 1), last == null ? 0 : last.end());
    }
    return lists;
  }

  private static boolean isInterruption(String text, int from, int to) {
    return to - from < LONGEST_INTERRUPTION && !BLOCK_END.matcher(text).region(from, to).find();
  }

  private static @Nullable String nameBefore(String text) {
    Matcher name = NAME_BEFORE.matcher(text);
    return !name.find() ? null : name.group(1) != null ? name.group(1) : name.group(2);
  }

  /** The event's name is the recorder's own; a remark comes from the machine that printed it. */
  private static @Nullable String pmu(FieldList fields, @Nullable String name) {
    for (String text : List.of(name == null ? "" : name, fields.remark(Field.CONFIG))) {
      Matcher pmu = PMU_IN_NAME.matcher(text);
      if (pmu.lookingAt()) {
        return pmu.group(1);
      }
    }
    String remark = fields.remark(Field.TYPE);
    return remark.isEmpty() || remark.startsWith("PERF_TYPE_") ? null : remark;
  }

  private static List<Call> calls(PastedText paste, int from, int to) {
    List<Call> calls = new ArrayList<>();
    List<MatchResult> lines = new ArrayList<>();
    for (Matcher line = CALL.matcher(paste.text()).region(from, to); line.find(); ) {
      paste.count(line.start());
      lines.add(line.toMatchResult());
    }
    Matcher failure = FAILURE.matcher(paste.text());
    for (int i = 0; i < lines.size(); i++) {
      MatchResult line = lines.get(i);
      int next = i + 1 < lines.size() ? lines.get(i + 1).start() : to;
      boolean opened = line.group(5) != null;
      KernelAnswer answer =
          opened
              ? KernelAnswer.OPENED
              : failure.region(line.end(), next).find() ? refusal(failure) : null;
      calls.add(
          new Call(
              Integer.parseInt(line.group(1)),
              Integer.parseInt(line.group(2)),
              Integer.parseInt(line.group(3)),
              Values.parse(line.group(4), null, 16).orElse(0),
              opened ? Integer.parseInt(line.group(5)) : Sighting.NO_FD,
              answer));
    }
    return calls;
  }

  /** When it goes on to lower {@code precise_ip}, perf 5.10 prints 95 whatever the errno was. */
  private static KernelAnswer refusal(Matcher failure) {
    Errno errno = Errno.numbered(Integer.parseInt(failure.group(1))).orElse(null);
    return new KernelAnswer(
        false, errno == Errno.EOPNOTSUPP && failure.group(2) != null ? null : errno, 0);
  }
}
