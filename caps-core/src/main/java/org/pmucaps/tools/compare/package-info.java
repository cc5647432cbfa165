/** Compares machines by what they do: two with each other, or a whole fleet. */
@NullMarked
package org.pmucaps.tools.compare;

import org.jspecify.annotations.NullMarked;
