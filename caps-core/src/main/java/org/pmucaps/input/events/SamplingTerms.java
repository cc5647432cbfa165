package org.pmucaps.input.events;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.model.Field.Bits;
import org.pmucaps.model.InputException;
import org.pmucaps.text.SafeText;

/** An event's terms that say how it samples: {@code period}, {@code call-graph} and the like. */
public record SamplingTerms(List<WrittenTerm> terms, PerfPlatform platform) {
  /** By bit of {@code aux_action}. */
  static final List<String> AUX_ACTIONS = List.of("start-paused", "pause", "resume");

  /**
   * What {@code perf record} has settled before it turns to an event's terms.
   *
   * @param periodGiven whether {@code -c} overrides the period that an alias suggests
   * @param tracks whether this event is the one that reports the target's mappings
   */
  public record Recording(
      CallGraph callGraph, boolean periodGiven, boolean branchesTaken, boolean tracks) {}

  /** Returns the names of the terms that the user wrote. */
  public List<String> written() {
    return terms.stream().filter(term -> !term.fromAlias()).map(WrittenTerm::name).toList();
  }

  /** Returns whether the user or an alias gives a period or a frequency. */
  public boolean setsRate() {
    return terms.stream()
        .anyMatch(term -> term.common() == CommonTerm.PERIOD || term.common() == CommonTerm.FREQ);
  }

  /** Applies the terms as {@code perf record} does, on top of its options. */
  public void apply(Attr.Builder attr, Recording recording) {
    apply(attr, recording, true);
  }

  /** Applies the terms and nothing else. A period that an alias suggests is left out. */
  void applyAlone(Attr.Builder attr) {
    apply(attr, new Recording(CallGraph.NONE, true, false, false), false);
  }

  private void apply(Attr.Builder attr, Recording recording, boolean asPerf) {
    String callGraph = null;
    long stackBytes = 0;
    long maxStack = 0;
    for (WrittenTerm term : terms) {
      long flag = term.number() == 0 ? 0 : 1;
      switch (Objects.requireNonNull(term.common())) {
        case PERIOD, FREQ -> {
          boolean isFrequency = term.common() == CommonTerm.FREQ;
          if (!term.fromAlias() || !recording.periodGiven()) {
            attr.set(Field.SAMPLE_PERIOD, term.number()).set(Field.FREQ, isFrequency ? 1 : 0);
            if (asPerf) {
              Samples.choose(attr, "PERIOD", isFrequency);
            }
          }
        }
        case TIME -> Samples.choose(attr, "TIME", flag == 1);
        case BRANCH_TYPE -> branches(attr, term.word());
        case CALL_GRAPH -> callGraph = term.word();
        case STACK_SIZE -> stackBytes = CallGraph.wholeWords(term.number());
        case MAX_STACK -> maxStack = term.number();
        case INHERIT -> attr.set(Field.INHERIT, flag);
        case NO_INHERIT -> attr.set(Field.INHERIT, 1 - flag);
        case OVERWRITE -> attr.set(Field.WRITE_BACKWARD, flag);
        case NO_OVERWRITE -> attr.set(Field.WRITE_BACKWARD, 1 - flag);
        case AUX_OUTPUT -> attr.set(Field.AUX_OUTPUT, flag);
        case AUX_ACTION ->
            Samples.put(attr, Field.AUX_ACTION, 1L << AUX_ACTIONS.indexOf(term.word()));
        case AUX_SAMPLE_SIZE -> {
          Samples.choose(attr, "AUX", flag == 1);
          Samples.put(attr, Field.AUX_SAMPLE_SIZE, term.number());
        }
        default -> {}
      }
    }
    if (callGraph == null && stackBytes == 0 && maxStack == 0) {
      return;
    }
    CallGraph own = callGraph(callGraph == null ? (maxStack == 0 ? "no" : "fp") : callGraph);
    recording.callGraph().withdraw(attr);
    if (asPerf && own.mode() == CallGraph.Mode.DWARF) {
      Samples.add(attr, "ADDR", "DATA_SRC");
      attr.set(Field.MMAP_DATA, recording.tracks() ? 1 : 0);
    }
    new CallGraph(
            own.mode(),
            stackBytes > 0 ? stackBytes : own.stackBytes(),
            own.maxStack() > 0 ? own.maxStack() : maxStack,
            own.deferred())
        .apply(attr, platform, recording.branchesTaken());
  }

  private static CallGraph callGraph(String word) {
    return word.equals("no") ? CallGraph.NONE : CallGraph.parse(word);
  }

  private static void branches(Attr.Builder attr, String filter) {
    Samples.choose(attr, "BRANCH_STACK", !filter.equals("no"));
    if (!filter.equals("no")) {
      long mask = attr.get(Field.BRANCH_SAMPLE_TYPE) | BranchFilter.parse(filter);
      Samples.put(attr, Field.BRANCH_SAMPLE_TYPE, mask);
    }
  }

  /** Returns what is wrong with the word that a common term is given, if anything. */
  static @Nullable String faultIn(WrittenTerm term) {
    String word = term.word();
    try {
      if (term.common() == CommonTerm.CALL_GRAPH) {
        callGraph(word);
      } else if (term.common() == CommonTerm.BRANCH_TYPE && !word.equals("no")) {
        BranchFilter.parse(word);
      } else if (term.common() == CommonTerm.AUX_ACTION && !AUX_ACTIONS.contains(word)) {
        return "aux-action is start-paused, pause or resume, not " + SafeText.quoted(word);
      }
      return null;
    } catch (InputException fault) {
      return fault.getMessage();
    }
  }

  /** Returns the bits that a term decides, for underlining. */
  static List<Bits> decidedBy(CommonTerm term) {
    return switch (term) {
      case PERIOD, FREQ -> List.of(Bits.of(Field.SAMPLE_PERIOD), Bits.of(Field.FREQ));
      case TIME -> List.of(sampled("TIME"));
      case BRANCH_TYPE -> List.of(sampled("BRANCH_STACK"), Bits.of(Field.BRANCH_SAMPLE_TYPE));
      case CALL_GRAPH ->
          List.of(
              sampled("CALLCHAIN", "BRANCH_STACK", "REGS_USER", "STACK_USER"),
              Bits.of(Field.BRANCH_SAMPLE_TYPE),
              Bits.of(Field.SAMPLE_REGS_USER));
      case STACK_SIZE -> List.of(Bits.of(Field.SAMPLE_STACK_USER));
      case MAX_STACK -> List.of(Bits.of(Field.SAMPLE_MAX_STACK));
      case INHERIT, NO_INHERIT -> List.of(Bits.of(Field.INHERIT));
      case OVERWRITE, NO_OVERWRITE -> List.of(Bits.of(Field.WRITE_BACKWARD));
      case AUX_OUTPUT -> List.of(Bits.of(Field.AUX_OUTPUT));
      case AUX_ACTION -> List.of(Bits.of(Field.AUX_ACTION));
      case AUX_SAMPLE_SIZE -> List.of(sampled("AUX"), Bits.of(Field.AUX_SAMPLE_SIZE));
      default -> List.of();
    };
  }

  private static Bits sampled(String... names) {
    return new Bits(Field.SAMPLE_TYPE, MaskNames.SAMPLE_TYPE.bits(names));
  }
}
