package org.pmucaps.engine;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.rules.RuleBook;

/** Every name that a set of rules may use. It is also the lock under which rules are bound. */
public final class Vocabulary {
  private final RuleBook book;
  private final List<Extension> waiting = new ArrayList<>();
  private final Declarations declared = new Declarations();
  private final Map<LongBuffer, long[]> tables = new HashMap<>();
  private final Map<String, Term> found = new HashMap<>();

  public Vocabulary(RuleBook book, List<Extension> extensions) {
    this.book = book;
    waiting.addAll(List.of(new MachineTerms(), new RequestTerms(), new PmuTerms()));
    waiting.addAll(extensions);
  }

  public RuleBook book() {
    return book;
  }

  /** Returns the terms and facts that Java declares, by name. */
  public synchronized List<Term> terms() {
    while (!waiting.isEmpty()) {
      waiting.remove(0).declare(declared);
    }
    Stream<Term> read =
        Stream.of(MachineFact.values()).map(source -> Objects.requireNonNull(find(source.id())));
    return Stream.concat(read, declared.terms.values().stream())
        .sorted(Comparator.comparing(Term::name))
        .toList();
  }

  /**
   * Refuses rules with a name, a type or a stage that is wrong, whether or not a machine would use
   * them.
   */
  public void check() {
    new RuleCheck(this).run();
  }

  synchronized List<String> names() {
    List<String> names = new ArrayList<>(AttrTerms.names());
    terms().forEach(term -> names.add(term.name()));
    names.addAll(book.definitions().keySet());
    names.addAll(book.behaviours().keySet());
    names.addAll(book.facts().keySet());
    return names;
  }

  synchronized @Nullable Term find(String name) {
    Term term = found.get(name);
    if (term == null) {
      term = lookUp(name);
      found.put(name, term);
    }
    return term;
  }

  private @Nullable Term lookUp(String name) {
    Term term = AttrTerms.find(name);
    if (term == null) {
      term = MachineTerms.find(name, book);
    }
    if (term == null) {
      wake(name);
      term = declared.terms.get(name);
    }
    return term;
  }

  synchronized @Nullable Function<Binding, Driver> driver(String name) {
    wake(name);
    return declared.drivers.get(name);
  }

  /**
   * Returns one copy of a screen's table: a server's numbered PMUs have thousands that are equal.
   */
  synchronized long[] shared(long[] table) {
    long[] earlier = tables.putIfAbsent(LongBuffer.wrap(table), table);
    return earlier == null ? table : earlier;
  }

  private void wake(String name) {
    int dot = name.indexOf('.');
    String prefix = dot < 0 ? name : name.substring(0, dot);
    for (int i = waiting.size() - 1; i >= 0; i--) {
      if (waiting.get(i).prefixes().contains(prefix)) {
        waiting.remove(i).declare(declared);
      }
    }
  }
}
