package org.pmucaps.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AttrTest {
  @Test
  void sizeIsTheSmallestThatHoldsTheFieldsGiven() {
    assertThat(Attr.builder().build().get(Field.SIZE)).isEqualTo(64);
    assertThat(Attr.builder().set(Field.CONFIG2, 0).build().get(Field.SIZE)).isEqualTo(72);
    assertThat(Attr.builder().set(Field.CONFIG3, 1).build().get(Field.SIZE)).isEqualTo(136);
    assertThat(Attr.builder().set(Field.SIZE, 0).set(Field.CONFIG3, 1).build().get(Field.SIZE))
        .isZero();
  }

  @Test
  void bytesAreLaidOutAsTheCompilerDoes() {
    Attr attr =
        Attr.builder()
            .set(Field.TYPE, 4)
            .set(Field.CONFIG, 0x1234)
            .set(Field.DISABLED)
            .set(Field.PRECISE_IP, 2)
            .build();
    String little = HexFormat.of().formatHex(attr.toBytes(ByteOrder.LITTLE_ENDIAN));
    String big = HexFormat.of().formatHex(attr.toBytes(ByteOrder.BIG_ENDIAN));
    assertThat(little)
        .hasSize(128)
        .startsWith("04000000400000003412")
        .endsWith("0100010000000000" + "00".repeat(16));
    assertThat(big)
        .startsWith("00000004000000400000000000001234")
        .endsWith("8001000000000000" + "00".repeat(16));
  }

  @Test
  void anyBytesComeBackInEitherOrder() {
    Random random = new Random(1);
    for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
      byte[] struct = new byte[200];
      random.nextBytes(struct);
      ByteBuffer.wrap(struct).order(order).putInt(4, struct.length);
      assertThat(Attr.fromBytes(struct, order).toBytes(order)).isEqualTo(struct);
    }
  }

  @Test
  void aUnionHasTheNameInEffect() {
    Attr attr =
        Attr.builder()
            .set(Field.TYPE, Attr.BREAKPOINT)
            .set(Field.CONFIG1, 16)
            .set(Field.FREQ)
            .set(Field.SAMPLE_PERIOD, 99)
            .extra(46, 1)
            .build();
    assertThat(attr)
        .hasToString(
            "{type=5, size=64, sample_freq=99, freq=1, bp_addr=0x10, @40=0x1000000000000}");
  }

  @Test
  void aValueMustFitItsField() {
    assertThatThrownBy(() -> Attr.builder().set(Field.PRECISE_IP, 4))
        .hasMessage("precise_ip holds 0 to 3, not 4");
  }

  @Test
  void aSizeGrowsUnlessItWasChosen() {
    Attr plain = GenericEvent.CYCLES.attr();
    assertThat(plain.with(Field.CONFIG3, 1).get(Field.SIZE)).isEqualTo(136);
    assertThat(plain.with(Field.CONFIG3, 0).get(Field.SIZE)).isEqualTo(64);
    assertThat(plain.with(Field.CONFIG2, 1).with(Bit.Branch.ANY).get(Field.SIZE)).isEqualTo(80);
    assertThat(plain.with(Field.SIZE, 64).with(Field.CONFIG3, 1).get(Field.SIZE)).isEqualTo(64);
    assertThat(
            Attr.fromBytes(plain.toBytes(ByteOrder.BIG_ENDIAN), ByteOrder.BIG_ENDIAN)
                .with(Field.CONFIG3, 1)
                .get(Field.SIZE))
        .isEqualTo(64);
  }

  @Test
  void onlyAClockMayBeNegative() {
    assertThat(Attr.builder().set(Field.CLOCKID, -29).build().get(Field.CLOCKID))
        .isEqualTo(0xffff_ffe3L);
    assertThatThrownBy(() -> Attr.builder().set(Field.BP_TYPE, -1))
        .isInstanceOf(InputException.class);
  }

  @Test
  void namesHaveTheValuesOfTheCHeaders() {
    assertThat(
            List.of(
                Bit.Sample.BRANCH_STACK.mask(),
                Bit.Sample.WEIGHT_STRUCT.mask(),
                Bit.Read.GROUP.mask(),
                Bit.Branch.CALL_STACK.mask(),
                Bit.Breakpoint.X.mask()))
        .containsExactly(1L << 11, 1L << 24, 8L, 1L << 11, 4L);
    assertThat(GenericEvent.REF_CYCLES.attr()).hasToString("{type=0, size=64, config=0x9}");
    assertThat(Errno.numbered(95)).contains(Errno.EOPNOTSUPP);
  }
}
