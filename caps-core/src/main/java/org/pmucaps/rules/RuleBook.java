package org.pmucaps.rules;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Finding;
import org.pmucaps.model.InputException;

/**
 * A set of rule files. A later file's rule, driver or name replaces an earlier one's, in its place.
 */
public final class RuleBook {
  private final List<Table> files;
  private final Map<String, FactSpec> facts = new LinkedHashMap<>();
  private final Map<String, Table> definitions = new LinkedHashMap<>();
  private final Map<String, Table> tables = new HashMap<>();
  private String newestKernel = "";

  // Parsed on demand, for a quick start: one machine needs few of them.
  private final Map<String, Table> ruleTables = new LinkedHashMap<>();
  private final Map<String, Table> driverTables = new LinkedHashMap<>();
  private final Map<String, Table> behaviourTables = new LinkedHashMap<>();
  private final Map<String, List<String>> idsByStage = new HashMap<>();
  private final Map<String, RuleSpec> rules = new ConcurrentHashMap<>();
  private final Map<String, DriverSpec> drivers = new ConcurrentHashMap<>();
  private final Map<String, Behaviour> behaviours = new ConcurrentHashMap<>();

  private RuleBook(List<Table> files) {
    this.files = List.copyOf(files);
    files.forEach(this::add);
    ruleTables.forEach(
        (id, rule) ->
            idsByStage.computeIfAbsent(rule.text("stage"), stage -> new ArrayList<>()).add(id));
  }

  /** Returns the rules that come with pmucaps. */
  public static RuleBook bundled() {
    return Bundled.BOOK;
  }

  /** Returns these rules with those of more files added. */
  public RuleBook with(List<Table> added) {
    checkForm(added);
    return new RuleBook(Stream.concat(files.stream(), added.stream()).toList());
  }

  /** Returns whether a rule is from a user's file, and so not one of the bundled ones. */
  public static boolean isOwn(RuleSpec rule) {
    return bundled().rule(rule.id()).filter(rule::equals).isEmpty();
  }

  /** Returns every rule, in the order of the files. */
  public List<RuleSpec> rules() {
    return ruleTables.keySet().stream().map(this::parsed).toList();
  }

  public Optional<RuleSpec> rule(String id) {
    return Optional.of(id).filter(ruleTables::containsKey).map(this::parsed);
  }

  /** Returns whether a finding comes from a rule of this kind. */
  public boolean is(RuleSpec.Kind kind, Finding finding) {
    return rule(finding.rule()).filter(rule -> rule.kind() == kind).isPresent();
  }

  /** Returns the errno of a finding that only says that a check may refuse the request. */
  public Optional<Errno> doubtedErrno(Finding finding) {
    return finding.errno() == null ? rule(finding.rule()).map(RuleSpec::errno) : Optional.empty();
  }

  public List<RuleSpec> stage(String name) {
    return idsByStage.getOrDefault(name, List.of()).stream().map(this::parsed).toList();
  }

  /** Returns the drivers. Where several claim a PMU, the last one has it. */
  public List<DriverSpec> drivers() {
    return driverTables.keySet().stream().map(this::driver).toList();
  }

  /** Returns those of the drivers whose patterns fit a PMU's name. */
  public List<DriverSpec> driversNaming(String pmu) {
    List<DriverSpec> naming = new ArrayList<>();
    for (Map.Entry<String, Table> entry : driverTables.entrySet()) {
      if (DriverSpec.names(entry.getValue(), pmu)) {
        naming.add(driver(entry.getKey()));
      }
    }
    return naming;
  }

  public DriverSpec driver(String name) {
    return drivers.computeIfAbsent(
        name, key -> DriverSpec.of(Objects.requireNonNull(driverTables.get(key))));
  }

  public Set<String> behaviourNames() {
    return Collections.unmodifiableSet(behaviourTables.keySet());
  }

  public Behaviour behaviour(String name) {
    return behaviours.computeIfAbsent(
        name, key -> Behaviour.of(Objects.requireNonNull(behaviourTables.get(key))));
  }

  public Map<String, FactSpec> facts() {
    return Collections.unmodifiableMap(facts);
  }

  /** Returns, for each name of a shared expression, the {@code [define]} table that holds it. */
  public Map<String, Table> definitions() {
    return Collections.unmodifiableMap(definitions);
  }

  /** Returns the data under {@code [table.NAME]}. */
  public Table table(String name) {
    Table table = tables.get(name);
    if (table == null) {
      throw new InputException("no rule file has [table." + name + "]");
    }
    return table;
  }

  public Set<String> tableNames() {
    return Collections.unmodifiableSet(tables.keySet());
  }

  /** Returns the newest series whose source the rules were written from. */
  public String newestKernel() {
    return newestKernel;
  }

  /**
   * Checks keys and names. Conditions are checked by the engine, which knows what they may name.
   */
  public static void checkForm(List<Table> files) {
    Map<String, String> seen = new HashMap<>();
    for (Table file : files) {
      file.allowOnly(Table.keys("format newest_kernel define fact behaviour driver table rule"));
      List<String> names = new ArrayList<>();
      file.tables("rule").forEach(rule -> names.add("rule " + rule.text("id")));
      for (String kind : List.of("driver", "behaviour", "fact")) {
        file.tables(kind).forEach(entry -> names.add(kind + " " + entry.text("name")));
      }
      for (String kind : List.of("define", "table")) {
        file.table(kind).values().keySet().forEach(name -> names.add(kind + " " + name));
      }
      for (String name : names) {
        String other = seen.put(name, file.where());
        if (other != null) {
          throw file.error(name + " is also in " + other);
        }
      }
      file.tables("rule").forEach(RuleSpec::checkForm);
      file.tables("driver").forEach(DriverSpec::checkForm);
      file.tables("behaviour").forEach(Behaviour::checkForm);
      file.tables("fact").forEach(FactSpec::checkForm);
    }
  }

  private RuleSpec parsed(String id) {
    return rules.computeIfAbsent(
        id, key -> RuleSpec.of(Objects.requireNonNull(ruleTables.get(key))));
  }

  private void add(Table file) {
    newestKernel = file.text("newest_kernel", newestKernel);
    for (Table entry : file.tables("rule")) {
      ruleTables.merge(
          entry.text("id"), entry, (replaced, rule) -> rule.inheriting("kind", replaced));
    }
    for (Table entry : file.tables("driver")) {
      driverTables.put(entry.text("name"), entry);
    }
    for (Table entry : file.tables("behaviour")) {
      behaviourTables.put("kernel." + entry.text("name"), entry);
    }
    for (Table entry : file.tables("fact")) {
      facts.put(entry.text("name"), FactSpec.of(entry));
    }
    Table shared = file.table("define");
    for (String name : shared.values().keySet()) {
      definitions.put(name, shared);
    }
    Table data = file.table("table");
    for (String name : data.values().keySet()) {
      tables.put(name, data.table(name));
    }
  }

  private static final class Bundled {
    static final RuleBook BOOK = new RuleBook(Bundle.load());
  }
}
