package org.pmucaps.input.perfdata;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pmucaps.text.Numbers;

/**
 * What perf stores about CoreSight tracers, for decoding their trace on another machine.
 *
 * @param version the layout's version, which is perf's and not the kernel's
 * @param pmuType the type of the recorder's cs_etm PMU
 * @param cpus the number of blocks that the header announces
 * @param blocks the blocks that could be read, one for each traced CPU
 * @param fault why the blocks do not fill the record as they should, or null if they do
 */
public record EtmMetadata(
    long version,
    long pmuType,
    long cpus,
    boolean snapshot,
    List<Block> blocks,
    @Nullable String fault) {
  /** The newest layout that is known. */
  static final int NEWEST_VERSION = 2;

  /** The name of the word that a proposal appended to each block of version 0. */
  static final String PID_FORMAT = "PID_FMT";

  /** Returns whether the blocks end with the proposed PID-format word. */
  public boolean hasPidFormatWord() {
    return !blocks.isEmpty() && blocks.get(0).parameters().containsKey(PID_FORMAT);
  }

  /** Reads the private words of a {@code PERF_RECORD_AUXTRACE_INFO}. */
  static EtmMetadata read(ByteCursor body) {
    long[] header = {body.u64(), body.u64(), body.u64()};
    long[] words = new long[body.remaining() / Long.BYTES];
    Arrays.setAll(words, i -> body.u64());
    EtmMetadata plain = parse(header, words, false);
    if (plain.version == 0 && plain.fault != null) {
      // The proposal kept the version, so only the record's length tells the two apart.
      EtmMetadata proposed = parse(header, words, true);
      return proposed.fault == null ? proposed : plain;
    }
    return plain;
  }

  private static EtmMetadata parse(long[] header, long[] words, boolean pidFormatWord) {
    long version = header[0];
    long cpus = header[1] & 0xffff_ffffL;
    int fixedWords = version == 0 ? 2 : 3;
    List<Block> blocks = new ArrayList<>();
    String fault = cpus == 0 ? "it describes no CPU" : null;
    int at = 0;
    while (fault == null && blocks.size() < cpus) {
      int room = words.length - at - fixedWords;
      Tracer tracer = room < 0 ? Tracer.UNKNOWN : Tracer.of(words[at]);
      List<String> names = version == 0 ? tracer.firstParameters(pidFormatWord) : tracer.parameters;
      long count = version == 0 || room < 0 ? names.size() : words[at + 2];
      if (count < 0 || count > room) {
        fault = "it ends after " + blocks.size() + " of " + cpus + " CPUs";
      } else if (version == 0 && names.isEmpty()) {
        fault =
            "block "
                + blocks.size()
                + " starts with "
                + Numbers.hex(words[at])
                + ", which is no tracer of version 0";
      } else {
        Map<String, Long> parameters = new LinkedHashMap<>();
        for (int i = 0; i < count; i++) {
          parameters.put(
              i < names.size() ? names.get(i) : "parameter" + i, words[at + fixedWords + i]);
        }
        blocks.add(new Block(tracer, words[at + 1], Collections.unmodifiableMap(parameters)));
        at += fixedWords + (int) count;
      }
    }
    if (fault == null && at < words.length) {
      fault = (words.length - at) * Long.BYTES + " bytes follow the last CPU's block";
    }
    return new EtmMetadata(
        version, header[1] >>> 32, cpus, header[2] != 0, List.copyOf(blocks), fault);
  }

  /**
   * One CPU's tracer.
   *
   * @param parameters its registers by name, in the file's order; one with no known name is {@code
   *     parameterN}
   */
  public record Block(Tracer tracer, long cpu, Map<String, Long> parameters) {}

  /** A kind of tracer, with the magic number that opens its block. */
  public enum Tracer {
    ETMV3("ETMv3", 0x3030303030303030L, 4, "ETMCR ETMTRACEIDR ETMCCER ETMIDR"),
    ETMV4(
        "ETMv4",
        0x4040404040404040L,
        7,
        "TRCCONFIGR TRCTRACEIDR TRCIDR0 TRCIDR1 TRCIDR2 TRCIDR8 TRCAUTHSTATUS TS_SOURCE"),
    ETE(
        "ETE",
        0x5050505050505050L,
        0,
        "TRCCONFIGR TRCTRACEIDR TRCIDR0 TRCIDR1 TRCIDR2 TRCIDR8 TRCAUTHSTATUS TRCDEVARCH TS_SOURCE"),
    UNKNOWN("unknown", 0, 0, "");

    private final String label;
    private final long magic;
    private final int countInVersion0;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> parameters;

    Tracer(String label, long magic, int countInVersion0, String parameters) {
      this.label = label;
      this.magic = magic;
      this.countInVersion0 = countInVersion0;
      this.parameters = parameters.isEmpty() ? List.of() : List.of(parameters.split(" "));
    }

    public String label() {
      return label;
    }

    private static Tracer of(long magic) {
      return Arrays.stream(values()).filter(t -> t.magic == magic).findFirst().orElse(UNKNOWN);
    }

    /** Returns the parameters in version 0, whose blocks do not state their length. */
    private List<String> firstParameters(boolean pidFormatWord) {
      List<String> names = new ArrayList<>(parameters.subList(0, countInVersion0));
      if (pidFormatWord && !names.isEmpty()) {
        names.add(PID_FORMAT);
      }
      return names;
    }
  }
}
