package org.pmucaps.text;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BoundedInputStream;

/** Unzips input that is gzipped, within the limits. */
public final class Gzip {
  private long packed;
  private long packedBeforeData;
  private long expanded;

  private Gzip() {}

  /** Returns the stream's bytes, unzipped if they are gzipped. */
  public static BufferedInputStream unzipped(InputStream stream) throws IOException {
    BufferedInputStream in = new BufferedInputStream(stream);
    if (firstTwoBytes(in) != GZIPInputStream.GZIP_MAGIC) {
      return in;
    }
    Gzip counts = new Gzip();
    InputStream zipped =
        BoundedInputStream.builder().setInputStream(in).setAfterRead(counts::readPacked).get();
    return new BufferedInputStream(
        BoundedInputStream.builder()
            .setInputStream(new GZIPInputStream(zipped))
            .setAfterRead(counts::readExpanded)
            .get());
  }

  /** Returns them as a little-endian number, and leaves them to be read. */
  static int firstTwoBytes(BufferedInputStream in) throws IOException {
    in.mark(2);
    int bytes = in.read() | (in.read() << Byte.SIZE);
    in.reset();
    return bytes;
  }

  private void readPacked(int count) throws IOException {
    packed += Math.max(count, 0);
    checkProgress();
  }

  private void checkProgress() throws IOException {
    // Java 17 reads each empty member from within the one before, and would overflow the stack.
    if (packed - packedBeforeData > Limits.GZIP_IDLE_BYTES) {
      throw new IOException(
          "its gzip data yields nothing for longer than the limit of "
              + Limits.size(Limits.GZIP_IDLE_BYTES));
    }
  }

  private void readExpanded(int count) throws IOException {
    // Between two members, GZIPInputStream takes any failure for the end.
    checkProgress();
    packedBeforeData = packed;
    expanded += Math.max(count, 0);
    if (expanded > Limits.GZIP_FREE_BYTES && expanded / Limits.GZIP_RATIO > packed) {
      throw new IOException(
          "it expands past the limit of " + Limits.GZIP_RATIO + " times its gzipped size");
    }
  }
}
