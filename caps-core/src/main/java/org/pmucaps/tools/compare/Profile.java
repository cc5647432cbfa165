package org.pmucaps.tools.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.PmuDescription;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.input.events.AliasBits;
import org.pmucaps.machine.Alias;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Caller;
import org.pmucaps.tools.compare.Aspect.Kind;
import org.pmucaps.tools.overview.Measurement;

/** What a machine means to those who open events on it, as one value for each aspect. */
final class Profile {
  /** The value of an aspect that the machine's files do not decide. */
  static final Object UNKNOWN = "unknown";

  /** The value of an aspect that is just there. */
  static final Object PRESENT = "";

  static final String ALLOWED = "allowed";

  private static final List<String> CAPABILITY_FILES = List.of("nr_addr_filters", "rdpmc");

  /** These count only through the behaviours and traits that follow from them. */
  private static final Set<String> LABELS =
      Set.of("kernel.release", "kernel.distribution", "kernel.backports", "cpu.stepping");

  private final NavigableMap<Aspect, Object> values = new TreeMap<>();

  Profile(Checker given) {
    // A checker of its own, so that the facts that it has consulted depend on the machine alone.
    Checker checker = given.on(given.machine().with(Caller.USER));
    checker.applicable().forEach(rule -> put(Kind.RULE, "", rule.id(), PRESENT));
    for (Measurement ability : Measurement.of(checker)) {
      put(
          Kind.PERMISSION,
          "",
          ability.id(),
          switch (ability.verdict().outcome()) {
            case ACCEPTED -> ALLOWED;
            case REFUSED -> "refused";
            case UNKNOWN -> UNKNOWN;
          });
    }
    checker.machine().pmus().values().forEach(pmu -> add(pmu, checker));
    for (MachineFact source : MachineFact.values()) {
      checker.fact(source.id());
    }
    checker.consulted().forEach((name, fact) -> addFact("", name, fact));
  }

  NavigableMap<Aspect, Object> values() {
    return values;
  }

  /** Returns a short text that is the same for equal profiles, to keep in their place. */
  String digest() {
    StringBuilder text = new StringBuilder();
    values.forEach(
        (aspect, value) ->
            text.append(
                String.join(
                    "\0",
                    aspect.kind().name(),
                    aspect.pmu(),
                    aspect.name(),
                    value.toString(),
                    "")));
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.toString().getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException everyJvmHasIt) {
      throw new IllegalStateException(everyJvmHasIt);
    }
  }

  private void add(SysfsPmu pmu, Checker checker) {
    String on = pmu.name();
    PmuDescription description = checker.describe(pmu);
    put(Kind.PMU, "", on, description.driver());
    pmu.formats().forEach((name, format) -> put(Kind.FORMAT, on, name, format));
    for (Alias event : pmu.events().values()) {
      put(Kind.EVENT, on, event.name(), AliasBits.of(pmu, event.name()).toString());
      put(Kind.UNIT, on, event.name(), unit(event));
    }
    description
        .fixed()
        .forEach((field, fact) -> put(Kind.FIXED_FIELD, on, field.cName(), value(fact)));
    pmu.caps().forEach((name, text) -> put(Kind.CAPABILITY, on, name, text));
    CAPABILITY_FILES.forEach(file -> put(Kind.CAPABILITY, on, file, pmu.files().get(file)));
    pmu.files().keySet().stream()
        .filter(file -> file.startsWith("sinks/"))
        .forEach(sink -> put(Kind.CAPABILITY, on, sink, PRESENT));
    put(Kind.CAPABILITY, on, "alias " + pmu.alias(), pmu.alias() == null ? null : PRESENT);
    put(Kind.CPUS, on, "cpus", pmu.cpus());
    put(Kind.CPUS, on, "cpumask", pmu.cpumask());
    description.facts().forEach((name, fact) -> put(Kind.TRAIT, on, name, value(fact)));
    for (Map.Entry<String, FactValue> fact : checker.bound(pmu).binding().consulted().entrySet()) {
      if (!description.facts().containsKey(fact.getKey())) {
        addFact(on, fact.getKey(), fact.getValue());
      }
    }
  }

  /** The process that made a capture is no part of the machine. */
  private void addFact(String pmu, String name, FactValue fact) {
    if (!LABELS.contains(name) && !name.startsWith("process.")) {
      put(Kind.FACT, pmu, name, value(fact));
    }
  }

  private void put(Kind kind, String pmu, String name, @Nullable Object value) {
    if (value != null) {
      values.put(new Aspect(kind, pmu, name), value);
    }
  }

  private static Object value(FactValue fact) {
    return fact.isKnown() ? fact.value() : UNKNOWN;
  }

  private static String unit(Alias event) {
    List<String> words =
        new ArrayList<>(List.of(event.scale() == null ? "1" : plain(event.scale())));
    if (event.unit() != null) {
      words.add(event.unit());
    }
    if (event.perPackage()) {
      words.add("per package");
    }
    if (event.snapshot()) {
      words.add("as a snapshot");
    }
    return String.join(" ", words);
  }

  private static String plain(String scale) {
    try {
      return new BigDecimal(scale).stripTrailingZeros().toString();
    } catch (NumberFormatException | ArithmeticException noNumber) {
      return scale;
    }
  }
}
