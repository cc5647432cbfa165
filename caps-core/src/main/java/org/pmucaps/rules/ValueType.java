package org.pmucaps.rules;

import java.util.List;
import java.util.Locale;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/** The type of a fact, or of an expression in a rule. */
public enum ValueType {
  BOOLEAN,
  NUMBER,
  TEXT;

  /** Reads the value that a user gives a fact. */
  public Object parse(String fact, String text) {
    String plain = text.strip().toLowerCase(Locale.ROOT);
    return switch (this) {
      case TEXT -> text.strip();
      case BOOLEAN ->
          switch (plain) {
            case "true", "yes", "1" -> true;
            case "false", "no", "0" -> false;
            default -> throw mismatch(fact, "true or false", text);
          };
      case NUMBER ->
          Numbers.tryParseSigned(plain).orElseThrow(() -> mismatch(fact, "a number", text));
    };
  }

  /** Reads a value that must be one of a list, unless that is empty. */
  public Object parse(String fact, String text, List<?> allowed) {
    Object value = parse(fact, text);
    List<String> words = allowed.stream().map(Object::toString).toList();
    if (!words.isEmpty() && !words.contains(value.toString())) {
      throw mismatch(fact, "one of " + String.join(", ", words), text);
    }
    return value;
  }

  public static InputException mismatch(String fact, String expected, String text) {
    return new InputException(fact + " is " + expected + ", not " + SafeText.quoted(text));
  }
}
