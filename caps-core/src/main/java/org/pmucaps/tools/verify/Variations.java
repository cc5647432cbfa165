package org.pmucaps.tools.verify;

import static org.pmucaps.model.Field.AUX_PAUSE;
import static org.pmucaps.model.Field.AUX_RESUME;
import static org.pmucaps.model.Field.AUX_SAMPLE_SIZE;
import static org.pmucaps.model.Field.AUX_START_PAUSED;
import static org.pmucaps.model.Field.BRANCH_SAMPLE_TYPE;
import static org.pmucaps.model.Field.CLOCKID;
import static org.pmucaps.model.Field.CONFIG;
import static org.pmucaps.model.Field.CONFIG1;
import static org.pmucaps.model.Field.CONFIG2;
import static org.pmucaps.model.Field.CONFIG3;
import static org.pmucaps.model.Field.CONFIG4;
import static org.pmucaps.model.Field.DEFER_OUTPUT;
import static org.pmucaps.model.Field.EXCLUDE_GUEST;
import static org.pmucaps.model.Field.EXCLUDE_HOST;
import static org.pmucaps.model.Field.EXCLUDE_HV;
import static org.pmucaps.model.Field.EXCLUDE_IDLE;
import static org.pmucaps.model.Field.EXCLUDE_KERNEL;
import static org.pmucaps.model.Field.EXCLUDE_USER;
import static org.pmucaps.model.Field.FREQ;
import static org.pmucaps.model.Field.INHERIT;
import static org.pmucaps.model.Field.PRECISE_IP;
import static org.pmucaps.model.Field.READ_FORMAT;
import static org.pmucaps.model.Field.SAMPLE_FREQ;
import static org.pmucaps.model.Field.SAMPLE_MAX_STACK;
import static org.pmucaps.model.Field.SAMPLE_PERIOD;
import static org.pmucaps.model.Field.SAMPLE_REGS_INTR;
import static org.pmucaps.model.Field.SAMPLE_REGS_USER;
import static org.pmucaps.model.Field.SAMPLE_STACK_USER;
import static org.pmucaps.model.Field.SAMPLE_TYPE;
import static org.pmucaps.model.Field.SIG_DATA;
import static org.pmucaps.model.Field.SIZE;
import static org.pmucaps.model.Field.TYPE;
import static org.pmucaps.model.Field.USE_CLOCKID;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Consumer;
import org.pmucaps.input.events.MaskNames;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/** Changes one thing about an event, to a value that tools send or one just past a limit. */
final class Variations {
  private static final List<Field> EXCLUDES =
      List.of(EXCLUDE_USER, EXCLUDE_KERNEL, EXCLUDE_HV, EXCLUDE_IDLE, EXCLUDE_HOST, EXCLUDE_GUEST);
  private static final List<Field> FLAGS =
      EnumSet.range(INHERIT, DEFER_OUTPUT).stream()
          .filter(flag -> !EXCLUDES.contains(flag) && flag != FREQ && flag != PRECISE_IP)
          .toList();
  private static final long IP_TID_TIME_PERIOD = 0x107;
  private static final long NO_SUCH_TYPE = 100_000;

  private final Dice dice;
  private final List<Consumer<Attr.Builder>> weighted = new ArrayList<>();

  Variations(Dice dice) {
    this.dice = dice;
    offer(24, event -> event.set(dice.pick(EXCLUDES)).set(dice.pick(EXCLUDES)));
    offer(16, this::flags);
    offer(9, this::rate);
    offer(11, event -> sample(event).set(PRECISE_IP, dice.pick(1, 2, 3)));
    offer(20, this::sampleContent);
    offer(3, event -> event.set(READ_FORMAT, dice.pick(4, 8, 0xf, 0x14, 0x1f, 0x20)));
    offer(6, this::size);
    offer(3, event -> event.set(USE_CLOCKID).set(CLOCKID, dice.pick(0, 1, 1, 2, 4, 5, 7, 11)));
    offer(8, this::encoding);
  }

  private void offer(int weight, Consumer<Attr.Builder> variation) {
    weighted.addAll(Collections.nCopies(weight, variation));
  }

  void vary(Attr.Builder event) {
    dice.pick(weighted).accept(event);
  }

  /** Makes an event sample as a profiler's does, unless it already samples. */
  Attr.Builder sample(Attr.Builder event) {
    if (event.get(SAMPLE_PERIOD) != 0) {
      return event;
    }
    event.set(SAMPLE_TYPE, event.get(SAMPLE_TYPE) | IP_TID_TIME_PERIOD);
    return dice.chance(50)
        ? event.set(FREQ).set(SAMPLE_FREQ, dice.pick(99, 4000))
        : event.set(SAMPLE_PERIOD, 100_000);
  }

  private void flags(Attr.Builder event) {
    do {
      event.set(dice.pick(FLAGS));
    } while (dice.chance(33));
  }

  private void rate(Attr.Builder event) {
    if (dice.chance(50)) {
      event.set(FREQ).set(SAMPLE_FREQ, dice.pick(0, 1, 100_000, 100_001, 1_000_000));
    } else {
      event
          .set(FREQ, 0)
          .set(SAMPLE_PERIOD, dice.pick(1, 15, 127, 4096, 100_003, 1L << 40, 1L << 63));
    }
  }

  private void sampleContent(Attr.Builder event) {
    long bit = 1L << (dice.chance(70) ? dice.below(26) : dice.pick(4, 5, 11, 11, 11, 12, 13, 18));
    sample(event).set(SAMPLE_TYPE, event.get(SAMPLE_TYPE) | bit);
    long registers =
        dice.pick(0, 0x100, 0xff, 0xff0fff, 0xffffff, 0x1ffffffffL, 3L << 32, 1L << 46);
    switch (MaskNames.of(SAMPLE_TYPE).orElseThrow().format(bit)) {
      case "CALLCHAIN" -> event.set(SAMPLE_MAX_STACK, dice.pick(0, 0, 64, 127, 128, 1024));
      case "BRANCH_STACK" ->
          event.set(
              BRANCH_SAMPLE_TYPE,
              dice.pick(8, 8, 9, 10, 0x10, 0x801, 0, 1, 8 | 1 << dice.below(21)));
      case "REGS_USER" -> event.set(SAMPLE_REGS_USER, registers);
      case "STACK_USER" ->
          event.set(SAMPLE_STACK_USER, dice.pick(0, 8192, 8192, 65_528, 65_536, 1001));
      case "REGS_INTR" -> event.set(SAMPLE_REGS_INTR, registers);
      case "AUX" -> event.set(AUX_SAMPLE_SIZE, dice.pick(0, 4096));
      default -> {}
    }
  }

  private void size(Attr.Builder event) {
    event.set(SIZE, dice.pick(0, 56, 64, 72, 96, 112, 120, 128, 136, 144, 176, 200, 4096, 70_000));
    if (dice.chance(60)) {
      event.set(
          dice.pick(List.of(SIG_DATA, CONFIG3, CONFIG4, AUX_START_PAUSED, AUX_PAUSE, AUX_RESUME)));
    }
  }

  /** A tracepoint's config is left alone: another id could be one that is costly to open. */
  private void encoding(Attr.Builder event) {
    long type = event.get(TYPE);
    if (type == Attr.TRACEPOINT || type == Attr.BREAKPOINT || dice.chance(25)) {
      event.set(TYPE, NO_SUCH_TYPE);
    } else {
      Field word = dice.pick(List.of(CONFIG, CONFIG, CONFIG1, CONFIG2));
      event.set(word, event.get(word) | 1L << dice.below(Long.SIZE));
    }
  }
}
