package org.pmucaps.web.wasm;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.teavm.interop.Import;

/** The file that came with a call, read in pieces, so that a perf.data of any size opens. */
final class DroppedFile extends InputStream implements SeekableByteChannel {
  private long position;

  @Override
  public int read() {
    return position < size() ? byteAt((double) position++) : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    int count = (int) Math.min(length, size() - position);
    for (int i = 0; i < count; i++) {
      into[offset + i] = (byte) byteAt((double) position++);
    }
    return count > 0 || length == 0 ? Math.max(count, 0) : -1;
  }

  @Override
  public int read(ByteBuffer into) {
    int count = read(into.array(), into.arrayOffset() + into.position(), into.remaining());
    into.position(into.position() + Math.max(count, 0));
    return count;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public SeekableByteChannel position(long offset) {
    position = offset;
    return this;
  }

  @Override
  public long size() {
    return (long) fileSize();
  }

  @Override
  public int write(ByteBuffer from) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void close() {}

  @Import(module = "page", name = "fileSize")
  private static native double fileSize();

  @Import(module = "page", name = "byteAt")
  private static native int byteAt(double offset);
}
