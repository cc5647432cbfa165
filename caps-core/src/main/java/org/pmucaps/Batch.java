package org.pmucaps;

import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.requests.ObjectSplitter;
import org.pmucaps.model.InputException;
import org.pmucaps.text.TextInput;
import org.pmucaps.text.TextLines;

/**
 * A stream of any length, cut into items as they arrive. One thread reads it, and any may take its
 * items to {@link Preflight#check(Batch.Item, Setup)}. The stream stays open.
 */
public final class Batch {
  private final TextLines lines;
  private final @Nullable ObjectSplitter objects;

  private Batch(TextLines lines, @Nullable ObjectSplitter objects) {
    this.lines = lines;
    this.objects = objects;
  }

  /** Takes each JSON object for an item. Messages call the stream by its name. */
  public static Batch ofRequests(InputStream in, String name) {
    TextLines lines = new TextLines(in, name);
    return new Batch(lines, new ObjectSplitter(lines));
  }

  /** Takes each line for an item, and a comment or a Markdown fence for an empty one. */
  public static Batch ofLines(InputStream in, String name) {
    return new Batch(new TextLines(in, name), null);
  }

  /**
   * Waits for the next item, and returns null after the last.
   *
   * @throws InputException if the stream cannot be read
   */
  public @Nullable Item next() {
    if (objects != null) {
      ObjectSplitter.Piece piece = objects.next();
      return piece == null ? null : new Item(piece);
    }
    String line = lines.next();
    return line == null
        ? null
        : new Item(
            new ObjectSplitter.Piece(
                line.startsWith("#") || TextInput.isFence(line) ? "" : line.strip(),
                lines.number(),
                0));
  }

  /** Returns whether more input is waiting. If none is, a co-process must flush its answers. */
  public boolean isReady() {
    return objects != null ? objects.isReady() : lines.isReady();
  }

  /** Returns what there is to say of the input so far, such as a title that was passed over. */
  public List<String> notes() {
    return objects != null ? objects.notes() : List.of();
  }

  @Override
  public String toString() {
    return lines.name() + ", after line " + lines.number();
  }

  /** The text of one item, not yet parsed. */
  public static final class Item {
    final ObjectSplitter.Piece piece;

    private Item(ObjectSplitter.Piece piece) {
      this.piece = piece;
    }

    /** Returns its text. */
    public String text() {
      return piece.text();
    }

    /** Returns the number of the line on which it starts, from 1. */
    public int line() {
      return piece.line();
    }

    @Override
    public String toString() {
      return text();
    }
  }
}
