package org.pmucaps.input.events;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.pmucaps.model.InputException;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.SafeText;

/** perf's words for {@code branch_sample_type}, as {@code -j} and {@code branch_type} take them. */
public final class BranchFilter {
  /** By bit. */
  private static final List<String> WORDS =
      List.of(
          ("u k hv any any_call any_ret ind_call abort_tx in_tx no_tx cond stack ind_jmp call"
                  + " no_flags no_cycles save_type hw_index priv counter")
              .split(" "));

  private static final long LEVELS = 0x7;
  private static final long ANY = 0x8;

  private BranchFilter() {}

  /** Reads words joined by commas. As in perf, privilege levels alone mean any branch. */
  public static long parse(String list) {
    long mask = 0;
    for (String word : list.split(",", -1)) {
      int bit = WORDS.indexOf(word.toLowerCase(Locale.ROOT));
      if (bit < 0) {
        throw new InputException(
            SafeText.quoted(word) + " is no branch filter" + NearNames.hint(word, WORDS));
      }
      mask |= 1L << bit;
    }
    return (mask & ~LEVELS) == 0 ? ANY : mask;
  }

  /** Returns the words for the bits that have one. */
  static String format(long mask) {
    StringJoiner words = new StringJoiner(",");
    for (int bit = 0; bit < WORDS.size(); bit++) {
      if ((mask & (1L << bit)) != 0) {
        words.add(WORDS.get(bit));
      }
    }
    return words.toString();
  }
}
