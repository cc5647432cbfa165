package org.pmucaps.input.perfcmd;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.pmucaps.input.events.Samples;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.SafeText;

/** The lists of {@code --user-regs} and {@code --intr-regs}. */
final class Registers {
  /** Each of x86's sixteen XMM registers takes two bits. */
  private static final long XMM = -1L << 32;

  private Registers() {}

  /** Returns the mask for a list of names; with none, all that perf finds to work. */
  static long mask(String list, boolean atInterrupt, PerfHost host) {
    String architecture = host.platform().architecture();
    long offered =
        host.platform().userRegisters()
            | (atInterrupt && architecture.equals("x86") && samplesXmm(host) ? XMM : 0);
    List<String> names = names(architecture);
    long mask = 0;
    for (String name :
        list.isEmpty() || names.isEmpty()
            ? new String[0]
            : list.toLowerCase(Locale.ROOT).split(",")) {
      long bits =
          name.matches("xmm([0-9]|1[0-5])")
              ? 3L << (32 + 2 * Integer.parseInt(name.substring(3)))
              : names.contains(name) ? 1L << names.indexOf(name) : 0;
      if ((bits & offered) == 0) {
        throw new Stop(
            "perf has no register "
                + SafeText.quoted(name)
                + " here"
                + (bits != 0
                    ? ": XMM registers take -I and a PMU with adaptive PEBS"
                    : NearNames.hint(name, names)));
      }
      mask |= bits;
    }
    return mask == 0 ? offered : mask;
  }

  /** Returns the names by bit; none where perf's list depends on the CPU or is not known. */
  private static List<String> names(String architecture) {
    return switch (architecture) {
      case "x86" ->
          List.of(
              "ax bx cx dx si di bp sp ip flags cs ss - - - - r8 r9 r10 r11 r12 r13 r14 r15"
                  .split(" "));
      case "arm64" ->
          Stream.concat(IntStream.range(0, 30).mapToObj(i -> "x" + i), Stream.of("lr", "sp", "pc"))
              .toList();
      default -> List.of();
    };
  }

  /** perf finds this out by a trial open. */
  private static boolean samplesXmm(PerfHost host) {
    Attr.Builder attr =
        Attr.builder()
            .set(Field.SIZE, host.perf().attrSize())
            .set(Field.SAMPLE_REGS_INTR, XMM)
            .set(Field.SAMPLE_PERIOD, 1);
    attr.set(Field.PRECISE_IP, 1).set(Field.DISABLED).set(Field.EXCLUDE_KERNEL);
    Samples.add(attr, "REGS_INTR");
    return host.kernel().apply(Request.of(attr.build())).accepted();
  }
}
