package org.pmucaps.input.perfdata;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import org.apache.commons.io.IOUtils;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;

/** Reads pieces of a file of any size, through a window that serves runs of small reads. */
final class DataFile {
  private static final int WINDOW_BYTES = 64 << 10;

  private final SeekableByteChannel channel;
  private final String name;
  private final long size;
  private ByteOrder order = ByteOrder.LITTLE_ENDIAN;
  private ByteBuffer window = ByteBuffer.allocate(0);
  private long windowStart;

  DataFile(SeekableByteChannel channel, String name) throws IOException {
    this.channel = channel;
    this.name = name;
    this.size = channel.size();
  }

  String name() {
    return name;
  }

  long size() {
    return size;
  }

  ByteOrder order() {
    return order;
  }

  void order(ByteOrder recorders) {
    order = recorders;
  }

  /** Returns whether a piece lies inside the file. Both numbers are unsigned. */
  boolean holds(long offset, long length) {
    return offset >= 0 && length >= 0 && offset <= size && length <= size - offset;
  }

  /** Returns as much of a piece as the file holds. Both numbers are unsigned. */
  ByteCursor read(long offset, long length) throws IOException {
    long start = holds(offset, 0) ? offset : size;
    long wanted = holds(start, length) ? length : size - start;
    if (wanted > Limits.PERF_DATA_SECTION_BYTES) {
      throw new InputException(
          name
              + ", byte "
              + offset
              + ": the section is larger than the limit of "
              + Limits.size(Limits.PERF_DATA_SECTION_BYTES));
    }
    if (start < windowStart || start + wanted > windowStart + window.limit()) {
      window = ByteBuffer.allocate((int) Math.min(Math.max(wanted, WINDOW_BYTES), size - start));
      windowStart = start;
      IOUtils.readFully(channel.position(start), window);
    }
    ByteBuffer piece = window.slice((int) (start - windowStart), (int) wanted);
    return new ByteCursor(piece.order(order), name, start);
  }
}
