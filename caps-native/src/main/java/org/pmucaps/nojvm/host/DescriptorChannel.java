package org.pmucaps.nojvm.host;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** Reads a plain file, from any place. */
public record DescriptorChannel(DescriptorInput in) implements SeekableByteChannel {
  private static final int SEEK_SET = 0;
  private static final int SEEK_CUR = 1;
  private static final int SEEK_END = 2;

  @Override
  public int read(ByteBuffer into) throws IOException {
    int count = in.read(into.array(), into.arrayOffset() + into.position(), into.remaining());
    into.position(into.position() + Math.max(count, 0));
    return count;
  }

  @Override
  public long position() throws IOException {
    return seek(0, SEEK_CUR);
  }

  @Override
  public SeekableByteChannel position(long offset) throws IOException {
    seek(offset, SEEK_SET);
    return this;
  }

  @Override
  public long size() throws IOException {
    long here = position();
    long size = seek(0, SEEK_END);
    seek(here, SEEK_SET);
    return size;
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
    return in.descriptor() >= 0;
  }

  @Override
  public void close() {
    in.close();
  }

  private long seek(long offset, int whence) throws IOException {
    long place = Libc.seek(in.descriptor(), offset, whence);
    Errors.checked((int) Math.min(place, 0));
    return place;
  }
}
