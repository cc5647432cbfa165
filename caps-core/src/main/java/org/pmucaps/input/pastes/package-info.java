/** Turns what people paste or record into requests: perf's and strace's output, hex, perf.data. */
@NullMarked
package org.pmucaps.input.pastes;

import org.jspecify.annotations.NullMarked;
