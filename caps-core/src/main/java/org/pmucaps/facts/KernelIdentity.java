package org.pmucaps.facts;

import static org.pmucaps.machine.MachinePaths.ANDROID;
import static org.pmucaps.machine.MachinePaths.RELEASE;
import static org.pmucaps.machine.MachinePaths.VERSION;
import static org.pmucaps.machine.MachinePaths.VERSION_SIGNATURE;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.rules.KernelRelease;

/** Which upstream version a kernel is, and who built it. */
public final class KernelIdentity {
  private static final String BANNER = "Linux version ";

  /** Others use these names too, but only SUSE puts dots in the build before them. */
  private static final Pattern SUSE_FLAVOUR =
      Pattern.compile("[\\d.]+-(?:lp)?\\d+\\.[\\d.]+-(?:azure|coco|debug|preempt|rt|rt_debug)");

  private KernelIdentity() {}

  /** Returns what {@code uname -r} prints, or an empty text if no file says. */
  public static String uname(MachineSnapshot machine) {
    Optional<String> release = machine.value(RELEASE);
    if (release.isPresent()) {
      return release.get();
    }
    String banner = machine.value(VERSION).orElse("");
    if (banner.startsWith(BANNER)) {
      return banner.substring(BANNER.length()).split(" ", 2)[0];
    }
    String config = machine.files().ceilingKey(MachinePaths.CONFIG);
    return config != null && config.startsWith(MachinePaths.CONFIG)
        ? config.substring(MachinePaths.CONFIG.length())
        : "";
  }

  static FactValue release(MachineSnapshot machine) {
    String uname = uname(machine);
    Optional<KernelRelease> named = KernelRelease.parse(uname);
    if (named.isEmpty()) {
      return FactValue.unknown(RELEASE);
    }
    KernelRelease release = named.get();
    // Debian and Ubuntu hold the patch level at 0, and state the true one elsewhere.
    if (release.patch().orElse(0) != 0 || !hasPackageNumber(uname)) {
      return FileEvidence.read(release.toString(), RELEASE, uname);
    }
    String signature = machine.value(VERSION_SIGNATURE).orElse("");
    Optional<KernelRelease> ubuntu =
        KernelRelease.parse(signature.substring(signature.lastIndexOf(' ') + 1));
    if (ubuntu.isPresent() && ubuntu.get().isSameBranch(release)) {
      return FileEvidence.read(ubuntu.get().toString(), VERSION_SIGNATURE, signature);
    }
    String build = build(machine);
    for (String word : build.split(" ", -1)) {
      Optional<KernelRelease> debian = KernelRelease.parse(word.substring(word.indexOf(':') + 1));
      if (debian.isPresent() && debian.get().isSameBranch(release)) {
        return FileEvidence.read(debian.get().toString(), VERSION, build);
      }
    }
    return FileEvidence.read(release.branch().toString(), RELEASE, uname);
  }

  static FactValue distribution(MachineSnapshot machine) {
    String uname = uname(machine);
    String build = build(machine);
    if (machine.value(ANDROID).orElse("").equals(MachinePaths.PRESENT)) {
      return FactValue.inferred("android", ANDROID + " exists");
    } else if (uname.isEmpty()) {
      return FactValue.unknown(VERSION, "other", "debian", "ubuntu", "rhel", "suse", "android");
    } else if (build.contains("-Ubuntu")) {
      return FileEvidence.read("ubuntu", VERSION, build);
    } else if (build.contains(" Debian ") && !uname.contains("rpi")) {
      // Raspberry Pi OS borrows Debian's packaging, but not its patches.
      return FileEvidence.read("debian", VERSION, build);
    } else if (machine.value(VERSION_SIGNATURE).orElse("").startsWith("Ubuntu")) {
      return FileEvidence.read("ubuntu", VERSION_SIGNATURE, "Ubuntu");
    }
    return FileEvidence.inferred(distributionByName(uname, build.isEmpty()), RELEASE, uname);
  }

  private static String distributionByName(String uname, boolean nameIsAll) {
    if (uname.contains("android")) {
      return "android";
    } else if (hasNumbered(uname, ".el") && !uname.contains("elrepo") && !uname.contains("uek")) {
      return "rhel";
    } else if (endsWithAny(uname, "-default", "-64kb", "-kvmsmall")
        || SUSE_FLAVOUR.matcher(uname).matches()) {
      return "suse";
    } else if (uname.endsWith("-pve")) {
      return "ubuntu"; // Proxmox builds on Ubuntu's kernel.
    } else if (!nameIsAll) {
      return "other";
    }
    boolean packaged = hasPackageNumber(uname);
    if (hasNumbered(uname, "+deb")
        || (packaged
            && endsWithAny(uname, "-amd64", "-arm64", "-armmp", "-powerpc64le", "-s390x"))) {
      return "debian";
    }
    return packaged
            && endsWithAny(uname, "-generic", "-lowlatency", "-aws", "-azure", "-gcp", "-oem")
        ? "ubuntu"
        : "other";
  }

  static FactValue backports(MachineSnapshot machine) {
    FactValue maker = MachineFact.KERNEL_DISTRIBUTION.on(machine);
    if (!maker.isKnown()) {
      return machine.assumptions().containsKey(MachineFact.KERNEL_RELEASE.id())
          ? FactValue.inferred(false, "the assumed kernel.release is taken as upstream's")
          : FactValue.unknown(RELEASE, false, true);
    }
    if (maker.is("rhel") || maker.is("suse") || maker.is("android")) {
      return FactValue.inferred(true, maker.evidence());
    }
    // Amazon, Oracle, Alibaba, openEuler, Tencent and NVIDIA.
    String uname = uname(machine);
    boolean backports =
        containsAny(uname, ".amzn", "uek", "tlinux", "tegra", "-nvidia")
            || hasNumbered(uname, ".al")
            || hasNumbered(uname, ".an")
            || hasNumbered(uname, ".oe");
    return FactValue.inferred(
        backports, uname.isEmpty() ? maker.evidence() : FileEvidence.of(RELEASE, uname));
  }

  /** Returns the end of /proc/version; what comes before names the compiler's distribution. */
  private static String build(MachineSnapshot machine) {
    String banner = machine.value(VERSION).orElse("");
    int number = banner.lastIndexOf(" #");
    return number < 0 ? "" : banner.substring(number + 1);
  }

  private static boolean hasPackageNumber(String uname) {
    return hasNumbered(uname, ".0-");
  }

  private static boolean hasNumbered(String uname, String tag) {
    int after = uname.indexOf(tag) + tag.length();
    return after >= tag.length()
        && after < uname.length()
        && Character.isDigit(uname.charAt(after));
  }

  private static boolean endsWithAny(String uname, String... endings) {
    return Stream.of(endings).anyMatch(ending -> uname.endsWith(ending));
  }

  static boolean containsAny(String text, String... parts) {
    return Stream.of(parts).anyMatch(part -> text.contains(part));
  }
}
