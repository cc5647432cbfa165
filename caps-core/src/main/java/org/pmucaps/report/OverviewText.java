package org.pmucaps.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.pmucaps.facts.KernelIdentity;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.FactValue;
import org.pmucaps.model.Finding;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.tools.overview.Measurement;
import org.pmucaps.tools.overview.Overview;
import org.pmucaps.tools.overview.PmuKind;

/** A machine on one screen. */
public record OverviewText(Overview overview, Printer out) {
  public void print() {
    new TextTable()
        .row(Text.of(Style.STRONG, "Kernel"), kernel())
        .row(Text.of(Style.STRONG, "CPUs"), cpus())
        .row(Text.of(Style.STRONG, "Caller"), caller())
        .print(out);
    printAbilities();
    printPmus();
    PmuText.printPeculiarities(out, overview.kinds());
    printHazards();
  }

  /** Prints every fact with its evidence, or with the file that would give it. */
  public void printFacts() {
    TextTable table = new TextTable("Fact", "Value", "Origin", "Evidence");
    overview
        .facts()
        .forEach(
            (name, fact) ->
                table.row(
                    name,
                    PmuText.value(fact),
                    fact.origin().name().toLowerCase(Locale.ROOT),
                    fact.evidence()));
    table.print(out);
  }

  private String kernel() {
    FactValue release = overview.fact(MachineFact.KERNEL_RELEASE);
    String uname = KernelIdentity.uname(overview.machine());
    String named = uname.isEmpty() || release.is(uname) ? "" : " (" + uname + ")";
    List<String> parts = new ArrayList<>();
    parts.add(release.isKnown() ? release.value() + named : "unknown release");
    addIfKnown(parts, MachineFact.ARCH, "");
    if (overview.fact(MachineFact.ARCH).is("arm64")) {
      FactValue level = overview.fact(MachineFact.KERNEL_EL);
      parts.add(level.is(2) ? "at EL2 (VHE)" : level.is(1) ? "at EL1" : "at EL1 or EL2");
    }
    addIf(parts, MachineFact.KERNEL_BACKPORTS, true, "with backports");
    addIf(parts, MachineFact.LOCKDOWN, "confidentiality", "locked down");
    return String.join(", ", parts);
  }

  private String cpus() {
    List<String> parts = new ArrayList<>();
    addIfKnown(parts, MachineFact.CPUS_ONLINE, " online");
    overview.cpuName().ifPresent(parts::add);
    addIf(parts, MachineFact.CPU_SMT_ACTIVE, true, "SMT on");
    addIf(parts, MachineFact.CPU_GUEST, true, "in a guest");
    addIf(parts, MachineFact.WATCHDOG_HOLDS_COUNTER, true, "the NMI watchdog holds a counter");
    return parts.isEmpty() ? "unknown" : String.join(", ", parts);
  }

  private String caller() {
    String caller = overview.machine().caller().toString();
    List<String> held = List.of(caller.split(",", -1));
    // Root in a container holds dozens of capabilities, and few of them matter here.
    List<String> relevant =
        held.stream()
            .filter(List.of("perfmon", "sys_admin", "sys_ptrace", "ipc_lock")::contains)
            .toList();
    List<String> parts = new ArrayList<>();
    if (held.size() <= 3) {
      parts.add(caller);
    } else {
      parts.add(
          held.size()
              + " capabilities ("
              + (relevant.isEmpty() ? "none for perf" : String.join(", ", relevant))
              + ")");
    }
    parts.add(
        "perf_event_paranoid "
            + (overview.fact(MachineFact.SYSCTL_PERF_EVENT_PARANOID).isKnown()
                ? overview.fact(MachineFact.SYSCTL_PERF_EVENT_PARANOID).value()
                : "unknown"));
    addIf(parts, MachineFact.PROCESS_SECCOMP, true, "under a seccomp filter");
    addIf(parts, MachineFact.PROCESS_USER_NAMESPACE, true, "in a user namespace");
    addIf(parts, MachineFact.PROCESS_PID_NAMESPACE, true, "in a PID namespace");
    return String.join(", ", parts);
  }

  private void addIf(List<String> parts, MachineFact source, Object value, String words) {
    if (overview.fact(source).is(value)) {
      parts.add(words);
    }
  }

  private void addIfKnown(List<String> parts, MachineFact source, String after) {
    if (overview.fact(source).isKnown()) {
      parts.add(overview.fact(source).value() + after);
    }
  }

  private void printAbilities() {
    PmuText.heading(out, "What this caller may measure");
    TextTable table = new TextTable();
    String previous = "";
    for (Measurement ability : overview.abilities()) {
      Text answer =
          switch (ability.verdict().outcome()) {
            case ACCEPTED -> Text.of(Style.GOOD, "yes");
            case REFUSED -> Text.of(Style.ERROR, "no");
            case UNKNOWN -> Text.of(Style.WARNING, "unknown");
          };
      String why =
          ability.verdict().errno().map(errno -> errno + ": ").orElse("")
              + ability.obstacle().orElse("");
      table.row(
          answer,
          ability.about(),
          !why.isEmpty() && why.equals(previous) ? Text.of(Style.FAINT, "likewise") : why);
      previous = why;
    }
    table.print(out, "  ");
  }

  private void printPmus() {
    if (overview.kinds().isEmpty()) {
      return;
    }
    out.line();
    TextTable table = new TextTable("PMU", "Type", "CPUs", "Events", "What it is");
    for (PmuKind kind : overview.kinds()) {
      int events = kind.first().events().size();
      List<String> about = new ArrayList<>(List.of(kind.description().about()));
      kind.description()
          .facts()
          .forEach(
              (name, fact) -> {
                if (name.endsWith("counters")
                    && fact.values().stream().allMatch(Long.class::isInstance)) {
                  about.add(PmuText.label(name) + ": " + PmuText.value(fact));
                }
              });
      table.row(
          PmuText.title(kind),
          PmuText.types(kind),
          PmuText.cpus(kind),
          events == 0 ? "" : events,
          String.join("; ", about));
    }
    table.print(out);
  }

  private void printHazards() {
    RuleBook book = overview.machine().rules();
    Map<Boolean, List<Finding>> byAbsence =
        overview.hazards().stream()
            .collect(Collectors.partitioningBy(one -> book.is(RuleSpec.Kind.CAUSE, one)));
    List<Finding> hazards = byAbsence.getOrDefault(false, List.of());
    List<Finding> absences = byAbsence.getOrDefault(true, List.of());
    if (!absences.isEmpty()) {
      PmuText.heading(out, "Missing PMUs");
    }
    Set<String> helped = new HashSet<>(Set.of(""));
    for (Finding cause : absences) {
      String help = book.rule(cause.rule()).map(RuleSpec::help).orElse("");
      out.paragraph(Text.of("  - "), cause.message() + " [" + cause.rule() + "]");
      if (helped.add(help)) {
        out.paragraph(Text.of("    "), help);
      }
    }
    if (!hazards.isEmpty()) {
      PmuText.heading(out, "Known hazards");
    }
    for (Finding hazard : hazards) {
      out.paragraph(
          Text.of("  ").add(Style.WARNING, "!").add(" "),
          hazard.message() + " [" + hazard.rule() + "]");
    }
  }
}
