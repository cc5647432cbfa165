package org.pmucaps.input.requests;

import org.pmucaps.model.InputException;

/**
 * A request in JSON that cannot be read or checked. The message has the key at fault, and not the
 * file.
 */
public final class BadRequest extends InputException {
  private static final long serialVersionUID = 1;

  private final int line;
  private final String id;

  public BadRequest(int line, String id, String problem) {
    super(problem);
    this.line = line;
    this.id = id;
  }

  public int line() {
    return line;
  }

  /** Returns the request's id if that is legible, and else the number of its first line. */
  public String id() {
    return id;
  }
}
