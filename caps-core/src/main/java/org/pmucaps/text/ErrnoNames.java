package org.pmucaps.text;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import org.pmucaps.model.Errno;

/** The ways in which programs print an errno. */
public final class ErrnoNames {
  private ErrnoNames() {}

  /** Reads a name, a number of either sign, or a message that holds a name or strerror's text. */
  public static Optional<Errno> parse(String written) {
    String text = written.strip().toUpperCase(Locale.ROOT);
    OptionalLong number = Numbers.tryParse(text.startsWith("-") ? text.substring(1) : text);
    if (number.isPresent()) {
      return Errno.numbered(number.getAsLong());
    }
    List<String> words = List.of(text.split("\\W+"));
    Optional<Errno> named =
        Arrays.stream(Errno.values()).filter(errno -> words.contains(errno.name())).findFirst();
    // "No such device" is the start of "No such device or address".
    return named
        .or(
            () ->
                Arrays.stream(Errno.values())
                    .filter(errno -> text.contains(errno.text().toUpperCase(Locale.ROOT)))
                    .max(Comparator.comparingInt(errno -> errno.text().length())))
        // The C library's other name for 95, and the text that musl gives it.
        .or(
            () ->
                Optional.of(Errno.EOPNOTSUPP)
                    .filter(errno -> words.contains("ENOTSUP") || text.equals("NOT SUPPORTED")));
  }
}
