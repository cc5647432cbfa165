package org.pmucaps.model;

/** An event string that is malformed or holds a value out of range, with the place at fault. */
public final class SyntaxException extends InputException {
  private static final long serialVersionUID = 1;

  private final String text;
  private final int start;
  private final int end;
  private final String reason;

  /** Creates one with its whole message, and the parts that the message is made of. */
  public SyntaxException(String message, String text, int start, int end, String reason) {
    super(message);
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

  /** Returns the column of the first character at fault, counting from 1. */
  public int column() {
    return start + 1;
  }

  /** Returns the cause, without the place. */
  public String reason() {
    return reason;
  }
}
