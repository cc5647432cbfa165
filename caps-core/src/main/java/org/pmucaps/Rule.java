package org.pmucaps;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Finding;
import org.pmucaps.rules.RuleSpec;

/** One check of the kernel, or one warning: what a {@link Finding} is an instance of. */
public final class Rule {
  private final RuleSpec spec;

  Rule(RuleSpec spec) {
    this.spec = spec;
  }

  /** Returns its id, which keeps its meaning from release to release. */
  public String id() {
    return spec.id();
  }

  /** Returns how much it matters. */
  public Finding.Severity severity() {
    return spec.severity();
  }

  /** Returns what the kernel answers, if the rule makes the open fail. */
  public Optional<Errno> errno() {
    return Optional.ofNullable(spec.errno());
  }

  /** Returns its headline, in which braces stand for values that a finding fills in. */
  public String message() {
    return spec.message();
  }

  /** Returns why the kernel does this; empty if the rule does not say. */
  public String reason() {
    return spec.why();
  }

  /** Returns what to do beyond the fixes; empty if they say it all. */
  public String help() {
    return spec.help();
  }

  /** Returns the file and function that it describes; empty if there is none. */
  public String source() {
    return spec.source();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Rule that && spec.equals(that.spec);
  }

  @Override
  public int hashCode() {
    return spec.hashCode();
  }

  @Override
  public String toString() {
    return id() + ": " + message();
  }
}
