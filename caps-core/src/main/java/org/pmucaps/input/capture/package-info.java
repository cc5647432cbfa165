/** Reads a machine from the live system, a tree or a capture. No other step touches its files. */
@NullMarked
package org.pmucaps.input.capture;

import org.jspecify.annotations.NullMarked;
