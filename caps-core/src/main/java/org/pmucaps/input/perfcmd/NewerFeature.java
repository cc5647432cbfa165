package org.pmucaps.input.perfcmd;

import static org.pmucaps.input.events.MaskNames.BRANCH_SAMPLE_TYPE;
import static org.pmucaps.input.events.MaskNames.READ_FORMAT;
import static org.pmucaps.input.events.MaskNames.SAMPLE_TYPE;

import java.util.List;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.input.events.Samples;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.model.GenericEvent;

/** A part of the attr that perf does without when a trial open shows that the kernel lacks it. */
record NewerFeature(String name, Field field, long bits) {
  private static final String WEIGHT_STRUCT = "WEIGHT_STRUCT";
  private static final String INHERITED_READ = "inherit with sampled reads";

  static List<NewerFeature> all() {
    return List.of(
        flag(Field.DEFER_CALLCHAIN),
        flag(Field.DEFER_OUTPUT),
        new NewerFeature(INHERITED_READ, Field.INHERIT, 1),
        new NewerFeature("branch COUNTERS", Field.BRANCH_SAMPLE_TYPE, branch("COUNTERS")),
        new NewerFeature("read_format LOST", Field.READ_FORMAT, READ_FORMAT.bits("LOST")),
        new NewerFeature(WEIGHT_STRUCT, Field.SAMPLE_TYPE, SAMPLE_TYPE.bits(WEIGHT_STRUCT)),
        flag(Field.BUILD_ID),
        flag(Field.TEXT_POKE),
        new NewerFeature("branch HW_INDEX", Field.BRANCH_SAMPLE_TYPE, branch("HW_INDEX")),
        flag(Field.BPF_EVENT),
        flag(Field.KSYMBOL));
  }

  private static NewerFeature flag(Field flag) {
    return new NewerFeature(flag.cName(), flag, 1);
  }

  private static long branch(String name) {
    return BRANCH_SAMPLE_TYPE.bits(name);
  }

  boolean isUsedBy(Attr attr) {
    boolean reads = (attr.get(Field.SAMPLE_TYPE) & SAMPLE_TYPE.bits("READ")) != 0;
    return (attr.get(field) & bits) != 0 && (reads || !name.equals(INHERITED_READ));
  }

  /** perf's trial open for it is of a software event, which takes no branch stack on any kernel. */
  boolean isDroppedUnprobed() {
    return field == Field.BRANCH_SAMPLE_TYPE && bits == branch("COUNTERS");
  }

  boolean isDroppedBy(PerfVersion perf) {
    return !name.equals(INHERITED_READ) || perf.has(PerfVersion.Feature.INHERITS_SAMPLED_READS);
  }

  /** Returns an attr that gets EINVAL from a kernel without the feature, and from no other. */
  Attr probe() {
    Attr.Builder attr =
        Attr.builder()
            .set(Field.TYPE, Attr.SOFTWARE)
            .set(Field.CONFIG, GenericEvent.TASK_CLOCK.config())
            .set(Field.SIZE, PerfVersion.NEWEST.attrSize())
            .set(Field.EXCLUDE_KERNEL)
            .set(field, bits);
    if (name.equals(INHERITED_READ)) {
      Samples.add(attr, "READ", "TID");
    } else if (field == Field.BRANCH_SAMPLE_TYPE) {
      Samples.add(attr, "BRANCH_STACK");
      attr.set(field, bits | BRANCH_SAMPLE_TYPE.bits("ANY", "USER"));
    }
    return attr.build();
  }

  Attr removeFrom(Attr attr) {
    if (!isUsedBy(attr)) {
      return attr;
    }
    Attr.Builder without = attr.toBuilder().set(field, attr.get(field) & ~bits);
    if (name.equals(WEIGHT_STRUCT)) {
      Samples.add(without, "WEIGHT");
    }
    return without.build();
  }
}
