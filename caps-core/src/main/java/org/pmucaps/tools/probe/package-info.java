/** Settling a machine's unknown facts by trial opens, for {@code capture --probe}. */
@NullMarked
package org.pmucaps.tools.probe;

import org.jspecify.annotations.NullMarked;
