package org.pmucaps.input.perfcmd;

import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/** The sizes, in pages, of the ring buffer and the AUX area that {@code perf record} maps. */
record Buffers(long dataPages, long auxPages, long pageSize) {
  private static final long KIB = 1024;
  private static final long MOST_PAGES = 1L << 31;
  private static final String UNITS = "BKMG";

  /**
   * Reads {@code -m DATA[,AUX]}, and fills in perf's defaults.
   *
   * @param unlimited whether the caller may lock any amount of memory
   */
  static Buffers of(
      Arguments arguments, MachineSnapshot machine, boolean traces, boolean unlimited) {
    FactValue size = MachineFact.PAGE_SIZE.on(machine);
    long page = size.values().isEmpty() ? 4 * KIB : Math.max(KIB, (Long) size.values().get(0));
    String[] sizes = arguments.value("mmap-pages").orElse("").split(",", 2);
    long data = pages(sizes[0], page);
    long aux = sizes.length > 1 && traces ? pages(sizes[1], page) : 0;
    if (traces && aux == 0) {
      aux = Math.max(1, (unlimited ? 4096 : 128) * KIB / page);
      data = data == 0 && !unlimited ? 256 * KIB / page : data;
    }
    return new Buffers(data == 0 ? allowance(machine, page) : data, aux, page);
  }

  /** By default a ring, with its header page, is as large as any user may lock on one CPU. */
  private static long allowance(MachineSnapshot machine, long page) {
    FactValue limit = MachineFact.SYSCTL_PERF_EVENT_MLOCK_KB.on(machine);
    long bytes = limit.isKnown() ? limit.number() * KIB - page : 512 * KIB;
    return Long.highestOneBit(Math.max(1, bytes / page));
  }

  /** Reads pages, or bytes with a unit, and rounds up to a power of two; 0 if it is empty. */
  private static long pages(String text, long page) {
    if (text.isEmpty()) {
      return 0;
    }
    int unit = UNITS.indexOf(text.charAt(text.length() - 1));
    long number =
        Numbers.tryParse(unit < 0 ? text : text.substring(0, text.length() - 1)).orElse(0);
    long pages = unit < 0 ? number : ((number << (10 * unit)) + page - 1) / page;
    if (number <= 0 || number > MOST_PAGES || pages > MOST_PAGES) {
      throw new InputException(
          "-m takes pages, or a size that ends in B, K, M or G, not " + SafeText.quoted(text));
    }
    return Long.bitCount(pages) == 1 ? pages : Long.highestOneBit(pages) << 1;
  }
}
