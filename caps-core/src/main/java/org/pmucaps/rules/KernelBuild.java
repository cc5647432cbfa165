package org.pmucaps.rules;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A distribution's build: in 5.14.0-570.32.1.el9_6, the kernel 5.14.0 and the numbers 570.32.1. */
public record KernelBuild(String kernel, List<Integer> numbers) {
  private static final Pattern FORM = Pattern.compile("([^-]+)-(\\d{1,9}(?:\\.\\d{1,9}){0,8})");

  /** Reads the build that a text such as uname's starts with. */
  public static Optional<KernelBuild> parse(String text) {
    Matcher parts = FORM.matcher(text);
    return parts.lookingAt()
        ? Optional.of(
            new KernelBuild(
                parts.group(1),
                Stream.of(parts.group(2).split("\\.", -1)).map(Integer::valueOf).toList()))
        : Optional.empty();
  }

  public boolean isAtLeast(KernelBuild first) {
    return kernel.equals(first.kernel) && order(first) >= 0;
  }

  public boolean isAtMost(KernelBuild last) {
    return kernel.equals(last.kernel) && order(last) <= 0;
  }

  /** Compares only the numbers that the bound has, so that 570 stands for all its updates. */
  private int order(KernelBuild bound) {
    int order = 0;
    for (int i = 0; i < bound.numbers.size() && order == 0; i++) {
      order = Integer.compare(i < numbers.size() ? numbers.get(i) : 0, bound.numbers.get(i));
    }
    return order;
  }

  @Override
  public String toString() {
    return numbers.stream().map(String::valueOf).collect(Collectors.joining(".", kernel + "-", ""));
  }
}
