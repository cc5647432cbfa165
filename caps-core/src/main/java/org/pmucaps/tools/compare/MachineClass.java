package org.pmucaps.tools.compare;

import java.util.List;
import java.util.Map;

/**
 * Machines that behave alike.
 *
 * @param number its place in the report, from 1
 * @param captures their names within the fleet's folder, sorted
 * @param kernels the releases among them, and likewise {@code cpus}
 * @param cells the verdicts by request, in the words of the first capture's
 */
public record MachineClass(
    int number,
    List<String> captures,
    String arch,
    List<String> kernels,
    List<String> cpus,
    Map<String, Cell> cells) {}
