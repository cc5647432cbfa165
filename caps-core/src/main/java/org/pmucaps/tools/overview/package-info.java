/** A machine at a glance: its kinds of PMU, and what its caller may measure. */
@NullMarked
package org.pmucaps.tools.overview;

import org.jspecify.annotations.NullMarked;
