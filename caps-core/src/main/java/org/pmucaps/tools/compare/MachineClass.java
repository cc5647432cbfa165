package org.pmucaps.tools.compare;

import java.util.List;
import java.util.Map;
import org.pmucaps.input.requests.JsonWriter;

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
    Map<String, Cell> cells) {

  public void write(JsonWriter json) {
    json.beginObject()
        .put("class", number)
        .put("machines", captures.size())
        .put("arch", arch)
        .strings("kernels", kernels)
        .strings("cpus", cpus);
    json.array(
        "requests",
        cells.entrySet(),
        (out, cell) -> {
          cell.getValue().writeMembers(out.beginObject().put("request", cell.getKey()));
          out.endObject();
        });
    json.strings("captures", captures).endObject();
  }
}
