package org.pmucaps.input.pastes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pmucaps.input.pastes.Pasted.attr;
import static org.pmucaps.input.pastes.Pasted.attrs;

import java.nio.ByteOrder;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

class HexDumpTest {
  private static final Attr ATTR = attr("type=1 size=96 config=0x6162 clockid=4");
  private static final byte[] BYTES = ATTR.toBytes(ByteOrder.LITTLE_ENDIAN);

  @Test
  void readsDigitsAndCBytes() {
    String bare = HexFormat.of().formatHex(BYTES);

    assertThat(attrs(bare)).containsExactly(ATTR);
    assertThat(attrs("0x" + bare)).containsExactly(ATTR);
    assertThat(attrs("Two of them:\n" + (bare + bare).replaceAll("(.{60})", "$1\n")))
        .containsExactly(ATTR, ATTR);
    assertThat(attrs(HexFormat.ofDelimiter(" ").withUpperCase().formatHex(BYTES)))
        .containsExactly(ATTR);
    assertThat(attrs("{" + HexFormat.ofDelimiter(", ").withPrefix("0x").formatHex(BYTES) + "};"))
        .containsExactly(ATTR);
    assertThat(attrs('"' + HexFormat.of().withPrefix("\\x").formatHex(BYTES) + '"'))
        .containsExactly(ATTR);
    assertThat(attrs(HexFormat.of().formatHex(ATTR.toBytes(ByteOrder.BIG_ENDIAN))))
        .containsExactly(ATTR);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        00000000: 0100 0000 6000 0000 6261 0000 0000 0000  ....`...ba......
        00000010: 0000 0000 0000 0000 0000 0000 0000 0000  ................
        *
        00000050: 0000 0000 0000 0000 0000 0000 0400 0000  ................
        """,
        """
        00000000  01 00 00 00 60 00 00 00  62 61 00 00 00 00 00 00  |....`...ba......|
        00000010  00 00 00 00 00 00 00 00  00 00 00 00 00 00 00 00  |................|
        *
        00000050  00 00 00 00 00 00 00 00  00 00 00 00 04 00 00 00  |................|
        00000060
        """,
        """
        0000000 0001 0000 0060 0000 6162 0000 0000 0000
        0000010 0000 0000 0000 0000 0000 0000 0000 0000
        *
        0000050 0000 0000 0000 0000 0000 0000 0004 0000
        0000060
        """,
        """
        0000000 01 00 00 00 60 00 00 00 62 61 00 00 00 00 00 00
        0000020 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
        *
        0000120 00 00 00 00 00 00 00 00 00 00 00 00 04 00 00 00
        0000140
        """,
        """
        (gdb) x/12gx &attr
        0x404040 <attr>:\t0x0000006000000001\t0x0000000000006162
        0x404050 <attr+16>:\t0x0000000000000000\t0x0000000000000000
        0x404060 <attr+32>:\t0x0000000000000000\t0x0000000000000000
        0x404070 <attr+48>:\t0x0000000000000000\t0x0000000000000000
        0x404080 <attr+64>:\t0x0000000000000000\t0x0000000000000000
        0x404090 <attr+80>:\t0x0000000000000000\t0x0000000400000000
        """
      })
  void readsTheDumpsOfTools(String dump) {
    assertThat(attrs(dump)).containsExactly(ATTR);
  }

  @Test
  void whatAShortDumpLacksIsUnknown() {
    Paste paste = Pasted.parse(HexFormat.of().formatHex(BYTES, 0, 88));

    assertThat(paste.events().get(0).attr().unknownFields())
        .containsExactly(Field.SAMPLE_STACK_USER, Field.CLOCKID);
    assertThat(paste.notes()).singleElement().asString().contains("88 of the attr's 96 bytes");
  }
}
