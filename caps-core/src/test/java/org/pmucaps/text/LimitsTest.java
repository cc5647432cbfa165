package org.pmucaps.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.pmucaps.files.FileInput;
import org.pmucaps.testing.Fixtures;

class LimitsTest {
  @Test
  void theManualStatesEveryLimitAndNoOther() throws IllegalAccessException {
    List<String> rows = new ArrayList<>();
    for (Field limit : Limits.class.getFields()) {
      long value = limit.getLong(null);
      String text =
          limit.getName().endsWith("_BYTES")
              ? Limits.size(value)
              : String.format(Locale.ROOT, "%,d", value);
      rows.add("| `" + limit.getName() + "` | " + text);
    }

    assertThat(
            FileInput.read(Fixtures.ROOT.resolve("docs/limits.md"))
                .lines()
                .filter(line -> line.startsWith("| `"))
                .map(line -> line.substring(0, line.lastIndexOf(" | "))))
        .as("the rows of docs/limits.md")
        .containsExactlyInAnyOrderElementsOf(rows);
  }
}
