/** A machine's events, and how each opens for a caller. */
@NullMarked
package org.pmucaps.tools.listing;

import org.jspecify.annotations.NullMarked;
