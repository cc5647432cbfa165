package org.pmucaps.input.events;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.pmucaps.facts.Tracepoints;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Verdict;
import org.pmucaps.text.Glob;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.SafeText;

/** Finds the tracepoints that {@code subsystem:name} stands for. */
record TracepointResolver(MachineSnapshot machine) {
  void resolve(String text, Spec spec, String pattern, List<EventDraft> out) {
    for (WrittenTerm term : spec.termsOrNone()) {
      if (term.common() == null || !term.common().fitsTracepoints()) {
        String reason = "a tracepoint does not take the term " + SafeText.quoted(term.name());
        throw TextCursor.fault(text, term.start(), term.end(), reason);
      }
    }
    int first = out.size();
    if (Glob.isPattern(pattern)) {
      for (Map.Entry<String, Long> tracepoint : Tracepoints.all(machine).entrySet()) {
        if (Glob.matches(pattern, tracepoint.getKey())) {
          EventDraft event = new EventDraft(text, spec).is(Attr.TRACEPOINT, tracepoint.getValue());
          event.name = tracepoint.getKey() + text.substring(spec.headEnd(), spec.end());
          out.add(event);
        }
      }
    } else {
      OptionalLong id = Tracepoints.id(machine, pattern);
      if (id.isPresent()) {
        out.add(new EventDraft(text, spec).is(Attr.TRACEPOINT, id.getAsLong()));
      }
    }
    if (out.size() == first) {
      out.add(notFound(new EventDraft(text, spec).is(Attr.TRACEPOINT, 0), pattern));
    }
  }

  private EventDraft notFound(EventDraft event, String pattern) {
    String name = SafeText.quoted(pattern);
    String hint = NearNames.hint(pattern, Tracepoints.all(machine).keySet());
    if (Tracepoints.isComplete(machine)) {
      return event.lacks("this machine has no tracepoint " + name + hint, null);
    }
    boolean unreadable = Tracepoints.isUnreadable(machine);
    String why = unreadable ? "could not be read" : "is not wholly known";
    String how =
        unreadable
            ? "run as root, or make the capture as root"
            : "if it is not there, mount it: sudo mount -t tracefs nodev " + MachinePaths.TRACING;
    String file = MachinePaths.TRACEPOINTS + "/" + pattern.replace(':', '/') + "/id";
    return event.lacks(
        "the tracepoint "
            + name
            + " has no known id: "
            + MachinePaths.TRACEPOINTS
            + " "
            + why
            + hint,
        new Verdict.Missing("tracepoints", file + "; " + how));
  }
}
