package org.pmucaps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.terms.Term;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.testing.Fixtures;

class CapabilitiesTest {
  static List<String> machines() {
    return Fixtures.all();
  }

  /** Rebuilds the report from the public values alone. */
  @ParameterizedTest
  @MethodSource("machines")
  void allThatShowPrintsIsReachable(String name) {
    Preflight preflight = preflight(name);
    Capabilities machine = preflight.capabilities();
    StringBuilder text = new StringBuilder();
    Report.json(text).print(machine);
    JsonObject shown = JsonParser.parseString(text.toString()).getAsJsonObject();

    assertThat(shown.keySet())
        .containsExactly(
            "caller", "facts", "abilities", "pmus", "hazards", "unreadable", "warnings");
    assertThat(shown.get("caller").getAsString())
        .isEqualTo(preflight.machine().caller().toString());
    assertSame(shown.get("facts"), facts(machine.facts()));
    assertSame(
        shown.get("abilities"),
        machine.abilities().stream()
            .map(
                ability ->
                    object(
                        "id",
                        ability.id(),
                        "verdict",
                        word(ability.verdict().outcome()),
                        "errno",
                        ability.verdict().errno().orElse(null),
                        "reason",
                        ability.obstacle().orElse(null)))
            .toList());
    assertSame(shown.get("pmus"), machine.pmus().stream().map(CapabilitiesTest::pmu).toList());
    assertThat(shown.getAsJsonArray("hazards"))
        .map(hazard -> hazard.getAsJsonObject().get("message").getAsString())
        .isEqualTo(machine.hazards().stream().map(Finding::message).toList());
    assertSame(shown.get("unreadable"), machine.unreadable());
    assertSame(shown.get("warnings"), preflight.machine().warnings());
  }

  @ParameterizedTest
  @CsvSource({
    "x86-6.1-icelake, cpu, 8",
    "x86-7.3-zen4, cpu, 6",
    "x86-7.3-zen4, ibs_op, 1",
    "arm64-6.12-vhe, armv8_pmuv3, 6",
    "ppc64le-6.12-power10, cpu, 6",
    "x86-6.1-icelake, software, -1"
  })
  void aPmuHasItsCounters(String machine, String pmu, long counters) {
    assertThat(
            preflight(machine).capabilities().pmu(pmu).orElseThrow().counters().number().orElse(-1))
        .isEqualTo(counters);
  }

  @Test
  void aFormatReadsAndWritesBitsThatLieApart() {
    Pmu.Format event =
        preflight("x86-7.3-zen4")
            .capabilities()
            .pmu("cpu")
            .orElseThrow()
            .format("event")
            .orElseThrow();
    Attr attr = event.set(Attr.builder().set(Field.CONFIG, 0x7ff).build(), 0x1c2);
    assertThat(attr.get(Field.CONFIG)).isEqualTo(0x1_0000_07c2L);
    assertThat(event.get(attr)).isEqualTo(0x1c2);
    assertThatThrownBy(() -> event.set(attr, 0x1000)).hasMessage("event holds 0 to 4095, not 4096");
  }

  @ParameterizedTest
  @CsvSource({
    "fixed-el1, config:14, the PID here",
    "fixed-el2, config:14, only guests' PIDs here",
    "lone-el2, config:15, the PID here",
    "proposed-el2, config:15, the PID here"
  })
  void pidResolvesAsInAnEventString(String machine, String layout, String holds) {
    Preflight preflight = preflight("derived/arm64-etm-" + machine);
    Pmu.Format pid =
        preflight.capabilities().pmu("cs_etm").orElseThrow().format("pid").orElseThrow();
    assertThat(pid.layout()).isEqualTo(layout);
    assertThat(pid.note()).contains(holds);
    assertThat(pid.get(preflight.encode("cs_etm/pid/").requests().get(0).attrs().get(0))).isOne();
  }

  @Test
  void anyFactIsReachableByTheNameThatAssumesIt() {
    Preflight preflight =
        preflight("x86-6.12-alderlake")
            .assuming("x86.counters@cpu_atom", "3")
            .assuming("config(CONFIG_ACME)", "yes");
    Capabilities machine = preflight.capabilities();
    assertThat(machine.fact("x86.counters@cpu_atom").number()).hasValue(3);
    assertThat(machine.fact("x86.counters@cpu_core").origin()).isEqualTo(Fact.Origin.READ);
    assertThat(machine.fact("config(CONFIG_ACME)").value()).contains(true);
    assertThat(machine.fact("kernel.one_context").evidence()).startsWith("this is Linux 6.12");
    assertThat(machine.fact("seccomp.refuses_perf").candidates()).containsExactly(false, true);
    assertThatThrownBy(() -> machine.fact("x86.counters"))
        .hasMessageEndingWith("write x86.counters@PMU");
    assertThatThrownBy(() -> machine.fact("kernel.ell"))
        .hasMessageContaining("did you mean 'kernel.el'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x86-6.1-icelake", "arm64-6.12-vhe"})
  void everyFactCanBeAskedOfAnyPmu(String name) {
    Capabilities machine = preflight(name).capabilities();
    List<String> facts =
        Checkers.vocabulary(RuleBook.bundled()).terms().stream()
            .filter(term -> term.isFact() && !term.takesText())
            .map(Term::name)
            .toList();
    for (String place : List.of("@software", "@" + machine.pmus().get(0).name())) {
      assertThat(facts)
          .allSatisfy(
              fact ->
                  assertThat(machine.fact(fact + place).evidence()).as(fact + place).isNotEmpty());
    }
  }

  @Test
  void aListingHasWhatItsReportPrints() {
    Listing listing =
        preflight("x86-6.1-icelake").list("", Setup.DEFAULT.by(Caller.USER).atParanoid(2));
    StringBuilder text = new StringBuilder();
    Report.json(text).print(listing);
    assertThat(listing.entries())
        .zipSatisfy(
            text.toString().lines().toList(),
            (entry, line) ->
                assertThat(line)
                    .startsWith(
                        "{\"name\":\""
                            + entry.name()
                            + "\",\"kind\":\""
                            + word(entry.kind())
                            + "\",\"opens\":\""
                            + word(entry.access())
                            + "\""));
  }

  private static Map<String, Object> pmu(Pmu pmu) {
    Map<String, Fact> fixed = new HashMap<>();
    pmu.fixedFields().forEach((field, fact) -> fixed.put(field.cName(), fact));
    return object(
        "name",
        pmu.name(),
        "kind",
        pmu.kind(),
        "alias",
        pmu.alias().orElse(null),
        "type",
        pmu.type().isPresent() ? (Object) pmu.type().getAsLong() : null,
        "driver",
        pmu.driver(),
        "core",
        pmu.isCore(),
        "cpus",
        pmu.cpus().map(cpus -> CpuSet.of(cpus).toString()).orElse(null),
        "cpumask",
        pmu.cpumask().map(cpus -> CpuSet.of(cpus).toString()).orElse(null),
        "formats",
        pmu.formats().stream().collect(Collectors.toMap(Pmu.Format::name, Pmu.Format::layout)),
        "format_notes",
        pmu.formats().stream()
            .filter(format -> !format.note().isEmpty())
            .collect(Collectors.toMap(Pmu.Format::name, Pmu.Format::note)),
        "caps",
        pmu.caps(),
        "fixed",
        facts(fixed),
        "facts",
        facts(pmu.facts()),
        "events",
        pmu.events().stream()
            .map(
                event ->
                    object(
                        "name",
                        event.name(),
                        "terms",
                        event.terms(),
                        "scale",
                        event.scale(),
                        "unit",
                        event.unit().orElse(null),
                        "per_pkg",
                        event.isPerPackage(),
                        "snapshot",
                        event.isSnapshot()))
            .toList());
  }

  private static Map<String, Object> facts(Map<String, Fact> facts) {
    Map<String, Object> all = new HashMap<>();
    facts.forEach(
        (name, fact) ->
            all.put(
                name,
                fact.value().isPresent()
                    ? object(
                        "origin",
                        word(fact.origin()),
                        "value",
                        fact.value().get(),
                        "evidence",
                        fact.evidence())
                    : object(
                        "origin",
                        "unknown",
                        "candidates",
                        fact.candidates(),
                        "how",
                        fact.evidence())));
    return all;
  }

  private static Map<String, Object> object(Object... keysAndValues) {
    Map<String, Object> object = new HashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return object;
  }

  private static void assertSame(JsonElement shown, Object rebuilt) {
    assertThat(new Gson().toJsonTree(rebuilt)).isEqualTo(withNumericScales(shown));
  }

  private static JsonElement withNumericScales(JsonElement value) {
    if (value.isJsonArray()) {
      value.getAsJsonArray().forEach(CapabilitiesTest::withNumericScales);
    } else if (value instanceof JsonObject object) {
      object.asMap().values().forEach(CapabilitiesTest::withNumericScales);
      if (object.has("per_pkg")) {
        object.addProperty("scale", object.has("scale") ? object.get("scale").getAsDouble() : 1);
      }
    }
    return value;
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static Preflight preflight(String machine) {
    return Preflight.of(Machine.read(Fixtures.capture(machine)));
  }
}
