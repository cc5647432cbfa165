package org.pmucaps.nojvm.translate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Trims the C. TeaVM numbers every call, stores the number before each, and has a table with a row
 * for each, to find an exception's handler. Only calls in a function with a handler need any of it.
 */
final class CallSites {
  private static final Pattern FUNCTION = Pattern.compile("(?m)(?<=^}\n)");
  private static final Pattern CALL = Pattern.compile("TEAVM_WITH_CALL_SITE_ID\\((\\d+), ");

  /** The commonest calls, which translated.h has inline. */
  private static final Pattern STRING_ACCESS =
      Pattern.compile("(?<=\\d, )meth_jl_String_(length|charAt)\\(");

  private static final Pattern ROW =
      Pattern.compile("\\{ \\.firstHandler = ([^,]+), \\.location = NULL }");

  private final List<String> handlers;
  private final StringBuilder keptRows = new StringBuilder();
  private int kept;

  private CallSites(List<String> handlers) {
    this.handlers = handlers;
  }

  static void trim(Path folder, List<Path> files) throws IOException {
    Path table = folder.resolve("callsites.c");
    String rows = Files.readString(table);
    CallSites sites = new CallSites(ROW.matcher(rows).results().map(row -> row.group(1)).toList());
    for (Path file : files) {
      Files.writeString(file, functions(file).map(sites::trimmed).collect(Collectors.joining()));
    }
    String head = rows.substring(0, rows.indexOf("TeaVM_CallSite teavm_callSites["));
    Files.writeString(
        table, head + "TeaVM_CallSite teavm_callSites[] = {\n" + sites.keptRows + "};\n");
  }

  /** Splits a file after each function. */
  static Stream<String> functions(Path file) throws IOException {
    return FUNCTION.splitAsStream(Files.readString(file));
  }

  /** A frame starts with the number -1, which stands for no handler. */
  private String trimmed(String function) {
    boolean catches = function.contains("TEAVM_TRY");
    return CALL.matcher(STRING_ACCESS.matcher(function).replaceAll("java_$1("))
        .replaceAll(
            call ->
                catches
                    ? "TEAVM_WITH_CALL_SITE_ID(" + keep(Integer.parseInt(call.group(1))) + ", "
                    : "(");
  }

  private int keep(int site) {
    if (handlers.get(site).equals("NULL")) {
      return -1;
    }
    keptRows.append("    { .firstHandler = ").append(handlers.get(site)).append(" },\n");
    return kept++;
  }
}
