package org.pmucaps.input.perfcmd;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.pmucaps.text.Numbers;

/**
 * The options of a command line, in order.
 *
 * @param hasWorkload whether a program to run follows them
 */
record Arguments(List<Given> all, boolean hasWorkload) {
  /**
   * One use of an option.
   *
   * @param value its value; empty if it has none
   * @param on false if it was negated, as in {@code --no-period}
   */
  record Given(Tool.Option option, String value, boolean on) {
    boolean is(String name) {
      return option.name().equals(name);
    }
  }

  /** Returns whether an option's last use turns it on. */
  boolean has(String name) {
    return choice(name).orElse(false);
  }

  /** Returns whether an option's last use turns it on or off; nothing if it is not used. */
  Optional<Boolean> choice(String name) {
    return last(name).map(Given::on);
  }

  Optional<String> value(String name) {
    return last(name).filter(Given::on).map(Given::value);
  }

  OptionalLong number(String name) {
    Optional<String> value = value(name);
    return value.isEmpty()
        ? OptionalLong.empty()
        : OptionalLong.of(Numbers.parse(value.get(), "--" + name));
  }

  int count(String name) {
    return (int) all.stream().filter(given -> given.is(name) && given.on()).count();
  }

  private Optional<Given> last(String name) {
    return all.stream().filter(given -> given.is(name)).reduce((earlier, later) -> later);
  }
}
