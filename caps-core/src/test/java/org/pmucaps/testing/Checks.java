package org.pmucaps.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.Targets;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.Example;
import org.pmucaps.rules.Table;

/** Checkers for the captured machines, and the sessions that rules' examples stand for. */
public final class Checks {
  private static final int LARGEST_SIZE = 176;
  private static final Map<String, Checker> CHECKERS = new ConcurrentHashMap<>();

  private Checks() {}

  /** Returns the checker of a machine, with assumptions written as FACT=VALUE. */
  public static Checker on(String machine, String... assumptions) {
    return CHECKERS.computeIfAbsent(
        machine + List.of(assumptions),
        key -> {
          MachineSnapshot host = Fixtures.host(machine);
          for (String assumption : assumptions) {
            host = host.assuming(assumption.split("=", 2)[0], assumption.split("=", 2)[1]);
          }
          return Checkers.of(host);
        });
  }

  public static Checker on(Example example) {
    return on(example.machine(), example.table().texts("assume").toArray(String[]::new));
  }

  /** Returns the first request of an event list, made by root at paranoid 2. */
  public static Request request(Checker checker, String events, String... settings) {
    Map<String, Object> keys = Map.of("events", events, "set", List.of(settings));
    return requests(checker, new Table("test", keys)).get(0);
  }

  /** Returns what a verdict says that the kernel answers. */
  public static String gist(Verdict verdict) {
    return verdict.outcome()
        + " "
        + verdict.errno().map(Errno::name).orElse("-")
        + " at "
        + verdict.event().orElse(-1)
        + (verdict.neverRuns() ? ", never runs" : "");
  }

  public static Session session(Example example) {
    Table table = example.table();
    Checker checker = on(example);
    List<Request> requests = new ArrayList<>();
    table.tables("earlier").forEach(earlier -> requests.addAll(requests(checker, earlier)));
    requests.addAll(requests(checker, table));
    return new Session(
        requests,
        new Session.Options(
            table.number("mmap_pages", 0),
            table.number("aux_pages", 0),
            table.flag("bpf_counters")));
  }

  public static List<Request> requests(Checker checker, Table table) {
    Session encoded =
        Targets.DEFAULT.session(
            new EventEncoder(checker.machine()), List.of(table.text("events", "task-clock")));
    int repeat = (int) table.number("repeat", 1);
    List<Request> requests = new ArrayList<>();
    for (Request request : encoded.requests()) {
      List<Event> events = new ArrayList<>();
      Collections.nCopies(repeat, request.events()).forEach(events::addAll);
      events.replaceAll(event -> event.with(event.attr().with(Field.SIZE, LARGEST_SIZE)));
      table.texts("set").forEach(setting -> apply(setting, events));
      Request aimed =
          table.has("pid") || table.has("cpu")
              ? request.on((int) table.number("pid", -1), (int) table.number("cpu", -1))
              : request;
      requests.add(
          aimed
              .withEvents(events)
              .withFlags(table.number("flags", 0))
              .targeting(
                  table.has("target")
                      ? table.choice("target", Request.Target.class)
                      : Request.Target.OWN)
              .by(Caller.of(table.text("caller", "root")))
              .atParanoid((int) table.number("paranoid", 2)));
    }
    return requests;
  }

  /**
   * Applies FIELD=VALUE to every event, INDEX.FIELD=VALUE to one, and @OFFSET=VALUE to unnamed
   * bits.
   */
  private static void apply(String setting, List<Event> events) {
    Matcher parts = Pattern.compile("(?:(\\d+)\\.)?(@(\\d+)=(.*)|.*)").matcher(setting);
    assertThat(parts.matches()).isTrue();
    for (int i = 0; i < events.size(); i++) {
      if (parts.group(1) == null || Integer.parseInt(parts.group(1)) == i) {
        Attr.Builder attr = events.get(i).attr().toBuilder();
        if (parts.group(3) != null) {
          attr.extra(Integer.parseInt(parts.group(3)), Long.decode(parts.group(4)));
        } else {
          Targets.parseSettings(List.of(parts.group(2))).forEach(attr::set);
        }
        events.set(i, events.get(i).with(attr.build()));
      }
    }
  }
}
