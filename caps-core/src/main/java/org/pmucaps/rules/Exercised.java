package org.pmucaps.rules;

import java.util.Objects;
import java.util.Set;
import org.pmucaps.text.TextInput;

/**
 * Which bundled rules a real kernel's recorded answer bears out. The test that replays the
 * recordings writes the list.
 */
public final class Exercised {
  private static final Set<String> IDS = read();

  private Exercised() {}

  /**
   * Returns whether some recorded answer is this rule's; if none is, only the kernel's source
   * supports it.
   */
  public static boolean byRecording(RuleSpec rule) {
    return IDS.contains(rule.id()) && !RuleBook.isOwn(rule);
  }

  private static Set<String> read() {
    String name = "exercised.txt";
    return Set.copyOf(
        TextInput.read(Objects.requireNonNull(Exercised.class.getResourceAsStream(name)), name)
            .lines()
            .toList());
  }
}
