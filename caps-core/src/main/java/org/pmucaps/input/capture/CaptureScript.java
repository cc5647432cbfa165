package org.pmucaps.input.capture;

import java.util.Objects;
import java.util.regex.Pattern;
import org.pmucaps.text.TextInput;

/**
 * The shell script that captures a target with no JVM. It also holds the patterns of what to keep.
 */
public final class CaptureScript {
  private static final String FILE = "capture.sh";
  private static final String TEXT =
      TextInput.read(Objects.requireNonNull(CaptureScript.class.getResourceAsStream(FILE)), FILE);

  private CaptureScript() {}

  public static String text() {
    return TEXT;
  }

  /** Returns the pattern in one of the script's variables, so that both captures keep the same. */
  static Pattern pattern(String variable) {
    String opening = "\n" + variable + "='";
    int start = TEXT.indexOf(opening) + opening.length();
    if (start < opening.length()) {
      throw new IllegalStateException(FILE + " does not set " + variable);
    }
    return Pattern.compile(
        TEXT.substring(start, TEXT.indexOf('\'', start)).replace("[[:space:]]", "\\s"));
  }
}
