/** Text and JSON for every answer, written to an {@code Appendable}. */
@NullMarked
package org.pmucaps.report;

import org.jspecify.annotations.NullMarked;
