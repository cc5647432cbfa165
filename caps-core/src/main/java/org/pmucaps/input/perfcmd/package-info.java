/** What a {@code perf stat} or {@code perf record} command line would open. Nothing is run. */
@NullMarked
package org.pmucaps.input.perfcmd;

import org.jspecify.annotations.NullMarked;
