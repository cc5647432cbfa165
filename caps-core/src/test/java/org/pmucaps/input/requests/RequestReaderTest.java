package org.pmucaps.input.requests;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.report.JsonWriter;
import org.pmucaps.report.RequestWriter;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.text.TextLines;

class RequestReaderTest {
  private static final String A = json("{'id':'a','cpu':1,'events':[{'type':1,'exclude_hv':1}]}");
  private static final String B = json("{'id':'b','events':[{'config':'0x10'},{}]}");

  @Test
  void fillsInWhatIsLeftOut() {
    assertThat(request("\n\n{'events':[{}]}"))
        .isEqualTo(Request.of(Attr.builder().build()).named("3"));
    assertThat(attr("'config2':0").get(Field.SIZE)).isEqualTo(72);
  }

  @Test
  void membersOfAUnionAddUp() {
    assertThat(attr("'bp_len':8,'config2':'0x400000'").get(Field.CONFIG2)).isEqualTo(0x400008);
    assertThat(attr("'extra':{'116':'0x8'},'aux_pause':1").get(Field.AUX_ACTION)).isEqualTo(0xa);
  }

  @Test
  void readsEveryKey() {
    Request read =
        request(
            "{'id':7,'pid':9,'cpus':'2-3','flags':'0x8','target':'other-user','caller':'perfmon','paranoid':-1,'events':[{}],'kernel':{'errno':null}}");

    assertThat(read)
        .isEqualTo(
            Request.of(Attr.builder().build())
                .named("7")
                .onEach(9, List.of(2, 3))
                .withFlags(8)
                .targeting(Request.Target.OTHER_USER)
                .by(Caller.of("perfmon"))
                .atParanoid(-1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      quoteCharacter = '`',
      value = {
        "18446744073709551615 -1",
        "9223372036854775808 -9223372036854775808",
        "'0XfF' 255",
        "'12' 12",
        "true 1",
        "1e3 1000",
        "5.0 5",
        "null 0"
      })
  void readsValuesExactly(String written, long value) {
    assertThat(attr("'config':" + written).get(Field.CONFIG)).isEqualTo(value);
  }

  static Stream<String> savedForms() {
    return Stream.of(
        A + "\r\n\r\n" + B + "  \r\n",
        "[" + A + "," + B + "]",
        "[\n" + A + ",\n" + B + "\n]\n",
        (A + "\n" + B).replace("{", "{\n  ").replace(",", ",\n  ").replace("}", "\n}"),
        (A + "\n" + B).replace("[", "[\n").replace(",", ",\n"),
        "My requests\n$ cat requests.jsonl\n```json\n" + A + "\n# next\n" + B + "\n```\n$ ",
        (A + "\n" + B)
            .replace("exclude_hv", "excludeHv")
            .replace("events", "Events")
            .replace("config", "CONFIG"),
        A.replace('"', '\u201d') + "\n" + B);
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void readsFilesAsPeopleSaveThem(String text) {
    List<Request> clean = List.of(request(A), request(B));

    assertThat(read(text.getBytes(UTF_8))).isEqualTo(clean);
    assertThat(read(text.getBytes(UTF_16))).isEqualTo(clean);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'id':'x'}                                            | needs "events"
      {'events':[]}                                         | needs "events"
      {'events':[{'exlude_hv':1}]}                          | events[0].exlude_hv: perf_event_attr has no field 'exlude_hv'; did you mean 'exclude_hv'?
      {'paranoia':1,'events':[{}]}                          | did you mean 'paranoid'?
      {'events':[{'precise_ip':4}]}                         | precise_ip holds 0 to 3, not 4
      {'events':[{'config':-1}]}                            | events[0].config: expected a whole number
      {'events':[{'config':18446744073709551616}]}          | at most 64 bits
      {'events':[{'config':1e999999999}]}                   | at most 64 bits
      {'events':[{'type':1,'TYPE':1}]}                      | given twice
      {'cpu':1,'cpu':2,'events':[{}]}                       | cpu: the key is given twice
      {'events':[{'config1':1,'unknown':['bp_addr']}]}      | one union
      {'cpu':1,'cpus':[2,3],'events':[{}]}                  | cpus starts with 2
      {'pid':4294967296,'events':[{}]}                      | pid: expected a whole number from
      {'events':[7]}                                        | expected an attr or an event string, not '7'
      {'events':['cpu/event=']}                             | events[0]: 'cpu/event=', column
      {'events' [{}]}                                       | column 11: expected a colon
          {'events':[{} {}]}                                    | expected a comma or a closing bracket
          {'events':[cycles]}                                   | column 12: expected a value
          {'id':'a\\q','events':[{}]}                            | expected a valid escape
          {events:[{}]}                                         | expected a key in double quotes
          {'events':[{'type':1,}]}                              | expected a key in double quotes
      {'events':[{'type':1                                  | ends before its brackets are closed
      {'events':[                                           | ends before its brackets are closed
      {'id':'x                                              | expected a closing quote
      cycles                                                | expected a request in JSON
      [1,2]                                                 | expected a request in JSON
      """)
  void aBadLineCostsOneError(String line, String error) {
    List<Object> items = read((A + "\n" + json(line) + "\n" + B).getBytes(UTF_8));

    assertThat(items).hasExactlyElementsOfTypes(Request.class, BadRequest.class, Request.class);
    assertThat(((BadRequest) items.get(1)).line()).isEqualTo(2);
    assertThat(((BadRequest) items.get(1)).getMessage()).contains(error);
  }

  @Test
  void anErrorHasTheKeysLineAndAnIdThatComesLater() {
    assertThat(read(json("{\n 'pid': 0,\n 'cpu': 'x',\n 'id': 'late'\n}").getBytes(UTF_8)))
        .singleElement()
        .isInstanceOfSatisfying(
            BadRequest.class,
            bad ->
                assertThat(bad)
                    .extracting(BadRequest::line, BadRequest::id)
                    .containsExactly(3, "late"));
  }

  @Test
  void limitsNesting() {
    String deep = "{\"kernel\":" + "[".repeat(100_000) + "]".repeat(100_000) + "}";

    assertThat(((BadRequest) read(deep.getBytes(UTF_8)).get(0)).getMessage())
        .contains("nested deeper than the limit");
  }

  @Test
  void proseAloneIsAnError() {
    assertThat(read("hello\nworld\n".getBytes(UTF_8)))
        .singleElement()
        .isInstanceOf(BadRequest.class);
  }

  @ParameterizedTest
  @Timeout(60)
  @ValueSource(
      strings = {
        "nonsense",
        "[",
        "]",
        "[]",
        ",",
        "{",
        "\n[",
        "# why {",
        "```",
        "$",
        "{\"events\":[",
        "{\"id\":",
        "{\"events\":[{}]}"
      })
  void neverWaitsForAPeerThatIsWaiting(String line) throws IOException {
    PipedOutputStream peer = new PipedOutputStream();
    try (TextLines lines = new TextLines(new PipedInputStream(peer), "pipe")) {
      ObjectSplitter reader = new ObjectSplitter(lines);
      for (String sent : List.of(line + "\n", A + "\n\n", line + "\n")) {
        peer.write(sent.getBytes(UTF_8));
        assertThat(reader.next()).isNotNull();
        assertThat(reader.isReady()).isFalse();
      }
    }
  }

  @Test
  void stringsMakeOneGroupOnTheKindOfCoreThatServesTheCpu() {
    int atom = Fixtures.host("x86-6.12-alderlake").pmu("cpu_atom").orElseThrow().cpus().first();

    assertThat(request("{'cpu':" + atom + ",'events':['cycles,instructions',{'type':1}]}").events())
        .map(Event::pmu)
        .containsExactly("cpu_atom", "cpu_atom", null);
    assertThat(request("{'events':['cycles','cpu_core/event=0xc0/']}").events())
        .map(Event::pmu)
        .containsOnly("cpu_core");
  }

  @Test
  void writesWhatItReads() {
    String text =
        json(
            "{'id':'\\u001b\\u009b\\u202e\\\"','pid':3,'cpu':0,'cpus':[0,2],'flags':4,'target':'cgroup','caller':'root','paranoid':1,"
                + "'events':[{'type':5,'size':256,'sample_freq':'18446744073709551615','freq':1,'bp_addr':'0x10',"
                + "'unknown':['clockid'],'extra':{'200':'0xff'}}]}");
    JsonWriter written = new JsonWriter();

    RequestWriter.write(written, request(text));

    assertThat(written).hasToString(text);
  }

  private static String json(String singleQuoted) {
    return singleQuoted.replace('\'', '"');
  }

  private static Attr attr(String members) {
    return request("{'events':[{" + members + "}]}").attrs().get(0);
  }

  private static Request request(String text) {
    List<Object> items = read(json(text).getBytes(UTF_8));
    assertThat(items).singleElement().isInstanceOf(Request.class);
    return (Request) items.get(0);
  }

  private static List<Object> read(byte[] bytes) {
    List<Object> items = new ArrayList<>();
    ObjectSplitter objects =
        new ObjectSplitter(new TextLines(new ByteArrayInputStream(bytes), "test"));
    for (ObjectSplitter.Piece piece = objects.next(); piece != null; piece = objects.next()) {
      try {
        items.add(RequestReader.read(piece, encoder()));
      } catch (BadRequest bad) {
        items.add(bad);
      }
    }
    return items;
  }

  private static EventEncoder encoder() {
    return new EventEncoder(Fixtures.host("x86-6.12-alderlake"));
  }
}
