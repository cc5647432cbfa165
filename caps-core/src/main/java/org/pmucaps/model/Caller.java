package org.pmucaps.model;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * Who makes the call, judged as the kernel does: by capabilities, never by uid.
 *
 * @param capabilities the effective capabilities in the initial user namespace, one bit each
 */
public record Caller(long capabilities) {
  private static final List<String> NAMES =
      List.of(
          ("chown dac_override dac_read_search fowner fsetid kill setgid setuid setpcap linux_immutable"
                  + " net_bind_service net_broadcast net_admin net_raw ipc_lock ipc_owner sys_module sys_rawio"
                  + " sys_chroot sys_ptrace sys_pacct sys_admin sys_boot sys_nice sys_resource sys_time"
                  + " sys_tty_config mknod lease audit_write audit_control setfcap mac_override mac_admin syslog"
                  + " wake_alarm block_suspend audit_read perfmon bpf checkpoint_restore")
              .split(" "));

  /** A caller with every capability. */
  public static final Caller ROOT = new Caller(-1);

  /** A caller with none. */
  public static final Caller USER = new Caller(0);

  /** Drops the bits that name no capability, so that equal callers compare equal. */
  public Caller {
    capabilities &= (1L << NAMES.size()) - 1;
  }

  /**
   * Reads {@code root}, {@code user}, or capabilities by name, such as {@code perfmon,sys_ptrace}.
   *
   * @throws InputException if a name is none of these
   */
  public static Caller of(String names) {
    long held = 0;
    for (String written : names.split(",", -1)) {
      String name = written.strip().toLowerCase(Locale.ROOT);
      int bit = NAMES.indexOf(name.startsWith("cap_") ? name.substring("cap_".length()) : name);
      if (name.equals("root")) {
        held = -1;
      } else if (bit >= 0) {
        held |= 1L << bit;
      } else if (!name.equals("user")) {
        throw new InputException(
            "'"
                + written
                + "' is no caller: expected root, user, or capabilities such as perfmon,sys_ptrace");
      }
    }
    return new Caller(held);
  }

  /** Returns whether this caller holds all that another does. */
  public boolean includes(Caller other) {
    return (other.capabilities & ~capabilities) == 0;
  }

  /** Returns a caller with the capabilities of both. */
  public Caller plus(Caller other) {
    return new Caller(capabilities | other.capabilities);
  }

  /** Returns the text that {@link #of} reads. */
  @Override
  public String toString() {
    if (capabilities == ROOT.capabilities) {
      return "root";
    }
    StringJoiner names = new StringJoiner(",").setEmptyValue("user");
    for (long rest = capabilities; rest != 0; rest &= rest - 1) {
      names.add(NAMES.get(Long.numberOfTrailingZeros(rest)));
    }
    return names.toString();
  }
}
