package org.pmucaps.input.capture;

import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

  /** Returns the script that keeps users' probes too. */
  public static String textWithProbes() {
    return TEXT.replace("\nwith_probes=\n", "\nwith_probes=yes\n");
  }

  /** Returns the pattern in one of the script's variables, so that both captures keep the same. */
  static Pattern pattern(String variable) {
    return Pattern.compile(value(variable));
  }

  /** Returns the pattern of the log's lines that are kept, put together as the script does. */
  static Pattern logPattern() {
    return Pattern.compile(
        Stream.of("log_core", "log_x86", "log_arm", "log_others", "log_platform")
            .map(CaptureScript::value)
            .collect(Collectors.joining("|", value("log_start") + "(", ")")));
  }

  private static String value(String variable) {
    String opening = "\n" + variable + "='";
    int start = TEXT.indexOf(opening) + opening.length();
    if (start < opening.length()) {
      throw new IllegalStateException(FILE + " does not set " + variable);
    }
    return TEXT.substring(start, TEXT.indexOf('\'', start)).replace("[[:space:]]", "\\s");
  }
}
