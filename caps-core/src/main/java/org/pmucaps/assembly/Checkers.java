package org.pmucaps.assembly;

import org.pmucaps.drivers.Drivers;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.terms.Vocabulary;
import org.pmucaps.fixes.FixFinder;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.rules.RuleBook;

/** Makes checkers that have every driver and find fixes. */
public final class Checkers {
  private Checkers() {}

  public static Checker of(MachineSnapshot machine) {
    return of(machine, RuleBook.bundled());
  }

  /**
   * Binds rules to a machine. A user's rules are checked whole first; the build has checked the
   * bundled ones.
   */
  public static Checker of(MachineSnapshot machine, RuleBook book) {
    Vocabulary vocabulary = vocabulary(book);
    if (!book.equals(RuleBook.bundled())) {
      vocabulary.check();
    }
    return new Checker(machine, vocabulary, FixFinder::fixes);
  }

  public static Vocabulary vocabulary(RuleBook book) {
    return new Vocabulary(book, Drivers.all());
  }
}
