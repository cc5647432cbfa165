package org.pmucaps.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Map;
import java.util.stream.Collectors;

/** Answers calls as the page's worker does, a line of JSON each, for its tests to compare with. */
public final class OnJvm {
  private OnJvm() {}

  public static void main(String[] none) {
    Service service = new Service();
    PrintStream out = new PrintStream(System.out, true, UTF_8);
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .map(
            line ->
                JsonParser.parseString(line).getAsJsonObject().entrySet().stream()
                    .collect(
                        Collectors.toMap(Map.Entry::getKey, text -> text.getValue().getAsString())))
        .forEach(call -> out.println(service.answer(call).replace("\n", "")));
  }
}
