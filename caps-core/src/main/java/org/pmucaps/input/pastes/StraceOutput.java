package org.pmucaps.input.pastes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.pastes.Sighting.Call;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;

/** Finds strace's lines for {@code perf_event_open}. */
final class StraceOutput {
  private static final int FLAGS_OFFSET = 40;

  /**
   * strace prints the struct when the call returns, so anything may stand between it and the call's
   * name. Before 4.14 it printed only the struct's address.
   */
  private static final Pattern START =
      Pattern.compile(
          "\\{(?<fields>t[^{}]{1,4000}+)(?<closed>})?" + "|perf_event_open\\(0x\\p{XDigit}++(?=,)",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern FIRST_FIELDS =
      Pattern.compile("type=(?:PERF_TYPE_|[^,]++, *+size=)", Pattern.CASE_INSENSITIVE);

  private static final Pattern REST =
      Pattern.compile(
          "\\s*+,(?<arguments>[^(){}]{1,400}?)(?:\\)|<unfinished)"
              + "(?:\\s*+=\\s*+(?:(?<fd>\\d{1,9})|-\\s*+1\\s++(?<errno>E\\w*+(?:\\n\\w++(?= \\())?)))?");

  private static final Pattern LINE_BREAK = Pattern.compile("\\n\\s*+");
  private static final Pattern UNNAMED_FLAGS =
      Pattern.compile("__reserved_1=(0x\\p{XDigit}++) ?/\\*? ?Bits ?63\\.\\.(\\d{1,2})");
  private static final Pattern UNNAMED_BYTES =
      Pattern.compile("bytes ?(\\d{1,3})\\.\\.\\d++: ?(0x\\p{XDigit}++)");

  /** A comment, which Markdown may have robbed of its stars, or the size that came back. */
  private static final Pattern ASIDE = Pattern.compile("/[^/]*+/|=>[^,]*+");

  /** What {@code -y} and {@code -Y} add to a descriptor or a pid. */
  private static final Pattern DECORATION = Pattern.compile("<[^<>]*+>");

  private StraceOutput() {}

  static List<Sighting> find(PastedText paste) {
    String text = paste.text();
    List<Sighting> found = new ArrayList<>();
    Matcher start = START.matcher(text);
    Matcher rest = REST.matcher(text);
    // A tool that follows threads passes one struct thousands of times.
    Map<@Nullable String, Event> known = new HashMap<>();
    for (int at = 0; start.find(at); ) {
      String fields = start.group("fields");
      if (fields != null && !FIRST_FIELDS.matcher(unwrapped(fields)).lookingAt()) {
        at = start.start() + 1;
        continue;
      }
      paste.count(start.start());
      at = start.end();
      if (fields != null && start.group("closed") == null) {
        // The line was cut off, perhaps in the middle of a value.
        fields = fields.lines().findFirst().orElse("");
        at = start.start("fields") + fields.length();
        fields = fields.substring(0, fields.lastIndexOf(',') + 1) + " ...";
      }
      Event event =
          known.computeIfAbsent(
              fields, key -> Event.of(key == null ? hidden() : attr(key, paste, start.start())));
      Call call = rest.region(at, text.length()).lookingAt() ? call(rest) : null;
      at = call == null ? at : rest.end();
      found.add(new Sighting(start.start(), at, event, call == null ? List.of() : List.of(call)));
    }
    return found;
  }

  private static Attr hidden() {
    Attr.Builder attr = Attr.builder();
    Arrays.stream(Field.values()).forEach(attr::unknown);
    return attr.build();
  }

  private static Attr attr(String wrapped, PastedText paste, int index) {
    String fields = unwrapped(wrapped);
    String bare = ASIDE.matcher(fields).replaceAll("").replaceAll("__reserved_1=\\w++", "");
    FieldList list = FieldList.read(bare, 0);
    if (bare.substring(list.end()).contains("=")) {
      // Whatever follows a field that cannot be read is hidden too.
      paste.note(
          index, "only the first " + list.count() + " fields can be read; the rest are unknown");
      list = FieldList.read(bare.substring(0, list.end()) + ", ...", 0);
    }
    Attr.Builder attr = list.attr(note -> paste.note(index, note));
    Matcher flags = UNNAMED_FLAGS.matcher(fields);
    if (flags.find()) {
      attr.extra(
          FLAGS_OFFSET, Values.parse(flags.group(1) + "<<" + flags.group(2), null, 10).orElse(0));
    }
    for (Matcher bytes = UNNAMED_BYTES.matcher(fields); bytes.find(); ) {
      attr.extra(
          Integer.parseInt(bytes.group(1)), Values.parse(bytes.group(2), null, 10).orElse(0));
    }
    return attr.build();
  }

  /** Punctuation parts strace's words, so a line break is either in a word or means nothing. */
  private static String unwrapped(String text) {
    return LINE_BREAK.matcher(text).replaceAll("");
  }

  private static @Nullable Call call(Matcher rest) {
    String listed = DECORATION.matcher(unwrapped(rest.group("arguments"))).replaceAll("");
    long[] arguments =
        Arrays.stream(ASIDE.matcher(listed).replaceAll("").split(",", -1))
            .map(argument -> Values.parse(argument, null, 10))
            .takeWhile(OptionalLong::isPresent)
            .mapToLong(OptionalLong::getAsLong)
            .toArray();
    if (arguments.length < 4) {
      return null;
    }
    String fd = rest.group("fd");
    String errno = rest.group("errno");
    KernelAnswer answer =
        fd != null
            ? KernelAnswer.OPENED
            : errno != null ? new KernelAnswer(false, named(unwrapped(errno)), 0) : null;
    return new Call(
        (int) arguments[0],
        (int) arguments[1],
        (int) arguments[2],
        arguments[3],
        fd == null ? Sighting.NO_FD : Integer.parseInt(fd),
        answer);
  }

  private static @Nullable Errno named(String name) {
    String usual = name.equals("ENOTSUP") ? "EOPNOTSUPP" : name;
    return Arrays.stream(Errno.values())
        .filter(errno -> errno.name().equals(usual))
        .findFirst()
        .orElse(null);
  }
}
