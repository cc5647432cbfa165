package org.pmucaps.nojvm.translate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Trims the C. TeaVM gives nearly every function a frame, which shows the collector its objects. A
 * leaf needs none: it allocates nothing and calls only leaves, so the collector can run during it
 * only for an exception, after which it never goes on.
 */
final class Leaves {
  private static final Pattern NAME = Pattern.compile("(?m)^\\w.* (meth_\\w+)\\(.*\\{$");
  private static final Pattern CALL = Pattern.compile("(\\w+)\\(");
  private static final Pattern NO_ALLOCATION =
      Pattern.compile(
          "INT\\d+_C|sizeof|java_(length|charAt)"
              + "|teavm_(nullCheck|check\\w+|instanceof|compare_\\w+|gc_writeBarrier)"
              + "|TEAVM_(FIELD|ARRAY_AT|ARRAY_LENGTH|GET_STRING|TO_\\w+|ALLOC_STACK|GC_ROOT\\w*)");
  private static final Pattern FRAME =
      Pattern.compile("(?m)^ +TEAVM_(ALLOC_STACK|GC_ROOT|RELEASE_STACK).*;$");

  private Leaves() {}

  static void dropFrames(List<Path> files) throws IOException {
    Set<String> leaves = find(files);
    for (Path file : files) {
      Files.writeString(
          file,
          CallSites.functions(file)
              .map(
                  function -> {
                    Matcher name = NAME.matcher(function);
                    boolean isLeaf = name.find() && leaves.contains(name.group(1));
                    return isLeaf ? FRAME.matcher(function).replaceAll("") : function;
                  })
              .collect(Collectors.joining()));
    }
  }

  private static Set<String> find(List<Path> files) throws IOException {
    Map<String, List<String>> calls = new HashMap<>();
    for (Path file : files) {
      for (String function : CallSites.functions(file).toList()) {
        Matcher name = NAME.matcher(function);
        if (name.find() && !function.contains("TEAVM_TRY")) {
          calls.put(
              name.group(1),
              CALL.matcher(function.substring(name.end()))
                  .results()
                  .map(call -> call.group(1))
                  .filter(NO_ALLOCATION.asMatchPredicate().negate())
                  .toList());
        }
      }
    }
    Set<String> leaves = new HashSet<>();
    for (int known = -1; known < leaves.size(); ) {
      known = leaves.size();
      calls.forEach(
          (name, called) -> {
            if (leaves.containsAll(called)) {
              leaves.add(name);
            }
          });
    }
    return leaves;
  }
}
