package org.pmucaps;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.pmucaps.files.TomlFiles;
import org.pmucaps.model.Finding;
import org.pmucaps.model.InputException;
import org.pmucaps.rules.RuleBook;

/** A set of rules: the bundled ones, and perhaps your own. It is immutable. */
public final class Rules {
  private final RuleBook book;

  Rules(RuleBook book) {
    this.book = book;
  }

  /** Returns the rules that come with pmucaps. */
  public static Rules bundled() {
    return new Rules(RuleBook.bundled());
  }

  /**
   * Returns these rules with those of a folder, or of one file, added.
   *
   * @throws InputException if a file cannot be read or is malformed; its conditions are checked by
   *     {@link Preflight#of(Machine, Rules)}
   */
  public Rules with(Path folder) {
    return new Rules(book.with(TomlFiles.read(folder, false)));
  }

  /** Returns every rule, in the order of the files. */
  public List<Rule> all() {
    return book.rules().stream().map(Rule::new).toList();
  }

  /** Returns the rule with an id, such as {@link Finding#rule} gives. */
  public Optional<Rule> rule(String id) {
    return book.rule(Objects.requireNonNull(id, "id")).map(Rule::new);
  }

  @Override
  public String toString() {
    return book.rules().size() + " rules, for Linux up to " + book.newestKernel();
  }

  RuleBook book() {
    return book;
  }
}
