package org.pmucaps.engine.syscall;

import static org.pmucaps.engine.syscall.CoreStage.ATTACH;
import static org.pmucaps.engine.syscall.CoreStage.CAPABILITIES;
import static org.pmucaps.engine.syscall.CoreStage.CONTEXT;
import static org.pmucaps.engine.syscall.CoreStage.EVENT_ADVICE;
import static org.pmucaps.engine.syscall.CoreStage.GROUP;
import static org.pmucaps.engine.syscall.CoreStage.GROUP_ADVICE;
import static org.pmucaps.engine.syscall.CoreStage.INSTALL;
import static org.pmucaps.engine.syscall.CoreStage.ONLINE;
import static org.pmucaps.engine.syscall.CoreStage.SIZE;
import static org.pmucaps.engine.syscall.CoreStage.TASK;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.Nodes;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Field;
import org.pmucaps.rules.DriverSpec;
import org.pmucaps.rules.DriverSpec.Capability;
import org.pmucaps.rules.ValueType;

/** A PMU with its driver, and the core's stages bound to it. */
public final class BoundPmu {
  private final Binding binding;
  private final Driver driver;
  private final BoundExpression context;
  private final boolean surelySoftware;
  private final Map<Capability, BoundExpression> capabilities = new ConcurrentHashMap<>();
  final boolean fixesFields;
  final Stage capabilityChecks;

  /**
   * The core's stages after the driver's, in the order of kernels with one context for all PMUs and
   * of those before.
   */
  final Stage attaching;

  final Stage attachingToOwnContext;
  final Stage groupAdvice;
  private final List<Stage> advice = new ArrayList<>();

  BoundPmu(Binding binding) {
    DriverSpec spec = binding.spec();
    this.binding = binding;
    this.driver = Objects.requireNonNull(binding.driver());
    this.context =
        binding.compiler().compile(spec.where(), "context", spec.context(), ValueType.TEXT);
    this.surelySoftware =
        context.node instanceof Nodes.Constant constant && constant.string().equals("software");
    this.fixesFields = !binding.pmu().fixed().isEmpty();
    this.capabilityChecks = binding.stages(CAPABILITIES);
    this.attaching = binding.stages(ATTACH, TASK, CONTEXT, ONLINE, GROUP, SIZE, INSTALL);
    this.attachingToOwnContext =
        binding.stages(ATTACH, CONTEXT, GROUP, TASK, SIZE, ONLINE, INSTALL);
    this.groupAdvice = binding.stages(GROUP_ADVICE);
    for (String name : spec.advice()) {
      advice.add(binding.stage(name));
    }
    advice.add(binding.stages(EVENT_ADVICE));
  }

  public SysfsPmu pmu() {
    return binding.pmu();
  }

  public Binding binding() {
    return binding;
  }

  public Driver driver() {
    return driver;
  }

  /** Returns whether its events group as software ones do, joining any group. */
  public boolean isSoftware(Run run) {
    return context.node instanceof Nodes.Constant
        ? surelySoftware
        : run.text(context).equals("software");
  }

  /**
   * Returns the fields that act as if fixed: those of {@code attr/}, and those that the driver
   * infers.
   */
  public Map<Field, FactValue> fixedFields() {
    Map<Field, FactValue> fixed = new EnumMap<>(Field.class);
    fixed.putAll(driver.fixedFields());
    pmu()
        .fixed()
        .forEach(
            (field, value) ->
                fixed.put(field, FactValue.read(value, pmu().path("attr/" + field.cName()))));
    return fixed;
  }

  /** Returns whether it is certain that its events write to an AUX area. */
  public boolean hasAuxArea() {
    return has(Capability.AUX).isAlways();
  }

  public BoundExpression context() {
    return context;
  }

  public BoundExpression has(Capability capability) {
    BoundExpression condition = capabilities.get(capability);
    if (condition == null) {
      condition = binding.has(capability);
      capabilities.put(capability, condition);
    }
    return condition;
  }

  List<Stage> advice() {
    return advice;
  }
}
