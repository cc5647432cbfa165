package org.pmucaps.tools.verify;

import org.pmucaps.model.Verdict;

/** A prediction, the kernel's last answer to the same request, and how the two compare. */
public record Trial(Verdict predicted, Reply reply, Outcome outcome) {
  /** How they compare. */
  public enum Outcome {
    AGREES,
    /** The kernel contradicted the prediction, and did so again when asked again. */
    MISMATCH,
    /** The prediction was unknown, so any answer fits it. */
    UNKNOWN,
    /** The kernel's answer kept changing, or it ran short of descriptors or memory. */
    TRANSIENT
  }
}
