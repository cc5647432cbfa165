package org.pmucaps.tools.examples;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.engine.syscall.CoreStage;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.Targets;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.Example;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.text.Limits;
import org.pmucaps.text.Numbers;

/** Runs rules' {@code fires} and {@code silent} examples. */
public final class ExampleRunner {
  private static final int LARGEST_SIZE = 176;

  /** FIELD=VALUE or @OFFSET=VALUE, perhaps after the index of one event. */
  private static final Pattern SETTING =
      Pattern.compile("(?s)(?:(\\d{1,4})\\.)?(@(\\d{1,5})=(.*)|.*)");

  private final Function<String, Checker> machines;
  private final Map<String, Checker> checkers = new HashMap<>();

  /** Takes what binds the rules to the capture of a name. */
  public ExampleRunner(Function<String, Checker> machines) {
    this.machines = machines;
  }

  public List<Result> run(RuleSpec rule) {
    List<Result> results = new ArrayList<>();
    for (boolean fires : List.of(true, false)) {
      for (Example example : fires ? rule.fires() : rule.silent()) {
        results.add(new Result(rule, example, fires, failure(rule, example, fires).orElse(null)));
      }
    }
    return results;
  }

  private Optional<String> failure(RuleSpec rule, Example example, boolean fires) {
    List<Finding> findings;
    try {
      findings = findings(rule, example);
    } catch (InputException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
    Optional<Finding> own =
        findings.stream()
            .filter(finding -> finding.rule().equals(rule.id()))
            .min(Comparator.comparing(Finding::severity));
    if (fires
        ? own.filter(finding -> finding.severity() == rule.severity()).isPresent()
        : own.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        own.isPresent()
            ? "it gives " + own.get()
            : findings.isEmpty()
                ? "no rule fires"
                : "it does not fire; found " + findings.stream().map(Finding::rule).toList());
  }

  private List<Finding> findings(RuleSpec rule, Example example) {
    Map<String, String> assumptions = new HashMap<>();
    for (String assumption : example.assumptions()) {
      String[] factAndValue = assumption.split("=", 2);
      assumptions.put(factAndValue[0].strip(), factAndValue.length > 1 ? factAndValue[1] : "");
    }
    Checker usual = checkers.computeIfAbsent(example.machine(), machines);
    Checker checker = assumptions.isEmpty() ? usual : usual.assuming(assumptions);
    if (rule.stage().endsWith("hazards")) {
      return checker.hazards();
    }
    List<Request> requests =
        example.lists().stream().flatMap(events -> requests(checker, events).stream()).toList();
    if (rule.kind() != RuleSpec.Kind.BUILT_IN && !rule.stage().equals(CoreStage.MISSING.id())) {
      // An event that the machine lacks would keep any rule silent.
      requests.forEach(Request::attrs);
    }
    List<Prediction> verdicts = checker.check(new Session(requests, example.options()));
    // Binding and offering its fixes is part of what a rule must be able to do.
    verdicts.forEach(Verdict::fixes);
    return verdicts.stream().flatMap(verdict -> verdict.findings().stream()).toList();
  }

  /** Returns the requests that one of an example's lists stands for. */
  public static List<Request> requests(Checker checker, Example.Events list) {
    List<Request> requests = new ArrayList<>();
    for (Request request :
        Targets.DEFAULT
            .session(new EventEncoder(checker.machine()), List.of(list.text()))
            .requests()) {
      if (list.repeat() < 1 || list.repeat() > Limits.GROUP_EVENTS / request.events().size()) {
        throw new InputException(
            "repeat must leave a group of 1 to " + Limits.GROUP_EVENTS + " events");
      }
      List<Event> events = new ArrayList<>();
      Collections.nCopies((int) list.repeat(), request.with(Field.SIZE, LARGEST_SIZE).events())
          .forEach(events::addAll);
      list.settings().forEach(setting -> apply(setting, events));
      Request aimed = list.placed() ? request.on(list.pid(), list.cpu()) : request;
      requests.add(
          aimed
              .withEvents(events)
              .withFlags(list.flags())
              .targeting(list.target())
              .by(list.caller())
              .atParanoid(list.paranoid()));
    }
    return requests;
  }

  private static void apply(String setting, List<Event> events) {
    Matcher parts = SETTING.matcher(setting);
    if (parts.matches()
        && parts.group(1) != null
        && Integer.parseInt(parts.group(1)) >= events.size()) {
      throw new InputException(
          "set: the group has no event " + parts.group(1) + "; the first is 0");
    }
    for (int i = 0; parts.matches() && i < events.size(); i++) {
      if (parts.group(1) == null || Integer.parseInt(parts.group(1)) == i) {
        Attr.Builder attr = events.get(i).partialAttr().toBuilder();
        if (parts.group(3) != null) {
          attr.extra(Integer.parseInt(parts.group(3)), Numbers.parse(parts.group(4), setting));
        } else {
          Targets.parseSettings(List.of(parts.group(2))).forEach(attr::set);
        }
        events.set(i, events.get(i).with(attr.build()));
      }
    }
  }

  /**
   * One example that has been run.
   *
   * @param failure how it differs from what its rule says, or null if it does not
   */
  public record Result(RuleSpec rule, Example example, boolean fires, @Nullable String failure) {}
}
