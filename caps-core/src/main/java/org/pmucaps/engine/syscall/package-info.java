/** One run through {@code perf_event_open}: its stages, the search for a PMU, and drivers. */
@NullMarked
package org.pmucaps.engine.syscall;

import org.jspecify.annotations.NullMarked;
