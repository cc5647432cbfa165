package org.pmucaps.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.Targets;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;

/**
 * Writes requests in the plainest form that reads back as them: an event string, a line of {@code
 * check}'s options, or JSON. None of these says who calls.
 */
record RequestSpelling(EventEncoder encoder, EventDecoder decoder) {
  /** Where requests are as they were asked for, they keep the user's own text. */
  String of(List<Request> requests, List<Request> asked, Session.Options around) {
    return asEvents(requests, asked, around)
        .orElseGet(
            () -> json(requests.stream().map(one -> one.by(null).atParanoid(null)).toList()));
  }

  static String json(List<Request> requests) {
    StringJoiner lines = new StringJoiner("\n");
    for (Request request : requests) {
      JsonWriter json = new JsonWriter();
      RequestWriter.write(json, request);
      lines.add(json.toString());
    }
    return lines.toString();
  }

  private Optional<String> asEvents(
      List<Request> requests, List<Request> asked, Session.Options around) {
    Map<String, String> kept = FixLines.asWritten(asked, requests);
    List<String> written = new ArrayList<>();
    List<String> decoded = new ArrayList<>();
    for (Request request : requests) {
      String group = decoder.group(request.attrs());
      written.add(kept.getOrDefault(request.id(), group));
      decoded.add(group);
    }
    List<String> settings =
        FixLines.shared(
            decoder.decode(requests.get(0).events().get(0).attr()).settings(),
            requests.stream().flatMap(request -> request.events().stream()).toList());
    Request target = onAllTheirCpus(requests);
    for (String list : Stream.of(written, decoded).map(FixLines::list).distinct().toList()) {
      if (readsAs(list, () -> Targets.DEFAULT, requests)) {
        return Optional.of(around.isPlain() ? list : FixLines.line(list, options(around)));
      } else if (readsAs(
          list, () -> TargetText.asRead(target).with(Targets.parseSettings(settings)), requests)) {
        return Optional.of(
            FixLines.line(list, FixLines.options(settings, target) + options(around)));
      }
    }
    return Optional.empty();
  }

  /** One list of CPUs serves every kind of core, since each leaves out the others'. */
  private static Request onAllTheirCpus(List<Request> requests) {
    Set<Integer> cpus = new TreeSet<>();
    for (Request request : requests) {
      cpus.add(request.cpu());
      cpus.addAll(request.cpus());
    }
    Request first = requests.get(0);
    return cpus.contains(-1) ? first : first.onEach(first.pid(), List.copyOf(cpus));
  }

  private boolean readsAs(String list, Supplier<Targets> targets, List<Request> wanted) {
    try {
      List<Request> read = targets.get().session(encoder, List.of(list)).requests();
      return read.stream().allMatch(Request::isEncoded)
          && FixLines.areAsAsked(sizeless(read), sizeless(wanted));
    } catch (InputException noOptionSaysIt) {
      return false;
    }
  }

  /** No string says an attr's size, and any that holds its fields does as well. */
  private static List<Request> sizeless(List<Request> requests) {
    return requests.stream()
        .map(
            one ->
                one.attrs().stream().allMatch(RequestSpelling::holdsItsFields)
                    ? one.with(Field.SIZE, Field.SIZE.max())
                    : one)
        .toList();
  }

  private static boolean holdsItsFields(Attr attr) {
    return attr.fields().stream().allMatch(field -> field.end() <= attr.get(Field.SIZE));
  }

  private static String options(Session.Options around) {
    return (around.mmapPages() == 0 ? "" : " --mmap-pages " + around.mmapPages())
        + (around.auxPages() == 0 ? "" : " --aux-pages " + around.auxPages())
        + (around.bpfCounters() ? " --bpf-counters" : "");
  }
}
