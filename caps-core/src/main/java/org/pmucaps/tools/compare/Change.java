package org.pmucaps.tools.compare;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one aspect differs between two machines.
 *
 * @param pmus the PMUs that have the change, such as the numbered boxes of one kind; none if it is
 *     the whole machine's
 * @param before its value on the first machine, or null if it has none to show
 */
public record Change(
    Aspect.Kind kind,
    List<String> pmus,
    String name,
    How how,
    @Nullable String before,
    @Nullable String after) {
  /** What became of it. */
  public enum How {
    CAME,
    WENT,
    MOVED,
    NARROWED,
    WIDENED,
    CHANGED,
    /** The captures differ, and the machines need not: a type number, or a fact that one lacks. */
    NOTE
  }

  /** Returns whether something that worked on the first machine may not on the second. */
  public boolean isBreaking() {
    return switch (how) {
      case NOTE -> false;
      case WENT -> kind != Aspect.Kind.RULE;
      case MOVED, NARROWED -> true;
      case CAME, WIDENED, CHANGED -> kind == Aspect.Kind.FIXED_FIELD;
    };
  }
}
