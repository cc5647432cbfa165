package org.pmucaps.nojvm;

import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import org.pmucaps.Report;
import org.pmucaps.machine.OpenFlags;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Fix;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;
import org.pmucaps.nojvm.host.CStrings;
import org.pmucaps.text.SafeText;
import org.teavm.interop.Address;
import org.teavm.interop.Import;
import org.teavm.interop.Unmanaged;
import org.teavm.interop.c.Include;

/** Hands results to library.c, which copies them into the object that it is asking about. */
@Include(value = "reply.h", isSystem = false)
final class Replies {
  // enum pmucaps_status
  private static final int ACCEPTED = 0;
  private static final int REFUSED = 1;
  private static final int BAD_INPUT = 2;
  private static final int UNKNOWN = 3;
  private static final int NO_MEMORY = 4;
  private static final int BUG = 5;

  private Replies() {}

  static void verdict(Verdict verdict) {
    int status =
        switch (verdict.outcome()) {
          case ACCEPTED -> ACCEPTED;
          case REFUSED -> REFUSED;
          case UNKNOWN -> UNKNOWN;
        };
    setStatus(status, verdict.errno().map(Errno::number).orElse(0));
  }

  static void text(String text, boolean json) {
    byte[] bytes = CStrings.of(text);
    setText(Address.ofData(bytes), json);
  }

  static void fix(Fix fix) {
    byte[] summary = CStrings.of(SafeText.terminal(fix.summary()));
    byte[] grade = CStrings.of(fix.grade().name().toLowerCase(Locale.ROOT));
    addFix(Address.ofData(summary), Address.ofData(grade));
    for (Request request : fix.requests()) {
      for (int cpu : request.cpus().isEmpty() ? List.of(request.cpu()) : request.cpus()) {
        boolean leads = true;
        for (Attr attr : request.attrs()) {
          byte[] struct = attr.toBytes(ByteOrder.LITTLE_ENDIAN);
          long flags = OpenFlags.of(request);
          int pid = request.pid();
          addOpen(Address.ofData(struct), struct.length, pid, cpu, leads, flags);
          leads = false;
        }
      }
    }
  }

  static void failed(Throwable failure) {
    setStatus(NO_MEMORY, 0);
    if (failure instanceof VirtualMachineError) {
      return;
    }
    try {
      boolean isInput = failure instanceof InputException;
      InputException error =
          isInput ? (InputException) failure : new InputException("a bug in pmucaps: " + failure);
      StringBuilder text = new StringBuilder();
      Report.text(text).print(error);
      text(text.toString(), false);
      text.setLength(0);
      Report.json(text).print(error);
      text(text.toString(), true);
      setStatus(isInput ? BAD_INPUT : BUG, 0);
    } catch (Throwable noRoomForTheMessage) {
      // The status says so already.
    }
  }

  @Import(name = "reply_status")
  @Unmanaged
  private static native void setStatus(int status, int errno);

  @Import(name = "reply_text")
  @Unmanaged
  private static native void setText(Address text, boolean json);

  @Import(name = "reply_fix")
  @Unmanaged
  private static native void addFix(Address summary, Address grade);

  @Import(name = "reply_open")
  @Unmanaged
  private static native void addOpen(
      Address attr, int size, int pid, int cpu, boolean leads, long flags);
}
