package org.pmucaps.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.pmucaps.fixes.CommandFix;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;
import org.pmucaps.testing.Fixtures;

class FixTextTest {
  private final EventEncoder encoder = new EventEncoder(Fixtures.host("arm64-6.12-vhe"));
  private final Request asked = Request.of(encoder.encode("{cycles:I,instructions}").get(0));
  private final Event leader = asked.events().get(0);
  private final Event member = asked.events().get(1);

  @Test
  void aCommandLeavesTheRequestUnsaid() {
    assertThat(lines(asked, List.of("sudo sysctl a=1"), asked.atParanoid(1)))
        .containsExactly("  $ sudo sysctl a=1");
  }

  @Test
  void givesTheNewStringAndTheFields() {
    Request fixed =
        asked.withEvents(List.of(leader.with(leader.attr().with(Field.EXCLUDE_IDLE, 0)), member));

    assertThat(lines(asked, List.of(), fixed.on(-1, 2)))
        .containsExactly(
            "  = use: -e '{cycles,instructions}' --cpu 2", "  = in attr 0: exclude_idle=0");
  }

  @Test
  void aSplitGivesAStringForEachGroup() {
    assertThat(
            lines(
                asked,
                List.of(),
                asked.withEvents(List.of(member)),
                asked.withEvents(List.of(leader))))
        .containsExactly("  = use: -e instructions", "  = use: -e cycles:I");
  }

  @Test
  void anAttrGetsItsNamelessBitsCleared() {
    Request raw = Request.of(Attr.builder().extra(47, 0x80).build());

    assertThat(lines(raw, List.of(), Request.of(Attr.builder().build())))
        .contains("  = in the attr: unnamed@40=0x0");
  }

  private List<String> lines(Request request, List<String> commands, Request... offered) {
    StringBuilder text = new StringBuilder();
    new FixText(new EventDecoder(encoder), new Printer(text, false))
        .print(
            CommandFix.of(new Fix(Fix.Grade.LESS, "summary", List.of(offered), commands, Map.of())),
            List.of(request));

    return text.toString().lines().skip(1).toList();
  }
}
