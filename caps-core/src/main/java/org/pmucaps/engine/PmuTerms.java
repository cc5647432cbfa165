package org.pmucaps.engine;

import static org.pmucaps.machine.ValueType.BOOLEAN;
import static org.pmucaps.machine.ValueType.NUMBER;
import static org.pmucaps.machine.ValueType.TEXT;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.pmucaps.facts.Cpus;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.Format;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.machine.ValueType;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.rules.DriverSpec.Capability;
import org.pmucaps.text.Numbers;

/**
 * The terms for PMUs. {@code pmu.*} is the PMU of the event being opened, and folds to constants;
 * {@code its.*} is that of the event which {@code leader()}, {@code count()} or {@code earlier()}
 * looks at.
 */
final class PmuTerms implements Extension {
  @Override
  public List<String> prefixes() {
    return List.of("pmu", "its");
  }

  @Override
  public void declare(Declarations names) {
    for (Own term : Own.values()) {
      names.add(new Term(term.id, term.type, term.about, term.takesText, false, term));
    }
    for (Its term : Its.values()) {
      names.add(AttrTerms.fixed(term.id, term.about, BoundExpression.of(term.type, term)));
    }
    for (Capability capability : Capability.values()) {
      Has has = new Has(capability);
      names.add(
          new Term(
              "pmu." + capability.key(),
              BOOLEAN,
              "Whether " + capability.about() + ".",
              false,
              false,
              has));
      names.add(
          AttrTerms.fixed(
              "its." + capability.key(),
              "As pmu." + capability.key() + ".",
              BoundExpression.of(BOOLEAN, has)));
    }
  }

  private static BoundExpression constant(ValueType type, Object value) {
    return BoundExpression.of(type, Nodes.constant(value));
  }

  /** Returns a constant that quotes the file it comes from. */
  private static BoundExpression fromFile(ValueType type, Object value, SysfsPmu pmu, String file) {
    String text = pmu.files().get(file);
    return constant(type, value)
        .citing(new Quote(pmu.path(file) + (text == null ? " does not exist" : " is " + text)));
  }

  private static long formatMask(SysfsPmu pmu, String field) {
    long mask = 0;
    for (Format format : pmu.formats().values()) {
      mask |= format.field().cName().equals(field) ? format.mask() : 0;
    }
    return mask;
  }

  /** Names a field whose fixed value is not the one asked for: one that was set if there is any. */
  private static Node.Text overridden(SysfsPmu pmu, boolean askedFor) {
    return run -> {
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
    };
  }

  private enum Own implements Term.Binder {
    NAME("pmu", TEXT, false, "The PMU's name."),
    TYPE("pmu.type", NUMBER, false, "Its type number."),
    DRIVER("pmu.driver", TEXT, false, "The name of its [[driver]]."),
    CONTEXT("pmu.context", TEXT, false, "Its driver's context: hardware, software or system."),
    IS_CORE("pmu.is_core", BOOLEAN, false, "Whether it is a CPU's own PMU."),
    HAS_CPUMASK("pmu.has_cpumask", BOOLEAN, false, "Whether it has a cpumask file."),
    CPUS("pmu.cpus", TEXT, false, "The list in its cpus or cpumask file; empty if it has neither."),
    FIRST_CPU(
        "pmu.first_cpu", NUMBER, false, "The lowest CPU of that list, or else of the machine."),
    LISTS_CPU(
        "pmu.lists_cpu",
        BOOLEAN,
        false,
        "Whether that list has the event's CPU; true if there is no list."),
    OVERRIDES_SET(
        "pmu.overrides_set_field",
        TEXT,
        false,
        "A field that the request sets and attr/ fixes at another value, with that value; empty if none."),
    OVERRIDES_UNSET(
        "pmu.overrides_unset_field",
        TEXT,
        false,
        "The same for a field that the request leaves at zero."),
    HAS_FILE(
        "pmu.has_file",
        BOOLEAN,
        true,
        "Whether its folder has a file, such as 'format/ldlat' or 'events/slots'."),
    TEXT_OF("pmu.text", TEXT, true, "The text of one of its files; empty if there is none."),
    NUMBER_OF(
        "pmu.number",
        NUMBER,
        true,
        "The decimal or 0x number in one of its files, such as 'caps/max_precise'; 0 if there is none."),
    HEX_OF("pmu.hex", NUMBER, true, "The same for a file that holds hex with no 0x."),
    FORMAT_MASK(
        "pmu.format_mask",
        NUMBER,
        true,
        "The bits of a config word, such as 'config1', that its formats name."),
    FORMAT_BITS(
        "pmu.format_bits",
        NUMBER,
        true,
        "The bits that one format takes in its word; 0 if there is no such format."),
    DATA(
        "pmu.data",
        NUMBER,
        true,
        "A number under [driver.data], which may be an expression; 0 if it is left out.");

    private final String id;
    private final ValueType type;
    private final boolean takesText;
    private final String about;

    Own(String id, ValueType type, boolean takesText, String about) {
      this.id = id;
      this.type = type;
      this.takesText = takesText;
      this.about = about;
    }

    @Override
    public BoundExpression bind(Binding binding, String argument) {
      SysfsPmu pmu = binding.pmu();
      CpuSet cpus = pmu.ownCpus();
      String cpusFile = pmu.cpus() != null ? "cpus" : "cpumask";
      String text = pmu.files().getOrDefault(argument, "").strip();
      return switch (this) {
        case NAME -> constant(type, pmu.name());
        case TYPE -> constant(type, pmu.type());
        case DRIVER -> constant(type, binding.spec().name());
        case CONTEXT -> binding.compiler().compile(binding.spec().context(), TEXT);
        case IS_CORE -> constant(type, pmu.isCore());
        case HAS_CPUMASK -> fromFile(type, pmu.cpumask() != null, pmu, "cpumask");
        case CPUS -> constant(type, cpus == null ? "" : cpus.toString());
        case FIRST_CPU ->
            constant(
                type,
                Math.max(0, (cpus == null ? Cpus.surelyOnline(binding.machine()) : cpus).first()));
        case LISTS_CPU ->
            cpus == null
                ? constant(type, true)
                : BoundExpression.from(
                    type,
                    run -> cpus.contains(run.event().cpu()) ? 1 : 0,
                    List.of(fromFile(type, true, pmu, cpusFile)));
        case OVERRIDES_SET, OVERRIDES_UNSET ->
            pmu.fixed().isEmpty() ? constant(type, "") : overriding(pmu);
        case HAS_FILE -> fromFile(type, pmu.files().containsKey(argument), pmu, argument);
        case TEXT_OF -> fromFile(type, text, pmu, argument);
        case NUMBER_OF, HEX_OF ->
            number(
                pmu,
                argument,
                this == HEX_OF
                    ? Numbers.tryParse(text.replace("0x", ""), 16)
                    : Numbers.tryParse(text));
        case FORMAT_MASK -> constant(type, formatMask(pmu, argument));
        case FORMAT_BITS -> {
          Format format = pmu.formats().get(argument);
          yield fromFile(type, format == null ? 0 : format.mask(), pmu, "format/" + argument);
        }
        case DATA -> binding.number(binding.spec().data(), argument);
      };
    }

    private BoundExpression overriding(SysfsPmu pmu) {
      List<BoundExpression> files =
          pmu.fixed().keySet().stream()
              .map(field -> fromFile(type, "", pmu, "attr/" + field.cName()))
              .toList();
      BoundExpression read =
          BoundExpression.from(type, overridden(pmu, this == OVERRIDES_SET), files);
      return new BoundExpression(
          type,
          read.node,
          false,
          read.evidence,
          pmu.fixed().keySet().stream().map(Field.Bits::of).toList());
    }

    /** A file that holds nonsense tells nothing. */
    private BoundExpression number(SysfsPmu pmu, String file, OptionalLong value) {
      if (value.isPresent() || !pmu.files().containsKey(file)) {
        return fromFile(type, value.orElse(0), pmu, file);
      }
      return new BoundFact(
              pmu.name() + "/" + file, type, FactValue.unknown(pmu.path(file) + " holds no number"))
          .compiled();
    }
  }

  private enum Its implements Node {
    PMU("its.pmu", TEXT, "The name of the PMU of the event looked at."),
    DRIVER("its.driver", TEXT, "The name of that PMU's driver."),
    SOFTWARE("its.software", BOOLEAN, "Whether that event groups as a software one."),
    SAME_PMU("its.same_pmu", BOOLEAN, "Whether it has the PMU of the event being opened."),
    SAME_CPU("its.same_cpu", BOOLEAN, "Whether the two can be on one CPU."),
    SAME_TASK(
        "its.same_task", BOOLEAN, "Whether the two follow the same task, or both follow none."),
    SAME_CONTEXT(
        "its.same_context",
        BOOLEAN,
        "In earlier(): whether their groups share a context on a kernel without one_context."),
    PMU_IN_GROUP("its.pmu_in_group", BOOLEAN, "Whether a member of the group so far has that PMU."),
    SAME_CONFIG_TOP(
        "its.same_config_top", BOOLEAN, "Whether the two have the same top half of config."),
    SAME_CONFIG1_AND_2(
        "its.same_config1_and_2", BOOLEAN, "Whether they have the same config1 and config2."),
    SAME_KIND("its.same_kind_of_target", BOOLEAN, "Whether both follow a task, or neither does.");

    private final String id;
    private final ValueType type;
    private final String about;

    Its(String id, ValueType type, String about) {
      this.id = id;
      this.type = type;
      this.about = about;
    }

    @Override
    public long value(Run run) {
      OpenEvent other = run.event();
      OpenEvent subject = run.subject();
      boolean holds =
          switch (this) {
            case SOFTWARE -> other.pmu().isSoftware(run);
            case SAME_PMU -> other.isOn(subject.pmu());
            case SAME_CPU -> other.sharesCpuWith(subject);
            case SAME_TASK -> other.sharesTaskWith(subject);
            case SAME_CONTEXT -> Contexts.isShared(run, other);
            case PMU_IN_GROUP -> run.group().stream().anyMatch(member -> member.isOn(other.pmu()));
            case SAME_CONFIG_TOP ->
                (other.get(Field.CONFIG) ^ subject.get(Field.CONFIG)) >>> Integer.SIZE == 0;
            case SAME_CONFIG1_AND_2 ->
                other.get(Field.CONFIG1) == subject.get(Field.CONFIG1)
                    && other.get(Field.CONFIG2) == subject.get(Field.CONFIG2);
            case SAME_KIND -> other.isPerTask() == subject.isPerTask();
            case PMU, DRIVER -> throw new IllegalStateException(id + " is text");
          };
      return holds ? 1 : 0;
    }

    @Override
    public String text(Run run) {
      BoundPmu pmu = run.event().pmu();
      return this == PMU ? pmu.pmu().name() : pmu.binding().spec().name();
    }
  }

  private record Has(Capability capability) implements Term.Binder, Node {
    @Override
    public BoundExpression bind(Binding binding, String argument) {
      return binding.condition(binding.spec().has(capability));
    }

    @Override
    public long value(Run run) {
      return run.event().pmu().has(capability).node.value(run);
    }
  }

  private record Quote(String text) implements Evidence {
    @Override
    public String quote(Run run) {
      return text;
    }
  }
}
