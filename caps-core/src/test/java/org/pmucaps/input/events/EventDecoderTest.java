package org.pmucaps.input.events;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.testing.Fixtures;

class EventDecoderTest {
  private static final int ATTRS_PER_MACHINE = 300;
  private static final EventEncoder ICELAKE = new EventEncoder(Fixtures.host("x86-6.1-icelake"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          x86-6.1-icelake    | cpu-cycles:ppu                     | cycles:upp
          x86-6.1-icelake    | l1d-read-miss                      | L1-dcache-load-misses
          x86-6.1-icelake    | r400                               | slots
          x86-6.1-icelake    | rc0:k                              | cpu/instructions/k
          x86-6.1-icelake    | r23c                               | cpu/event=0x3c,umask=0x2/
          x86-6.1-icelake    | r28000c0                           | cpu/instructions,inv,cmask=2/
          x86-6.1-icelake    | r1b7/config1=0x10001/              | cpu/event=0xb7,umask=0x1,offcore_rsp=0x10001/
          x86-6.1-icelake    | r1cd/config1=30/                   | cpu/event=0xcd,umask=0x1,ldlat=0x1e/
          x86-6.1-icelake    | intel_pt/cyc,tsc=0/u               | intel_pt/cyc,tsc=0/u
          x86-6.1-icelake    | cycles/inherit,period=1000/        | cycles/period=1000,inherit/
          x86-6.1-icelake    | cycles/branch_type='any,u',freq=9/ | cycles/freq=9,branch_type='u,any'/
          x86-6.1-icelake    | cs/call-graph=dwarf,stack-size=60/ | context-switches/call-graph=dwarf,stack-size=64/
          x86-6.1-icelake    | mem:4096/4:rw                      | mem:0x1000
          x86-6.1-icelake    | mem:4096/2:w:u                     | mem:0x1000/2:w:u
          x86-6.1-icelake    | 99:5                               | 99:0x5
          x86-6.12-nopmu     | 2:303                              | sched:sched_process_exec
          x86-6.12-alderlake | 0:0xa00000000                      | cpu_atom/cycles/
          x86-6.12-alderlake | 0:0                                | 0:0x0
          arm64-6.12-vhe     | armv8_pmuv3/event=8/               | inst_retired
          arm64-6.12-vhe     | cs_etm/config=0x8000/u             | cs_etm/contextid/u
          """)
  void prefersNamesToNumbers(String machine, String written, String expected) {
    EventEncoder encoder = new EventEncoder(Fixtures.host(machine));
    Decoded decoded = new EventDecoder(encoder).decode(attr(encoder, written));
    assertThat(decoded.text()).isEqualTo(expected);
    assertThat(decoded.settings()).isEmpty();
  }

  @Test
  void reportsWhatNoStringCanSay() {
    Attr attr =
        attr(ICELAKE, "r1000000c0/inherit/").toBuilder()
            .set(Field.DISABLED)
            .set(Field.EXCLUDE_HOST)
            .set(Field.EXCLUDE_GUEST)
            .build();
    Decoded decoded = new EventDecoder(ICELAKE).decode(attr);
    assertThat(decoded.text()).isEqualTo("cpu/config=0x1000000c0/");
    assertThat(decoded.unnamed()).containsExactly(new Field.Bits(Field.CONFIG, 1L << 32));
    assertThat(decoded.settings())
        .containsOnlyKeys(Field.DISABLED, Field.INHERIT, Field.EXCLUDE_HOST, Field.EXCLUDE_GUEST);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{cycles:u,branches:u} | {cycles,branches}:u",
        "{cycles,branches}:uD  | {cycles:uD,branches:u}",
        "{cycles:D,branches:D} | {cycles:D,branches:D}"
      })
  void writesAGroup(String written, String expected) {
    List<Attr> attrs = ICELAKE.encode(written).get(0).stream().map(Event::attr).toList();
    assertThat(new EventDecoder(ICELAKE).group(attrs)).isEqualTo(expected);
  }

  static List<String> machines() {
    return Fixtures.all().stream().filter(name -> !Fixtures.host(name).pmus().isEmpty()).toList();
  }

  @ParameterizedTest
  @MethodSource("machines")
  void decodingThenEncodingGivesTheAttrBack(String machine) {
    MachineSnapshot host = Fixtures.host(machine);
    EventEncoder encoder = new EventEncoder(host);
    EventDecoder decoder = new EventDecoder(encoder);
    Random random = new Random(machine.hashCode());
    for (int i = 0; i < ATTRS_PER_MACHINE; i++) {
      Attr attr = randomAttr(host, random);
      Decoded decoded = decoder.decode(attr);
      Attr.Builder back = attr(encoder, decoded.text()).toBuilder();
      for (Map.Entry<Field, Long> setting : decoded.settings().entrySet()) {
        back.set(setting.getKey(), setting.getValue());
      }
      back.set(Field.SIZE, attr.get(Field.SIZE));
      assertThat(back.build()).as(decoded.text()).isEqualTo(attr);
      assertThat(decoded.settings())
          .as(decoded.text())
          .doesNotContainKeys(Field.TYPE, Field.CONFIG, Field.CONFIG1, Field.PRECISE_IP);
    }
  }

  private static Attr randomAttr(MachineSnapshot host, Random random) {
    Attr.Builder attr = Attr.builder();
    List<SysfsPmu> pmus = host.pmus().values().stream().filter(pmu -> pmu.type() >= 0).toList();
    SysfsPmu pmu = pmus.get(random.nextInt(pmus.size()));
    if (random.nextInt(3) == 0) {
      GenericEvents.Generic generic =
          GenericEvents.all().get(random.nextInt(GenericEvents.all().size()));
      long extended = random.nextBoolean() ? pmu.type() << Integer.SIZE : 0;
      attr.set(Field.TYPE, generic.type()).set(Field.CONFIG, generic.config() | extended);
    } else {
      attr.set(Field.TYPE, pmu.type());
      attr.set(Field.CONFIG, pmu.formats().isEmpty() ? random.nextInt(400) : 0);
      for (SysfsFormat format : pmu.formats().values()) {
        long value = random.nextBoolean() ? random.nextInt(20) : random.nextLong();
        long bits = random.nextInt(3) == 0 ? format.deposit(value) : 0;
        attr.set(format.field(), attr.get(format.field()) | bits);
      }
    }
    for (Field field : Field.values()) {
      if (field != Field.TYPE && field != Field.SIZE && random.nextInt(12) == 0) {
        attr.set(
            field, (random.nextBoolean() ? random.nextInt(9) : random.nextLong()) & field.max());
      }
    }
    return attr.build();
  }

  private static Attr attr(EventEncoder encoder, String text) {
    return EventDecoder.sole(encoder, text).orElseThrow().attr();
  }
}
