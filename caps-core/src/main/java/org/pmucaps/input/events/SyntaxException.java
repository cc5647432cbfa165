package org.pmucaps.input.events;

import org.pmucaps.model.InputException;
import org.pmucaps.text.SafeText;

/** An event string that is malformed or holds a value out of range, with the place at fault. */
public final class SyntaxException extends InputException {
  private static final long serialVersionUID = 1;

  private final String text;
  private final int start;
  private final int end;
  private final String reason;

  SyntaxException(String text, int start, int end, String reason) {
    super(SafeText.quoted(text) + ", column " + (start + 1) + ": " + reason);
    this.text = text;
    this.start = start;
    this.end = end;
    this.reason = reason;
  }

  /** Returns the whole event string. */
  public String text() {
    return text;
  }

  /** Returns the index of the first character at fault: the text's length if it ends too soon. */
  public int start() {
    return start;
  }

  /** Returns the index after the last character at fault. */
  public int end() {
    return end;
  }

  /** Returns the cause, without the place. */
  public String reason() {
    return reason;
  }
}
