package org.pmucaps.input.perfdata;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import org.pmucaps.text.Limits;

/**
 * Finds the headers that travel as records: trace metadata, and in pipe mode all the others.
 * Recorders write them before any sample, so the walk ends soon after the samples begin.
 */
record RecordWalk(DataFile file, Headers headers) {
  private static final int HEADER_BYTES = 8;
  private static final int RECORDS_AFTER_FIRST_SAMPLE = 4_096;

  private static final int SAMPLE = 9;
  private static final int HEADER_ATTR = 64;
  private static final int HEADER_TRACING_DATA = 66;
  private static final int AUXTRACE_INFO = 70;
  private static final int AUXTRACE = 71;
  private static final int HEADER_FEATURE = 80;
  private static final int COMPRESSED = 81;
  private static final int COMPRESSED2 = 83;
  private static final int BPF_METADATA = 84;

  /** Walks the records between two offsets that lie inside the file. */
  void walk(long start, long end) throws IOException {
    long at = start;
    int afterFirstSample = 0;
    for (int seen = 0; at < end && afterFirstSample < RECORDS_AFTER_FIRST_SAMPLE; seen++) {
      if (seen == Limits.PERF_DATA_RECORDS) {
        headers.warn("only the first " + seen + " records, to byte " + at + ", were searched");
        return;
      }
      try {
        ByteCursor record = file.read(at, Math.min(HEADER_BYTES, end - at));
        int type = (int) record.u32();
        record.u16(); // misc
        int size = record.u16();
        if (size < HEADER_BYTES) {
          headers.warn(
              "the record at byte " + at + " has size " + size + "; nothing after it can be read");
          return;
        }
        long rest = end - at - HEADER_BYTES;
        int bodyBytes = size - HEADER_BYTES;
        long following =
            visit(type, file.read(at + HEADER_BYTES, Math.min(bodyBytes, rest)).take(bodyBytes));
        if (following < 0 || following > rest - bodyBytes) {
          throw new BufferUnderflowException();
        }
        at += size + following;
        if (afterFirstSample > 0 || holdsSamples(type)) {
          afterFirstSample++;
        }
      } catch (BufferUnderflowException cutShort) {
        headers.warn("the record at byte " + at + " is not whole; the records end at byte " + end);
        return;
      }
    }
  }

  private static boolean holdsSamples(int type) {
    return type == SAMPLE || type == AUXTRACE || type == COMPRESSED || type == COMPRESSED2;
  }

  /** Takes in one record, and returns the number of bytes that follow it outside its size. */
  private long visit(int type, ByteCursor body) {
    if (type >= HEADER_ATTR && type <= BPF_METADATA) {
      headers.sawRecord(type);
    }
    switch (type) {
      case HEADER_TRACING_DATA -> {
        // perf puts the data after its record of 12 or 16 bytes, and simpleperf inside it.
        long bytes = body.u32();
        return body.remaining() > Integer.BYTES && body.remaining() >= bytes ? 0 : bytes;
      }
      case AUXTRACE -> {
        return body.u64();
      }
      case HEADER_ATTR -> headers.addAttr(body);
      case HEADER_FEATURE -> headers.addFeature(body.u64(), body);
      case AUXTRACE_INFO -> headers.addTraceInfo(body);
      case COMPRESSED, COMPRESSED2 -> headers.sawCompressed();
      default -> {}
    }
    return 0;
  }
}
