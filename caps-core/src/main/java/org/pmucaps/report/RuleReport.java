package org.pmucaps.report;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.perfcmd.PerfMessage;
import org.pmucaps.model.Errno;
import org.pmucaps.model.InputException;
import org.pmucaps.rules.Example;
import org.pmucaps.rules.Exercised;
import org.pmucaps.rules.RepairSpec;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.text.ErrnoNames;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.SafeText;

/**
 * Rules as {@code explain} prints them.
 *
 * @param applicable the ids of the rules that can fire on the machine; null if there is none
 * @param detail whether JSON has the words of the text too
 */
public record RuleReport(@Nullable List<String> applicable, boolean detail, Printer out) {
  private static final int MOST_OTHERS = 10;
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]*)}");

  /** What a conditional gives when its condition does not hold. */
  private static final Pattern CHOICE = Pattern.compile(": (?:'([^']*)'|pmu)$");

  /** The placeholders that stand for no number. */
  private static final Map<String, String> NAMES =
      Map.of(
          "event", "the event",
          "arch", "this architecture",
          "missing.what", "PMU",
          "missing.option", "an option",
          "missing.module", "MODULE");

  private boolean canFire(RuleSpec rule) {
    return applicable == null
        || applicable.contains(rule.id())
        || rule.kind() == RuleSpec.Kind.BUILT_IN;
  }

  /** Explains the rule with an id, or lists those of an errno or of the start of an id. */
  public void explain(RuleBook book, String subject, boolean asJson, Consumer<Errno> likely) {
    String id = idOf(subject);
    RuleSpec named = book.rule(id).orElse(null);
    Errno errno = errnoOf(book, subject).orElse(null);
    List<RuleSpec> rules =
        book.rules().stream()
            .filter(
                rule ->
                    errno == null
                        ? rule.id().startsWith(id)
                        : rule.errno() == errno || rule.otherErrnos().contains(errno))
            .toList();
    if (rules.isEmpty() && errno == null) {
      List<String> known =
          Stream.concat(
                  book.rules().stream().map(RuleSpec::id),
                  Stream.of(Errno.values()).map(Errno::name))
              .toList();
      throw new InputException(
          SafeText.quoted(subject)
              + " is no rule, no message of perf's, and no errno that perf_event_open returns"
              + NearNames.hint(subject, known));
    }
    List<RuleSpec> shown =
        named != null ? List.of(named) : rules.stream().filter(this::canFire).toList();
    if (asJson) {
      shown.forEach(this::json);
    } else if (named != null) {
      whole(named);
    } else {
      list(
          errno != null ? Labels.errno(errno) : id.isEmpty() ? "all" : id + "*",
          shown,
          rules.size(),
          () -> Optional.ofNullable(errno).ifPresent(likely));
    }
  }

  /** Returns the errno that a subject stands for, unless it is a rule's id. */
  public static Optional<Errno> errnoOf(RuleBook book, String subject) {
    return book.rule(idOf(subject)).isPresent() ? Optional.empty() : ErrnoNames.parse(subject);
  }

  private static String idOf(String subject) {
    return subject.strip().toLowerCase(Locale.ROOT);
  }

  /** Gives the meaning of one of perf's messages, and the rules of its errno. */
  public void explain(RuleBook book, PerfMessage message, boolean asJson) {
    if (!asJson) {
      out.paragraph(Text.EMPTY, message.meaning());
    }
    if (message.errno() != null || asJson) {
      explain(
          book, message.errno() != null ? message.errno().name() : "perf.", asJson, errno -> {});
    }
  }

  /**
   * Lists the other rules that can give an errno, unless they are many or likelier ones were shown.
   */
  void listOthers(RuleBook book, Errno errno, Set<String> shown) {
    List<RuleSpec> rules =
        book.rules().stream()
            .filter(rule -> rule.errno() == errno && canFire(rule) && !shown.contains(rule.id()))
            .toList();
    if (rules.size() > (shown.isEmpty() ? MOST_OTHERS : 0)) {
      out.line();
      out.line("'pmucaps explain " + errno + "' lists " + rules.size() + " more causes.");
    } else if (!rules.isEmpty()) {
      out.line();
      out.line("Possible on this machine:");
      table(rules);
    }
  }

  private void table(List<RuleSpec> rules) {
    TextTable table = new TextTable();
    rules.forEach(
        rule ->
            table.row(Text.of(Labels.style(rule.severity()), rule.id()), inWords(rule.message())));
    table.print(out, "  ");
  }

  /** Puts words in the place of the values that only a request can give. */
  static String inWords(String template) {
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(
            place -> {
              String inside = place.group(1);
              Matcher choice = CHOICE.matcher(inside);
              return Matcher.quoteReplacement(
                  choice.find()
                      ? (choice.group(1) != null ? choice.group(1) : "the PMU")
                      : inside.matches(".*\\bpmu\\)?")
                          ? "the PMU"
                          : NAMES.getOrDefault(inside, "N"));
            });
  }

  /** Prints one line for each of some rules, out of {@code total} on any machine. */
  private void list(String subject, List<RuleSpec> rules, int total, Runnable first) {
    String count = rules.size() + (rules.size() == 1 ? " rule" : " rules");
    out.line(
        Text.of(Style.STRONG, subject)
            .add(
                ": "
                    + count
                    + (applicable == null
                        ? ""
                        : " can fire on this machine, of " + total + " (--all)")));
    if (rules.isEmpty()) {
      return;
    }
    first.run();
    out.line();
    table(rules);
    out.line();
    out.line(
        "'pmucaps explain RULE' says more; 'pmucaps check' finds the rule that a request meets.");
  }

  private void whole(RuleSpec rule) {
    String errno = rule.errno() == null ? "" : " " + rule.errno().name();
    out.line(
        Text.of(
                Labels.style(rule.severity()),
                Labels.word(rule.severity()) + "[" + rule.id() + "]" + errno)
            .add(Style.STRONG, ": " + inWords(rule.message())));
    if (!rule.why().isEmpty()) {
      out.line();
      out.paragraph(Text.of("  "), rule.why());
    }
    out.line();
    detail("help", rule.help());
    detail("or else", String.join(", ", errnoNames(rule.otherErrnos())));
    detail(
        "danger",
        rule.harmsKernel() ? "It can harm the kernel, so verify and --live never send it." : "");
    detail(
        "when", rule.kind() == RuleSpec.Kind.BUILT_IN ? "" : rule.when().replaceAll("\\s+", " "));
    for (RepairSpec repair : rule.repairs()) {
      detail("fix[" + Labels.word(repair.grade()) + "]", inWords(describe(repair)));
    }
    rule.fires().forEach(example -> detail("fires", describe(example)));
    rule.silent().forEach(example -> detail("silent", describe(example)));
    detail("source", rule.source());
    detail(
        "support",
        Exercised.byRecording(rule)
            ? "a real kernel's recording exercises it"
            : "only the source supports it");
    detail("stage", rule.stage());
    if (applicable != null) {
      detail("this machine", canFire(rule) ? "it can fire here" : "it cannot fire here");
    }
  }

  private void json(RuleSpec rule) {
    JsonWriter json =
        new JsonWriter().beginObject().put("rule", rule.id()).word("severity", rule.severity());
    json.put("errno", rule.errno() == null ? null : rule.errno().name());
    if (!rule.otherErrnos().isEmpty()) {
      json.strings("possible_errnos", errnoNames(rule.otherErrnos()));
    }
    json.put("message", rule.message()).put("why", rule.why()).put("help", rule.help());
    json.put("stage", rule.stage()).put("when", rule.when()).put("source", rule.source());
    json.put("recorded", Exercised.byRecording(rule));
    if (detail) {
      json.put("headline", inWords(rule.message()));
      if (rule.harmsKernel()) {
        json.put("harms_kernel", true);
      }
    }
    json.array(
        "fixes",
        rule.repairs(),
        (fix, repair) ->
            fix.beginObject()
                .word("grade", repair.grade())
                .put("summary", detail ? inWords(describe(repair)) : describe(repair))
                .endObject());
    json.array("fires", rule.fires(), RuleReport::json)
        .array("silent", rule.silent(), RuleReport::json);
    if (applicable != null) {
      json.put("applies", canFire(rule));
    }
    out.json(json.endObject());
  }

  private static void json(JsonWriter json, Example example) {
    json.beginObject()
        .put("machine", example.machine())
        .put("request", example.description())
        .endObject();
  }

  private void detail(String label, String text) {
    if (!text.isEmpty()) {
      out.paragraph(Labels.detail(label), text);
    }
  }

  private static String describe(Example example) {
    return example.description() + ", on " + example.machine();
  }

  private static String describe(RepairSpec repair) {
    if (!repair.summary().isEmpty()) {
      return repair.summary();
    } else if (!repair.assignments().isEmpty()) {
      return "set " + String.join(", ", repair.assignments());
    } else if (repair.regrouping() != RepairSpec.Regrouping.NONE) {
      return "regroup (" + Labels.word(repair.regrouping()) + ")";
    } else if (!repair.replace().isEmpty() || !repair.addLeader().isEmpty()) {
      return repair.replace().isEmpty()
          ? "lead the group with " + repair.addLeader()
          : "use " + repair.replace();
    }
    return repair.commands().isEmpty()
        ? "grant " + repair.grant()
        : String.join("; ", repair.commands());
  }

  private static List<String> errnoNames(List<Errno> errnos) {
    return errnos.stream().map(Errno::name).toList();
  }
}
