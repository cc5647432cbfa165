/** Reads what a perf.data file says of itself: its recorder, events, PMUs and trace metadata. */
@NullMarked
package org.pmucaps.input.perfdata;

import org.jspecify.annotations.NullMarked;
