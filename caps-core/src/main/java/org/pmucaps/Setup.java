package org.pmucaps;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.Targets;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Session;

/**
 * What a {@link Question}'s events are opened on, by whom, and how. By default a PMU that has a
 * {@code cpumask} is opened CPU-wide on those CPUs and any other on the caller's own task, with the
 * machine's caller and paranoid level. It is immutable.
 *
 * <pre>{@code
 * Setup everywhere = Setup.DEFAULT.onAllCpus().by(Caller.of("perfmon")).set(Field.INHERIT, 1);
 * }</pre>
 */
public final class Setup {
  /** Changes nothing. */
  public static final Setup DEFAULT = new Setup(Targets.DEFAULT, Session.Options.NONE);

  private final Targets targets;
  private final Session.Options options;

  private Setup(Targets targets, Session.Options options) {
    this.targets = targets;
    this.options = options;
  }

  /** Opens on a process; 0 is the caller's own task. */
  public Setup onProcess(int pid) {
    return with(targets.onTask(pid, false, targets.otherUser()));
  }

  /** Opens on a process of another user. */
  public Setup ofOtherUser() {
    return with(targets.onTask(targets.pid(), false, true));
  }

  /** Opens on a cgroup, in place of any process. */
  public Setup onCgroup() {
    return with(targets.onTask(null, true, false));
  }

  /**
   * Opens on CPUs such as {@code 0-3,8}, or on any for {@code -1}: CPU-wide, unless there is a
   * process. An event of one kind of core leaves out the other kinds.
   *
   * @throws InputException if it is no such list
   */
  public Setup onCpus(String list) {
    if (list.isBlank()) {
      throw new InputException("expected a CPU list such as 0-3,8");
    }
    return with(targets.onCpus(list.equals("-1") ? null : CpuSet.parse(list), false));
  }

  /** Opens on every CPU that an event's PMU serves. */
  public Setup onAllCpus() {
    return with(targets.onCpus(null, true));
  }

  /** Opens as another caller than the machine's. */
  public Setup by(Caller caller) {
    return with(targets.by(Objects.requireNonNull(caller, "caller"), targets.paranoid()));
  }

  /** Opens at another level of {@code perf_event_paranoid} than the machine's. */
  public Setup atParanoid(int level) {
    return with(targets.by(targets.caller(), level));
  }

  /**
   * Sets a field of every attr.
   *
   * @throws InputException if the value does not fit
   */
  public Setup set(Field field, long value) {
    return with(targets.with(Map.of(field, Attr.builder().set(field, value).get(field))));
  }

  /**
   * Sets fields as {@code --set} does, each given as in {@code sample_type=IP|TID}.
   *
   * @throws InputException if there is no such field, or the value does not fit
   */
  public Setup set(String... assignments) {
    return with(targets.with(Targets.parseSettings(List.of(assignments))));
  }

  /** Says what happens around the opens. */
  public Setup with(Session.Options around) {
    return new Setup(targets, Objects.requireNonNull(around, "around"));
  }

  private Setup with(Targets changed) {
    return new Setup(changed, options);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Setup that
        && targets.equals(that.targets)
        && options.equals(that.options);
  }

  @Override
  public int hashCode() {
    return targets.hashCode();
  }

  @Override
  public String toString() {
    List<String> stated =
        Stream.of(
                targets.pid() == null ? "" : "pid " + targets.pid(),
                targets.otherUser() ? "another user's" : "",
                targets.cgroup() ? "a cgroup" : "",
                targets.allCpus()
                    ? "all CPUs"
                    : targets.cpus() == null ? "" : "CPUs " + targets.cpus(),
                targets.caller() == null ? "" : "caller " + targets.caller(),
                targets.paranoid() == null ? "" : "paranoid " + targets.paranoid(),
                targets.settings().isEmpty() ? "" : "set " + targets.settings(),
                options.isPlain() ? "" : options.toString())
            .filter(part -> !part.isEmpty())
            .toList();
    return stated.isEmpty() ? "the default setup" : String.join(", ", stated);
  }

  Targets targets() {
    return targets;
  }

  Session.Options options() {
    return options;
  }

  /**
   * Returns the targets for an input that states its own, so that only the caller and the level
   * apply.
   */
  Targets callerOnly(String input) {
    if (targets.statesTarget() || targets.otherUser() || !targets.settings().isEmpty()) {
      throw new InputException(input + " states its own targets and attrs, so its setup cannot");
    }
    return targets;
  }
}
