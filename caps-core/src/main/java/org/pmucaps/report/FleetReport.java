package org.pmucaps.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.pmucaps.text.SafeText;
import org.pmucaps.tools.compare.Cell;
import org.pmucaps.tools.compare.MachineClass;

/** A fleet's matrix of classes by requests, as text, JSON or CSV. */
public record FleetReport(
    List<MachineClass> classes, Map<String, String> unreadable, boolean byCapture, Printer out) {
  /** Returns why a capture could not be used, with its name. */
  public static String describe(String name, String cause) {
    return cause.contains(name) ? cause : name + ": " + cause;
  }

  public void json() {
    classes.forEach(machines -> out.json(ComparisonJson.of(machines)));
    unreadable.forEach(
        (name, cause) ->
            out.json(
                new JsonWriter()
                    .beginObject()
                    .put("capture", name)
                    .put("error", cause)
                    .endObject()));
  }

  public void csv() {
    List<String> requests = requests();
    List<String> titles = titles();
    requests.forEach(request -> titles.addAll(List.of(request, "reason for " + request)));
    csvRow(titles);
    for (MachineClass machines : classes) {
      for (String capture : shown(machines)) {
        List<String> row = description(machines, capture);
        for (String request : requests) {
          Cell cell = machines.cells().get(request);
          row.addAll(cell == null ? List.of("", "") : List.of(cell.word(), Labels.reason(cell)));
        }
        csvRow(row);
      }
    }
  }

  private void csvRow(List<String> cells) {
    out.verbatim(cells.stream().map(SafeText::csvCell).collect(Collectors.joining(",", "", "\n")));
  }

  public void text() {
    List<String> requests = requests();
    List<String> titles = titles();
    titles.addAll(requests);
    TextTable matrix = new TextTable(titles.toArray(new String[0]));
    for (MachineClass machines : classes) {
      for (String capture : shown(machines)) {
        List<Object> row = new ArrayList<>(description(machines, capture));
        requests.forEach(request -> row.add(Labels.cell(machines.cells().get(request))));
        matrix.row(row.toArray());
      }
    }
    matrix.print(out);
    int total = classes.stream().mapToInt(machines -> machines.captures().size()).sum();
    requests.forEach(request -> printReasons(request, total));
    out.line();
    unreadable.forEach(
        (name, cause) ->
            out.line(Text.of(Style.ERROR, "unreadable").add(": " + describe(name, cause))));
    out.line(
        Text.of(
            Style.STRONG,
            total
                + (total == 1 ? " machine in " : " machines in ")
                + classes.size()
                + (classes.size() == 1 ? " class" : " classes")
                + (unreadable.isEmpty() ? "" : ", and " + unreadable.size() + " unreadable")));
  }

  private void printReasons(String request, int total) {
    int accepted = 0;
    Map<String, StringJoiner> classesByReason = new LinkedHashMap<>();
    for (MachineClass machines : classes) {
      Cell cell = machines.cells().get(request);
      if (cell != null && cell.reason() != null) {
        classesByReason
            .computeIfAbsent(Labels.reason(cell), reason -> new StringJoiner(", ", "class ", ""))
            .add(Integer.toString(machines.number()));
      }
      if (cell != null && cell.works()) {
        accepted += machines.captures().size();
      }
    }
    out.line();
    out.line(Text.of(Style.STRONG, request).add(": works on " + accepted + " of " + total));
    classesByReason.forEach(
        (reason, numbers) -> out.paragraph(Labels.detail(numbers.toString()), reason));
  }

  /** A perf command may make other requests on one machine than on another. */
  private List<String> requests() {
    return classes.stream()
        .flatMap(machines -> machines.cells().keySet().stream())
        .distinct()
        .toList();
  }

  private List<String> shown(MachineClass machines) {
    return byCapture ? machines.captures() : machines.captures().subList(0, 1);
  }

  private List<String> titles() {
    return new ArrayList<>(
        List.of("class", "machines", byCapture ? "capture" : "example", "arch", "kernels", "cpus"));
  }

  private static List<String> description(MachineClass machines, String capture) {
    return new ArrayList<>(
        List.of(
            Integer.toString(machines.number()),
            Integer.toString(machines.captures().size()),
            capture,
            machines.arch(),
            String.join(" ", machines.kernels()),
            String.join("; ", machines.cpus())));
  }
}
