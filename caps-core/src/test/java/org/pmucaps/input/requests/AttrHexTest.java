package org.pmucaps.input.requests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

class AttrHexTest {
  private static final String EMPTY = "00".repeat(64);

  private static Attr read(String members) throws IOException {
    return AttrJson.read(new JsonCursor(new StringReader("{" + members.replace('\'', '"') + "}")))
        .attr();
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 56, 64, 136, 4096, 70_000})
  void readsTheStructInEitherByteOrder(long size) throws IOException {
    Attr attr =
        Attr.builder()
            .set(Field.TYPE, 4)
            .set(Field.SIZE, size)
            .set(Field.CONFIG, 0x1c0)
            .set(Field.PRECISE_IP, 2)
            .build();
    for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
      for (HexFormat digits : List.of(HexFormat.of(), HexFormat.ofDelimiter(" ").withUpperCase())) {
        assertThat(read("'hex':'" + digits.formatHex(attr.toBytes(order)) + "'")).isEqualTo(attr);
      }
    }
  }

  @Test
  void saysWhereTheBytesAreWrong() {
    assertThatThrownBy(() -> read("'hex':'01 00 0g'"))
        .hasMessage("expected two hex digits for byte 2, at character 7, not '0g'");
    assertThatThrownBy(() -> read("'hex':'" + EMPTY + "0'")).hasMessageContaining("byte 64");
    assertThatThrownBy(() -> read("'hex':'0100'")).hasMessageContaining("at least 64 bytes, not 2");
    assertThatThrownBy(() -> read("'hex':'0100000088" + EMPTY + "'"))
        .hasMessage("the attr's size is 136, but only 69 bytes are given");
    assertThatThrownBy(() -> read("'hex':1")).hasMessageContaining("a string of hex digits");
    assertThatThrownBy(() -> read("'type':1,'hex':'" + EMPTY + "'"))
        .hasMessageContaining("no other key");
    assertThatThrownBy(() -> read("'hex':'" + EMPTY + "','type':1"))
        .hasMessageContaining("no other key");
  }
}
