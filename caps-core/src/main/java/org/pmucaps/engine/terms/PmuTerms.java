package org.pmucaps.engine.terms;

import static org.pmucaps.rules.ValueType.BOOLEAN;
import static org.pmucaps.rules.ValueType.NUMBER;
import static org.pmucaps.rules.ValueType.TEXT;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.expr.Evidence;
import org.pmucaps.engine.expr.Node;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.facts.Cpus;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.rules.DriverSpec.Capability;
import org.pmucaps.rules.ValueType;
import org.pmucaps.text.Numbers;

/**
 * The terms for PMUs. {@code pmu.*} is the PMU of the event being opened, and folds to constants;
 * {@code its.*} is that of the event which {@code leader()}, {@code count()} or {@code earlier()}
 * looks at.
 */
final class PmuTerms {
  private PmuTerms() {}

  static void declare(Declarations names) {
    declareOwn(names);
    DriverTerms<Driver> its = names.of(Driver.class);
    its.text(
        "its.pmu",
        "The name of the PMU of the event looked at.",
        (driver, run) -> run.event().pmu().pmu().name());
    its.text(
        "its.driver",
        "The name of that PMU's driver.",
        (driver, run) -> run.event().pmu().binding().spec().name());
    its.flag(
        "its.software",
        "Whether that event groups as a software one.",
        (driver, run) -> run.event().pmu().isSoftware(run));
    its.flag(
        "its.same_pmu",
        "Whether it has the PMU of the event being opened.",
        (driver, run) -> run.subject().isOn(run.event().pmu()));
    its.flag(
        "its.same_context",
        "In earlier(): whether their groups share a context on a kernel without one_context.",
        (driver, run) -> Contexts.isShared(run, run.event()));
    its.flag(
        "its.pmu_in_group",
        "Whether a member of the group so far has that PMU.",
        (driver, run) -> run.group().stream().anyMatch(member -> member.isOn(run.event().pmu())));
    names.flag(
        "its.same_cpu",
        "Whether the two can be on one CPU.",
        run -> run.event().sharesCpuWith(run.subject()));
    names.flag(
        "its.same_task",
        "Whether the two follow the same task, or both follow none.",
        run -> run.event().sharesTaskWith(run.subject()));
    names.flag(
        "its.same_config_top",
        "Whether the two have the same top half of config.",
        run -> difference(run, Field.CONFIG) >>> Integer.SIZE == 0);
    names.flag(
        "its.same_config1_and_2",
        "Whether they have the same config1 and config2.",
        run -> difference(run, Field.CONFIG1) == 0 && difference(run, Field.CONFIG2) == 0);
    names.flag(
        "its.same_kind_of_target",
        "Whether both follow a task, or neither does.",
        run -> run.event().isPerTask() == run.subject().isPerTask());
    for (Capability capability : Capability.values()) {
      String key = capability.key();
      names.ofDriver(
          "pmu." + key,
          BOOLEAN,
          "Whether " + capability.about() + ".",
          binding -> binding.has(capability));
      its.flag(
          "its." + key,
          "As pmu." + key + ".",
          (driver, run) -> run.event().pmu().has(capability).node.value(run) != 0);
    }
  }

  private static void declareOwn(Declarations names) {
    names.constant("pmu", TEXT, "The PMU's name.", binding -> binding.pmu().name());
    names.constant("pmu.type", NUMBER, "Its type number.", binding -> binding.pmu().type());
    names.constant(
        "pmu.is_core",
        BOOLEAN,
        "Whether it is a CPU's own PMU.",
        binding -> binding.pmu().isCore());
    names.constant(
        "pmu.cpus",
        TEXT,
        "The list in its cpus or cpumask file; empty if it has neither.",
        binding -> Objects.toString(binding.pmu().ownCpus(), ""));
    names.constant(
        "pmu.first_cpu",
        NUMBER,
        "The lowest CPU of that list, or else of the machine.",
        PmuTerms::firstCpu);
    names.ofPmu(
        "pmu.has_cpumask",
        BOOLEAN,
        "Whether it has a cpumask file.",
        pmu -> fromFile(BOOLEAN, pmu.cpumask() != null, pmu, "cpumask"));
    names.ofPmu(
        "pmu.lists_cpu",
        BOOLEAN,
        "Whether that list has the event's CPU; true if there is no list.",
        PmuTerms::listsCpu);
    names.ofPmu(
        "pmu.overrides_set_field",
        TEXT,
        "A field that the request sets and attr/ fixes at another value, with that value; empty if none.",
        pmu -> overridden(pmu, true));
    names.ofPmu(
        "pmu.overrides_unset_field",
        TEXT,
        "The same for a field that the request leaves at zero.",
        pmu -> overridden(pmu, false));
    names.ofPmuWithText(
        "pmu.has_file",
        BOOLEAN,
        "Whether its folder has a file, such as 'format/ldlat' or 'events/slots'.",
        (pmu, file) -> fromFile(BOOLEAN, pmu.files().containsKey(file), pmu, file));
    names.ofPmuWithText(
        "pmu.text",
        TEXT,
        "The text of one of its files; empty if there is none.",
        (pmu, file) -> fromFile(TEXT, text(pmu, file), pmu, file));
    names.ofPmuWithText(
        "pmu.number",
        NUMBER,
        "The decimal or 0x number in one of its files, such as 'caps/max_precise'; 0 if there is none.",
        (pmu, file) -> number(pmu, file, Numbers.tryParse(text(pmu, file))));
    names.ofPmuWithText(
        "pmu.hex",
        NUMBER,
        "The same for a file that holds hex with no 0x.",
        (pmu, file) -> number(pmu, file, Numbers.tryParse(text(pmu, file).replace("0x", ""), 16)));
    names.ofPmuWithText(
        "pmu.format_mask",
        NUMBER,
        "The bits of a config word, such as 'config1', that its formats name.",
        PmuTerms::formatMask);
    names.ofPmuWithText(
        "pmu.format_bits",
        NUMBER,
        "The bits that one format takes in its word; 0 if there is no such format.",
        PmuTerms::formatBits);
    names.ofDriver(
        "pmu.driver",
        TEXT,
        "The name of its [[driver]].",
        binding -> BoundExpression.constant(TEXT, binding.spec().name()));
    names.ofDriver(
        "pmu.context",
        TEXT,
        "Its driver's context: hardware, software or system.",
        binding ->
            binding
                .compiler()
                .compile(binding.spec().where(), "context", binding.spec().context(), TEXT));
    names.ofDriver(
        "pmu.counters", NUMBER, "Its driver's counters; 0 if that states none.", Binding::counters);
    names.add(
        new Term(
            "pmu.data",
            NUMBER,
            "A number under [driver.data], which may be an expression; 0 if it is left out.",
            true,
            false,
            Driver.class,
            (binding, key) -> binding.number(binding.spec().data(), key)));
  }

  private static long difference(Run run, Field field) {
    return run.event().get(field) ^ run.subject().get(field);
  }

  private static String text(SysfsPmu pmu, String file) {
    return pmu.files().getOrDefault(file, "").strip();
  }

  /** Returns a constant that quotes the file it comes from. */
  private static BoundExpression fromFile(ValueType type, Object value, SysfsPmu pmu, String file) {
    String text = pmu.files().get(file);
    return BoundExpression.constant(type, value)
        .citing(scope -> pmu.path(file) + (text == null ? " does not exist" : " is " + text));
  }

  /** Returns a file's number, which is unknown if the file cannot be parsed. */
  private static BoundExpression number(SysfsPmu pmu, String file, OptionalLong value) {
    if (value.isPresent() || !pmu.files().containsKey(file)) {
      return fromFile(NUMBER, value.orElse(0), pmu, file);
    }
    return new BoundFact(
            pmu.name() + "/" + file, NUMBER, FactValue.unknown(pmu.path(file) + " holds no number"))
        .expression();
  }

  private static int firstCpu(Binding binding) {
    CpuSet cpus = binding.pmu().ownCpus();
    return Math.max(0, (cpus == null ? Cpus.surelyOnline(binding.machine()) : cpus).first());
  }

  private static BoundExpression listsCpu(SysfsPmu pmu) {
    CpuSet cpus = pmu.ownCpus();
    return cpus == null
        ? BoundExpression.constant(BOOLEAN, true)
        : BoundExpression.from(
            BOOLEAN,
            RunNode.flag(run -> run.event().cpuMeets(cpus)),
            List.of(fromFile(BOOLEAN, true, pmu, pmu.cpus() != null ? "cpus" : "cpumask")));
  }

  private static BoundExpression formatMask(SysfsPmu pmu, String word) {
    long mask = 0;
    for (SysfsFormat format : pmu.formats().values()) {
      mask |= format.field().cName().equals(word) ? format.mask() : 0;
    }
    return BoundExpression.constant(NUMBER, mask);
  }

  private static BoundExpression formatBits(SysfsPmu pmu, String name) {
    SysfsFormat format = pmu.formats().get(name);
    return fromFile(NUMBER, format == null ? 0 : format.mask(), pmu, "format/" + name);
  }

  /** Names a field that was asked for, or was left at zero, and is fixed at another value. */
  private static BoundExpression overridden(SysfsPmu pmu, boolean askedFor) {
    if (pmu.fixed().isEmpty()) {
      return BoundExpression.constant(TEXT, "");
    }
    Node name =
        RunNode.text(
            run -> {
              Attr asked = run.event().asked().attr();
              for (Map.Entry<Field, Long> fixed : pmu.fixed().entrySet()) {
                Field field = fixed.getKey();
                if (asked.knows(field)
                    && asked.get(field) != fixed.getValue()
                    && asked.has(field) == askedFor) {
                  return field.cName() + " = " + Long.toUnsignedString(fixed.getValue());
                }
              }
              return "";
            });
    Set<Field> fields = pmu.fixed().keySet();
    List<Evidence> files =
        fields.stream()
            .flatMap(field -> fromFile(TEXT, "", pmu, "attr/" + field.cName()).evidence.stream())
            .toList();
    return new BoundExpression(
        TEXT, name, false, files, fields.stream().map(Field.Bits::of).toList());
  }
}
