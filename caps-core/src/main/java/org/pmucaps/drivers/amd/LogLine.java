package org.pmucaps.drivers.amd;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;

/** What a driver printed as it loaded. */
record LogLine(MatchResult match) {
  /** Returns the last match: a saved log may hold several boots. */
  static Optional<LogLine> find(MachineSnapshot machine, String regex) {
    Pattern pattern = Pattern.compile(regex);
    MatchResult last = null;
    for (String line : machine.log()) {
      Matcher matcher = pattern.matcher(line);
      last = matcher.find() ? matcher.toMatchResult() : last;
    }
    return Optional.ofNullable(last).map(LogLine::new);
  }

  long number(int group, int radix) {
    return Long.parseLong(match.group(group), radix);
  }

  /** Returns a fact that has this line as its evidence. */
  FactValue shows(Object value) {
    return FactValue.read(value, MachinePaths.LOG + ": " + match.group().strip());
  }
}
