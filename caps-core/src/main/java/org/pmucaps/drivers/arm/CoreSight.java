package org.pmucaps.drivers.arm;

import static org.pmucaps.rules.ValueType.BOOLEAN;
import static org.pmucaps.rules.ValueType.TEXT;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.terms.Declarations;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Field;
import org.pmucaps.text.Numbers;

/** The cs_etm PMU. It opens any config, so all there is to model is what its terms mean here. */
public final class CoreSight extends Driver {
  private static final long CONTEXTIDR_EL1 = 1L << 14;
  private static final long CONTEXTIDR_EL2 = 1L << 15;
  private static final String SINKS = "sinks/";

  private final Binding binding;
  private final SysfsPmu pmu;

  private CoreSight(Binding binding) {
    super(binding);
    this.binding = binding;
    this.pmu = binding.pmu();
  }

  @Override
  public Map<String, String> formatNotes() {
    Map<String, String> notes = new HashMap<>();
    for (SysfsFormat format : pmu.formats().values()) {
      if (format.field() == Field.CONFIG
          && (format.mask() == CONTEXTIDR_EL1 || format.mask() == CONTEXTIDR_EL2)) {
        notes.put(format.name(), contextNote(format));
      }
    }
    SysfsFormat timestamp = pmu.formats().get("timestamp");
    if (timestamp != null && timestamp.max() > 1) {
      notes.put(
          "timestamp",
          "a level: 1 to 14 stamp every 2^(level-1) cycles, 15 only sync packets; bit 28, the flag of kernels before 7.0, acts as level 1");
    }
    return notes;
  }

  private String contextNote(SysfsFormat format) {
    FactValue level = binding.fact(MachineFact.KERNEL_EL.id()).fact();
    int selected = format.mask() == CONTEXTIDR_EL2 ? 2 : 1;
    String holds =
        !level.isKnown()
            ? "the PID if the kernel runs at EL" + selected
            : level.is(selected)
                ? "the PID here"
                : selected == 1 ? "only guests' PIDs here" : "which stops the trace here";
    return "CONTEXTIDR_EL" + selected + ", " + holds + "; " + variation(format);
  }

  private String variation(SysfsFormat format) {
    String varies = "varies by machine: bit 14 with the kernel at EL1, bit 15 at EL2";
    String fixed = "the same bit on every machine";
    Map<String, SysfsFormat> formats = pmu.formats();
    if (!format.name().equals("contextid") || formats.containsKey("pid")) {
      return format.name().equals("pid") ? varies : fixed;
    }
    if (format.mask() == CONTEXTIDR_EL2 || formats.containsKey("contextid2")) {
      return varies;
    }
    // contextid at bit 14 means a kernel before 5.12, or a newer one that runs at EL1.
    return binding.fact(MachineFact.KERNEL_EL.id()).fact().is(2)
        ? "fixed on this kernel; from 5.12 it is bit 15 at EL2"
        : "varies by machine: bit 15 where a newer kernel runs at EL2";
  }

  /** Returns each sink's id, by its name. */
  private static Map<String, Long> sinks(SysfsPmu pmu) {
    Map<String, Long> sinks = new TreeMap<>();
    for (Map.Entry<String, String> file : pmu.files().entrySet()) {
      if (file.getKey().startsWith(SINKS)) {
        String id = file.getValue().strip().replace("0x", "");
        sinks.put(file.getKey().substring(SINKS.length()), Numbers.tryParse(id, 16).orElse(-1));
      }
    }
    return sinks;
  }

  /** Declares the driver, and the terms that look into its sinks/ and events/ folders. */
  public static void declare(Declarations names) {
    names.driver("etm.driver", CoreSight.class, CoreSight::new);
    names.constant(
        "etm.sinks",
        TEXT,
        "The names of cs_etm's sinks; empty if there is none.",
        binding -> String.join(", ", sinks(binding.pmu()).keySet()));
    names.constant(
        "etm.sinkless",
        BOOLEAN,
        "Whether sinks/ is empty, on a kernel that lists its sinks: one with the sinkid format.",
        binding -> binding.pmu().formats().containsKey("sinkid") && sinks(binding.pmu()).isEmpty());
    names.number(
        "etm.cpus",
        "On how many CPUs the event is opened; 0 if it follows a task on any.",
        run -> run.request().cpu() == -1 ? 0 : Math.max(1, run.request().cpus().size()));
    names.number(
        "etm.last_cpu",
        "The highest of those CPUs, or -1.",
        run -> run.request().cpus().stream().reduce(run.request().cpu(), Math::max));
    names
        .of(CoreSight.class)
        .flag(
            "etm.sink_exists",
            "Whether the event's sinkid is that of a sink.",
            (etm, run) ->
                sinks(etm.pmu).containsValue(TermValues.valueIn(etm.pmu, run.event(), "sinkid")));
    names
        .of(CoreSight.class)
        .flag(
            "etm.configuration_exists",
            "Whether the event's configid is that of a file in events/.",
            (etm, run) ->
                TermValues.valuesOf(etm.pmu, "configid")
                    .contains(TermValues.valueIn(etm.pmu, run.event(), "configid")));
  }
}
