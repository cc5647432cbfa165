package org.pmucaps.cli.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.pmucaps.Question;
import org.pmucaps.Report;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.files.VendorEvents;
import org.pmucaps.input.capture.CaptureReader;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.Targets;
import org.pmucaps.input.pastes.Paste;
import org.pmucaps.input.pastes.Pastes;
import org.pmucaps.input.perfdata.Inspection;
import org.pmucaps.input.perfdata.PerfData;
import org.pmucaps.input.perfdata.Recording;
import org.pmucaps.input.requests.BadRequest;
import org.pmucaps.input.requests.ObjectSplitter;
import org.pmucaps.input.requests.RequestReader;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.report.AnswerJson;
import org.pmucaps.report.InspectionJson;
import org.pmucaps.report.InspectionText;
import org.pmucaps.report.JsonWriter;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.text.TextInput;
import org.pmucaps.text.TextLines;

/** Each parser, followed by what the commands do with its result. */
enum Target {
  CAPTURES {
    @Override
    void read(byte[] input) {
      Bench bench = new Bench(Checkers.of(CaptureReader.read(stream(input), "capture")));
      bench.show();
      bench.answerOwnEvents();
    }
  },
  EVENTS {
    @Override
    void read(byte[] input) {
      Bench bench = Bench.chosenBy(input);
      bench.answer(TextInput.straighten(text(Bench.afterChoice(input))));
    }
  },
  REQUESTS {
    @Override
    void read(byte[] input) {
      Bench bench = Bench.chosenBy(input);
      ObjectSplitter objects =
          new ObjectSplitter(new TextLines(stream(Bench.afterChoice(input)), "batch"));
      for (ObjectSplitter.Piece piece = objects.next(); piece != null; piece = objects.next()) {
        try {
          bench.answer(Session.of(RequestReader.read(piece, bench.encoder())));
        } catch (BadRequest bad) {
          Bench.print(out -> out.json(AnswerJson.of(bad)));
        }
      }
    }
  },
  PASTES {
    @Override
    void read(byte[] input) {
      Bench bench = Bench.of("x86-6.12-alderlake");
      Paste paste =
          Pastes.textOf(input, "paste")
              .map(text -> Pastes.parse(text, "paste", bench.encoder()))
              .orElseGet(() -> Pastes.recorded(input, "paste"));
      List<Paste.Group> groups = paste.on(bench.encoder(), Targets.DEFAULT);
      // Checking an attr with hidden fields takes a thousand times as long as reading it.
      bench.decode(Session.of(groups.stream().map(Paste.Group::request).toArray(Request[]::new)));
    }
  },
  PERFDATA {
    @Override
    void read(byte[] input) throws IOException {
      Recording recording = PerfData.read(stream(input), "perf.data");
      Inspection inspection =
          Inspection.of(recording, Fixtures.host("derived/arm64-etm-fixed-el2"));
      InspectionJson.writeMembers(new JsonWriter().beginObject(), inspection);
      Bench.print(out -> InspectionText.print(out, inspection, null));
      PASTES.read(input);
    }
  },
  RULES {
    @Override
    void read(byte[] input) {
      RuleBook book = Checks.rules("rules.toml", text(input));
      Bench bench = new Bench(Checkers.of(Fixtures.host("x86-6.12-guest"), book));
      bench.show();
      bench.answerOwnEvents();
    }
  },
  VENDOR {
    @Override
    void read(byte[] input) throws IOException {
      boolean isJson = input.length > 0 && (input[0] == '[' || input[0] == '{');
      Path file = Files.write(IN_MEMORY.resolve(isJson ? "events.json" : "mapfile.csv"), input);
      for (String machine : List.of("x86-6.12-alderlake", "arm64-6.12-biglittle")) {
        MachineSnapshot host = VendorEvents.load(file, Fixtures.host(machine));
        Bench.of(machine).withNamesOf(host).answer("far");
      }
    }
  },
  METRICS {
    @Override
    void read(byte[] input) throws IOException {
      Path file = Files.write(IN_MEMORY.resolve("metrics.json"), input);
      for (String machine : List.of("x86-6.12-alderlake", "derived/arm64-6.1-server")) {
        MachineSnapshot host = VendorEvents.load(file, Fixtures.host(machine));
        EventEncoder encoder = new EventEncoder(host);
        host.metricsNamed("all").forEach(metric -> metric.events().forEach(encoder::encode));
      }
    }
  },
  COMMANDS {
    @Override
    void read(byte[] input) {
      Bench bench = Bench.chosenBy(input);
      bench.answer(Question.perfCommand(text(Bench.afterChoice(input))));
    }
  },
  MESSAGES {
    @Override
    void read(byte[] input) {
      Bench bench = Bench.chosenBy(input);
      String terminal = text(Bench.afterChoice(input));
      Bench.print(out -> Report.text(out.out()).explain(bench.preflight(), terminal));
      bench.answer(Question.paste(terminal));
    }
  };

  private static final Path IN_MEMORY = Jimfs.newFileSystem(Configuration.unix()).getPath("/");

  static Target named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  /** Returns whether the input was read, and not refused. Any other exception is a fault. */
  boolean accepts(byte[] input) throws IOException {
    try {
      read(input);
      return true;
    } catch (InputException refusal) {
      return false;
    }
  }

  abstract void read(byte[] input) throws IOException;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static InputStream stream(byte[] input) {
    return new ByteArrayInputStream(input);
  }

  private static String text(byte[] input) {
    return new String(input, UTF_8);
  }
}
