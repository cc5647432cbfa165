package org.pmucaps.input.perfdata;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.commons.io.channels.ByteArraySeekableByteChannel;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Gzip;
import org.pmucaps.text.Limits;
import org.pmucaps.text.TextInput;

/**
 * Reads the headers of a perf.data file and seeks past its samples. What is cut off or damaged
 * becomes a warning; only a file with no event to show, or past a limit, is refused.
 */
public final class PerfData {
  private static final List<String> MAGICS = List.of("PERFILE2", "2ELIFREP", "PERFFILE");
  private static final int MAGIC_BYTES = 8;
  private static final int PIPE_HEADER_BYTES = 16;
  private static final int BITMAP_OFFSET = 72;
  private static final int BITMAP_BYTES = 32;
  private static final int SECTION_BYTES = 16;
  private static final int TRACING_DATA_FEATURE = 1;
  private static final int HOSTNAME_FEATURE = 3;

  private final DataFile file;
  private final Headers headers = new Headers();

  /** Whether the file goes on past what was read of it. */
  private boolean goesOn;

  private boolean cutOff;
  private boolean tracingData;

  private PerfData(DataFile file) {
    this.file = file;
  }

  /** Reads a file that can be sought in. */
  public static Recording read(SeekableByteChannel channel, String name) throws IOException {
    return new PerfData(new DataFile(channel, name)).read();
  }

  /** Reads the start of a stream, gzipped or not, and closes it. */
  public static Recording read(InputStream stream, String name) {
    try (InputStream in = Gzip.unzipped(stream)) {
      byte[] start = in.readNBytes(Limits.PERF_DATA_SECTION_BYTES);
      PerfData reader = new PerfData(new DataFile(ByteArraySeekableByteChannel.wrap(start), name));
      reader.goesOn = in.read() >= 0;
      if (reader.goesOn) {
        reader.headers.warn(
            "only the first "
                + Limits.size(start.length)
                + " of a pipe or a gzipped file are read; save it as a plain file for the rest");
      }
      return reader.read();
    } catch (IOException e) {
      throw TextInput.failure(name, e);
    }
  }

  public static boolean startsWithMagic(InputStream in) throws IOException {
    return MAGICS.contains(new String(in.readNBytes(MAGIC_BYTES), ISO_8859_1));
  }

  private Recording read() throws IOException {
    if (!MAGICS.contains(file.read(0, MAGIC_BYTES).text())) {
      throw new InputException(
          file.name()
              + (file.size() == 0 ? " is empty" : " does not start with PERFILE2")
              + ": expected a perf.data file");
    }
    requireHeader(PIPE_HEADER_BYTES);
    // The header's size shows the byte order, which the legacy magic does not.
    if (file.read(MAGIC_BYTES, Integer.BYTES).u32() == 0) {
      file.order(ByteOrder.BIG_ENDIAN);
    }
    long headerBytes = file.read(MAGIC_BYTES, Long.BYTES).u64();
    boolean pipe = headerBytes == PIPE_HEADER_BYTES;
    if (pipe) {
      new RecordWalk(file, headers).walk(PIPE_HEADER_BYTES, file.size());
    } else {
      readSections(headerBytes);
    }
    return headers.recording(file, pipe, cutOff && !goesOn, tracingData);
  }

  private void warnCutOff(String warning) {
    cutOff = true;
    headers.warn(warning);
  }

  private void requireHeader(int bytes) {
    if (file.size() < bytes) {
      throw new InputException(file.name() + " ends at byte " + file.size() + ", in its header");
    }
  }

  private void readSections(long headerBytes) throws IOException {
    if (headerBytes < BITMAP_OFFSET) {
      throw new InputException(
          file.name()
              + ", byte 8: expected a header size of 16, 72 or 104, not "
              + Long.toUnsignedString(headerBytes));
    }
    boolean hasBitmap = headerBytes > BITMAP_OFFSET;
    requireHeader(BITMAP_OFFSET + (hasBitmap ? BITMAP_BYTES : 0));
    ByteCursor header = file.read(PIPE_HEADER_BYTES, BITMAP_OFFSET - PIPE_HEADER_BYTES);
    long entryBytes = header.u64();
    readAttrs(entryBytes, header.u64(), header.u64());

    long dataOffset = header.u64();
    long dataBytes = header.u64();
    BitSet features = hasBitmap ? featureBitmap() : new BitSet();
    tracingData = features.get(TRACING_DATA_FEATURE);
    long dataEnd = file.size();
    if (!file.holds(dataOffset, dataBytes)) {
      warnCutOff(
          "the file ends at byte "
              + file.size()
              + ", but its samples should run to byte "
              + Long.toUnsignedString(dataOffset + dataBytes)
              + "; the names, PMUs and recorder, which follow them, are lost");
    } else if (dataBytes == 0 && !startsFeatureTable(dataOffset, features)) {
      warnCutOff(
          "the recorder did not finish the file, which ends at byte "
              + file.size()
              + " without its names, PMUs and recorder");
    } else {
      dataEnd = dataOffset + dataBytes;
      readFeatures(dataEnd, features);
    }
    if (file.holds(dataOffset, 0)) {
      new RecordWalk(file, headers).walk(dataOffset, dataEnd);
    }
  }

  private void readAttrs(long entryBytes, long offset, long bytes) throws IOException {
    if (entryBytes < ByteCursor.FIRST_ATTR_BYTES + SECTION_BYTES) {
      throw new InputException(
          file.name()
              + ", byte 16: expected attr entries of 80 bytes or more, not "
              + Long.toUnsignedString(entryBytes));
    }
    ByteCursor entries = file.read(offset, bytes);
    while (entries.remaining() >= entryBytes) {
      headers.addAttr(entries.take(entryBytes).take(entryBytes - SECTION_BYTES));
    }
    if (!file.holds(offset, bytes)) {
      warnCutOff("the file ends at byte " + file.size() + ", before the end of its attrs");
    }
  }

  /** A big-endian recorder's word size decides where the bits are; perf always sets HOSTNAME. */
  private BitSet featureBitmap() throws IOException {
    ByteCursor bitmap = file.read(BITMAP_OFFSET, BITMAP_BYTES);
    long[] words = new long[BITMAP_BYTES / Long.BYTES];
    Arrays.setAll(words, i -> bitmap.u64());
    if (file.order().equals(ByteOrder.BIG_ENDIAN)
        && (words[0] >>> (32 + HOSTNAME_FEATURE) & 1) != 0
        && (words[0] >>> HOSTNAME_FEATURE & 1) == 0) {
      Arrays.setAll(words, i -> Long.rotateLeft(words[i], Integer.SIZE));
    }
    return BitSet.valueOf(words);
  }

  /** A killed recorder leaves the data's size at 0, with records where the table would be. */
  private boolean startsFeatureTable(long offset, BitSet features) throws IOException {
    if (features.isEmpty() || !file.holds(offset, SECTION_BYTES)) {
      return features.isEmpty() && offset == file.size();
    }
    ByteCursor first = file.read(offset, SECTION_BYTES);
    return file.holds(first.u64(), first.u64());
  }

  private void readFeatures(long tableOffset, BitSet features) throws IOException {
    ByteCursor table = file.read(tableOffset, (long) features.cardinality() * SECTION_BYTES);
    int lost = 0;
    for (int bit = features.nextSetBit(0); bit >= 0; bit = features.nextSetBit(bit + 1)) {
      boolean listed = table.remaining() >= SECTION_BYTES;
      long offset = listed ? table.u64() : -1;
      long bytes = listed ? table.u64() : 0;
      if (!file.holds(offset, bytes)) {
        lost++;
      } else if (Headers.reads(bit)) {
        headers.addFeature(bit, file.read(offset, bytes));
      }
    }
    if (lost > 0) {
      warnCutOff(
          "the file ends at byte "
              + file.size()
              + ", without "
              + lost
              + " of its "
              + features.cardinality()
              + " header sections");
    }
  }
}
