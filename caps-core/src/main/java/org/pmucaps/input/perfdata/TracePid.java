package org.pmucaps.input.perfdata;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.input.perfdata.EtmMetadata.Block;
import org.pmucaps.input.perfdata.Recording.Entry;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.rules.KernelRelease;
import org.pmucaps.text.Numbers;

/**
 * Where a CoreSight trace carries the PID. Attr and metadata both show what was asked for, not what
 * the tracer did, so only the machine can show that the register was the wrong one.
 *
 * @param evidence what says so
 * @param warnings where the attr, the metadata and the machine disagree
 */
public record TracePid(Register register, String evidence, List<String> warnings) {
  // attr.config, whose bit 14 is also ETMCR's
  private static final long ASKS_EL1 = 1L << 14;
  private static final long ASKS_EL2 = 1L << 15;

  // TRCCONFIGR: CONTEXTIDR_EL2 is traced in the VMID's place
  private static final long TRACES_CID = 1L << 6;
  private static final long TRACES_VMID = (1L << 7) | (1L << 15);

  /** The register in which the kernel leaves the PID for the tracer. */
  public enum Register {
    CONTEXTIDR_EL1,
    CONTEXTIDR_EL2,
    NONE;

    public String label() {
      return this == NONE ? "none" : name();
    }

    private static Register of(long bits, long el1, long el2) {
      return (bits & el2) != 0 ? CONTEXTIDR_EL2 : (bits & el1) != 0 ? CONTEXTIDR_EL1 : NONE;
    }
  }

  /**
   * Finds the PID of a recording, if it holds CoreSight trace.
   *
   * @param machine the machine that recorded it, if that is given
   */
  public static Optional<TracePid> of(Recording recording, @Nullable MachineSnapshot machine) {
    Attr attr =
        recording.events().stream()
            .filter(event -> isTracer(recording, event))
            .map(Entry::attr)
            .findFirst()
            .orElse(null);
    EtmMetadata etm = recording.etm();
    List<Block> blocks =
        etm == null
            ? List.of()
            : etm.blocks().stream().filter(b -> !configuration(b).isEmpty()).toList();
    TracePid found;
    if (!blocks.isEmpty()) {
      found = fromMetadata(blocks, attr);
    } else if (attr != null) {
      found =
          new TracePid(
              askedBy(attr), describe(attr) + "; the file has no usable metadata", List.of());
    } else {
      return Optional.empty();
    }
    List<String> warnings = new ArrayList<>(found.warnings);
    if (machine != null) {
      found.compare(recording, attr, machine, warnings);
    } else if (found.register == Register.CONTEXTIDR_EL2 && predatesEl2Tracing(recording)) {
      warnings.add(
          "mainline traces CONTEXTIDR_EL2 from 5.12, so on "
              + recording.recorder().osrelease()
              + " there are PIDs only if the vendor backported it");
    }
    return Optional.of(new TracePid(found.register, found.evidence, List.copyOf(warnings)));
  }

  private static boolean isTracer(Recording recording, Entry event) {
    String name = recording.pmuOf(event.attr()).orElse(event.name() == null ? "" : event.name());
    return name.startsWith("cs_etm") || name.startsWith("cs-etm");
  }

  private static boolean predatesEl2Tracing(Recording recording) {
    return Optional.ofNullable(recording.recorder().osrelease())
        .flatMap(KernelRelease::parse)
        .filter(release -> release.isBefore(5, 12))
        .isPresent();
  }

  private static TracePid fromMetadata(List<Block> blocks, @Nullable Attr attr) {
    Block first = blocks.get(0);
    Register register = configuredIn(first);
    String evidence = describe(first, configuration(first));
    List<String> warnings = new ArrayList<>();
    Long word = first.parameters().get(EtmMetadata.PID_FORMAT);
    // The proposed word names the machine's register, whether or not PIDs were asked for.
    if (word != null
        && (register != Register.NONE || attr == null || askedBy(attr) != Register.NONE)) {
      Register named = (word & ASKS_EL2) != 0 ? Register.CONTEXTIDR_EL2 : Register.CONTEXTIDR_EL1;
      if (named != register) {
        warnings.add(
            "the PID-format word says "
                + named
                + ", but "
                + evidence
                + ", which means "
                + register.label());
      }
      register = named;
      evidence = describe(first, EtmMetadata.PID_FORMAT);
    }
    blocks.stream()
        .filter(block -> configuredIn(block) != configuredIn(first))
        .findFirst()
        .ifPresent(
            other ->
                warnings.add(
                    describe(other, configuration(other))
                        + ", which means "
                        + configuredIn(other).label()
                        + ", but perf decodes every CPU as it does the first"));
    if (attr != null && askedBy(attr) != register) {
      warnings.add(
          describe(attr)
              + ", which means "
              + askedBy(attr).label()
              + ", but decoders follow the metadata, which says "
              + register.label()
              + (askedBy(attr) == Register.CONTEXTIDR_EL2
                  ? "; perf before 5.13 does not carry bit 15 into it"
                  : ""));
    }
    return new TracePid(register, evidence, warnings);
  }

  /** Returns the name of a block's configuration register, or "" if it has none that is known. */
  private static String configuration(Block block) {
    Map<String, Long> parameters = block.parameters();
    return parameters.containsKey("ETMCR")
        ? "ETMCR"
        : parameters.containsKey("TRCCONFIGR") ? "TRCCONFIGR" : "";
  }

  private static Register configuredIn(Block block) {
    long bits = block.parameters().getOrDefault(configuration(block), 0L);
    return block.tracer() == EtmMetadata.Tracer.ETMV3
        ? Register.of(bits, ASKS_EL1, 0)
        : Register.of(bits, TRACES_CID, TRACES_VMID);
  }

  private static Register askedBy(Attr attr) {
    return Register.of(attr.get(Field.CONFIG), ASKS_EL1, ASKS_EL2);
  }

  private static String describe(Block block, String parameter) {
    return "CPU "
        + block.cpu()
        + "'s "
        + parameter
        + " is "
        + Numbers.hex(block.parameters().getOrDefault(parameter, 0L));
  }

  private static String describe(Attr attr) {
    return "the cs_etm attr's config is " + Numbers.hex(attr.get(Field.CONFIG));
  }

  private void compare(
      Recording recording, @Nullable Attr attr, MachineSnapshot machine, List<String> warnings) {
    SysfsPmu tracer = machine.pmus().get("cs_etm");
    if (tracer == null) {
      warnings.add("the machine has no cs_etm PMU, so it is not the one that recorded this");
      return;
    }
    String recorded = recording.recorder().osrelease();
    machine
        .value("/proc/sys/kernel/osrelease")
        .filter(running -> recorded != null && !running.equals(recorded))
        .ifPresent(
            running ->
                warnings.add(
                    "the machine runs " + running + ", but this was recorded on " + recorded));
    Register traced = attr == null ? register : askedBy(attr);
    FactValue level = MachineFact.KERNEL_EL.on(machine);
    boolean offersEl2 =
        tracer.formats().values().stream()
            .anyMatch(f -> f.field() == Field.CONFIG && f.mask() == ASKS_EL2);
    if (traced == Register.CONTEXTIDR_EL1 && level.is(2)) {
      warnings.add(
          "the machine's kernel runs at EL2 and keeps the PID in CONTEXTIDR_EL2, so CONTEXTIDR_EL1 holds none of the host's ("
              + level.evidence()
              + ")");
    } else if (traced == Register.CONTEXTIDR_EL2 && !offersEl2) {
      warnings.add(
          "no format of the machine's cs_etm offers config bit 15, so its driver does not trace CONTEXTIDR_EL2");
    } else if (traced == Register.CONTEXTIDR_EL2 && level.is(1)) {
      warnings.add(
          "the machine's kernel runs at EL1, where a tracer that is asked for CONTEXTIDR_EL2 never starts ("
              + level.evidence()
              + ")");
    }
  }
}
