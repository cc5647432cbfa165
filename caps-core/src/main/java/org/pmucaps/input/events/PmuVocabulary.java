package org.pmucaps.input.events;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.Alias;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.SyntaxException;

/** The names that one PMU gives a meaning to: its formats, and its aliases in any case. */
final class PmuVocabulary {
  final SysfsPmu pmu;

  /** Whether a term replaces its bits. On other PMUs perf ORs the terms together. */
  final boolean termsReplace;

  private final Map<String, List<WrittenTerm>> definitions = new ConcurrentHashMap<>();
  private volatile @Nullable Map<String, SysfsFormat> formats;
  private volatile @Nullable Map<String, Alias> aliases;

  PmuVocabulary(SysfsPmu pmu) {
    this.pmu = pmu;
    this.termsReplace = TracePmus.hasDefaults(pmu);
  }

  @Nullable SysfsFormat format(String name) {
    Map<String, SysfsFormat> table = formats;
    if (table == null) {
      table = pmu.terms();
      formats = table;
    }
    return table.get(name);
  }

  @Nullable Alias alias(String name) {
    Alias exact = aliases().get(name);
    return exact != null ? exact : aliases().get(name.toLowerCase(Locale.ROOT));
  }

  /** Returns the aliases' names in lower case. */
  Set<String> aliasKeys() {
    return aliases().keySet();
  }

  /**
   * Returns the terms that an alias stands for.
   *
   * @throws SyntaxException if its text is not a list of terms
   */
  List<WrittenTerm> definition(Alias alias) {
    List<WrittenTerm> terms = definitions.get(alias.name());
    if (terms == null) {
      terms = TermParser.definition(alias.terms());
      definitions.put(alias.name(), terms);
    }
    return terms;
  }

  private Map<String, Alias> aliases() {
    Map<String, Alias> table = aliases;
    if (table == null) {
      table = new HashMap<>();
      for (Alias alias : pmu.events().values()) {
        table.putIfAbsent(alias.name().toLowerCase(Locale.ROOT), alias);
      }
      aliases = table;
    }
    return table;
  }
}
