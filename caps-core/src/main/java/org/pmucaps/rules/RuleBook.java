package org.pmucaps.rules;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.pmucaps.model.InputException;

/**
 * A set of rule files. A later file's rule, driver or name replaces an earlier one's, in its place.
 */
public final class RuleBook {
  private static final List<String> KEYS =
      List.of("format", "newest_kernel", "define", "fact", "behaviour", "driver", "table", "rule");

  private final List<Table> files;
  private final Map<String, RuleSpec> rules = new LinkedHashMap<>();
  private final Map<String, List<RuleSpec>> stages = new HashMap<>();
  private final Map<String, DriverSpec> drivers = new LinkedHashMap<>();
  private final Map<String, Behaviour> behaviours = new LinkedHashMap<>();
  private final Map<String, FactSpec> facts = new LinkedHashMap<>();
  private final Map<String, Table> definitions = new LinkedHashMap<>();
  private final Map<String, Table> tables = new HashMap<>();
  private final Map<String, Expression> parsed = new ConcurrentHashMap<>();
  private String newestKernel = "";

  private RuleBook(List<Table> files) {
    this.files = List.copyOf(files);
    for (Table file : files) {
      add(file);
    }
    for (RuleSpec rule : rules.values()) {
      if (!stages.containsKey(rule.stage())) {
        stages.put(rule.stage(), new ArrayList<>());
      }
      stages.getOrDefault(rule.stage(), List.of()).add(rule);
    }
  }

  static RuleBook of(List<Table> files) {
    return new RuleBook(files);
  }

  /** Returns the rules that come with pmucaps. */
  public static RuleBook bundled() {
    return Bundled.BOOK;
  }

  /** Returns these rules with those of a folder, or of one file, added. */
  public RuleBook with(Path folder) {
    return with(TomlFiles.read(folder, false));
  }

  /** Returns these rules with those of one file's text added. */
  public RuleBook with(String name, String toml) {
    return with(List.of(TomlFiles.parse(name, toml)));
  }

  private RuleBook with(List<Table> added) {
    of(added).checkForm();
    return of(Stream.concat(files.stream(), added.stream()).toList());
  }

  /** Returns every rule, in the order of the files. */
  public List<RuleSpec> rules() {
    return List.copyOf(rules.values());
  }

  public Optional<RuleSpec> rule(String id) {
    return Optional.ofNullable(rules.get(id));
  }

  public List<RuleSpec> stage(String name) {
    return Collections.unmodifiableList(stages.getOrDefault(name, List.of()));
  }

  /** Returns the drivers. Where several claim a PMU, the last one has it. */
  public List<DriverSpec> drivers() {
    return List.copyOf(drivers.values());
  }

  public Map<String, Behaviour> behaviours() {
    return Collections.unmodifiableMap(behaviours);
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

  /** Parses an expression of these rules once, for every machine that they are bound to. */
  public Expression parse(String source) {
    Expression expression = parsed.get(source);
    if (expression == null) {
      expression = Expression.parse(source);
      parsed.put(source, expression);
    }
    return expression;
  }

  /** Returns the newest series whose source the rules were written from. */
  public String newestKernel() {
    return newestKernel;
  }

  /**
   * Checks keys and names. Conditions are checked by the engine, which knows what they may name.
   */
  void checkForm() {
    Map<String, String> seen = new HashMap<>();
    for (Table file : files) {
      file.allowOnly(KEYS);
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
    }
    rules.values().forEach(RuleSpec::checkForm);
    drivers.values().forEach(DriverSpec::checkForm);
    behaviours.values().forEach(Behaviour::checkForm);
    facts.values().forEach(FactSpec::checkForm);
  }

  private void add(Table file) {
    newestKernel = file.text("newest_kernel", newestKernel);
    for (Table entry : file.tables("rule")) {
      rules.put(entry.text("id"), new RuleSpec(entry));
    }
    for (Table entry : file.tables("driver")) {
      drivers.put(entry.text("name"), new DriverSpec(entry));
    }
    for (Table entry : file.tables("behaviour")) {
      Behaviour behaviour = new Behaviour(entry);
      behaviours.put(behaviour.name(), behaviour);
    }
    for (Table entry : file.tables("fact")) {
      facts.put(entry.text("name"), new FactSpec(entry));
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
    static final RuleBook BOOK = of(Bundle.load());
  }
}
