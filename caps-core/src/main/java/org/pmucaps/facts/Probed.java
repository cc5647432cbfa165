package org.pmucaps.facts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;

/**
 * What {@code capture --probe} found: for some facts, the values that the kernel's answers left. A
 * fact is named as in an assumption, and one that nothing asks for does no harm.
 */
public final class Probed {
  private static final String EVIDENCE = "trial opens by capture --probe";
  private static final Pattern LINE = Pattern.compile("[\\w.:@()-]++=[\\w,-]++");

  private Probed() {}

  /** Returns whether a text has the form {@code FACT=VALUE,VALUE}. */
  public static boolean isLine(String text) {
    return LINE.matcher(text).matches();
  }

  /** Returns the machine with these findings in place of any earlier ones. */
  public static MachineSnapshot with(MachineSnapshot machine, Map<String, List<Object>> found) {
    List<String> lines = new ArrayList<>();
    found.forEach(
        (fact, values) ->
            lines.add(
                values.stream()
                    .map(Object::toString)
                    .collect(Collectors.joining(",", fact + "=", ""))));
    NavigableMap<String, List<String>> files = new TreeMap<>(machine.files());
    files.put(MachinePaths.PROBED, lines.stream().filter(Probed::isLine).sorted().toList());
    return machine.withFiles(files);
  }

  public static List<String> names(MachineSnapshot machine) {
    return lines(machine).stream().map(line -> line.substring(0, line.indexOf('='))).toList();
  }

  /** Returns an unknown fact with only the values that the probe left; a known one as it is. */
  public static FactValue narrow(MachineSnapshot machine, String name, FactValue fact) {
    return fact.isKnown() ? fact : overrule(machine, name, fact, fact.values());
  }

  /**
   * Does the same for a fact that is only inferred from the kernel's name, which a vendor's patches
   * can belie. A line with a value that the fact cannot have is passed over.
   */
  static FactValue overrule(
      MachineSnapshot machine, String name, FactValue fact, List<?> possible) {
    for (String line : lines(machine)) {
      if (line.startsWith(name) && line.startsWith("=", name.length())) {
        List<String> words = List.of(line.substring(name.length() + 1).split(",", -1));
        Object[] left = possible.stream().filter(one -> words.contains(one.toString())).toArray();
        if (left.length != words.size() || (left.length == possible.size() && !fact.isKnown())) {
          return fact;
        }
        return left.length == 1
            ? FactValue.inferred(left[0], EVIDENCE)
            : FactValue.unknown(EVIDENCE + " left several values", left);
      }
    }
    return fact;
  }

  /** The trials say nothing of another kernel than the one that answered them. */
  private static List<String> lines(MachineSnapshot machine) {
    List<String> lines = machine.lines(MachinePaths.PROBED);
    boolean otherKernel =
        !lines.isEmpty()
            && machine.assumptions().containsKey(MachineFact.KERNEL_RELEASE.id())
            && KernelIdentity.release(machine).isKnown();
    return otherKernel ? List.of() : lines;
  }
}
