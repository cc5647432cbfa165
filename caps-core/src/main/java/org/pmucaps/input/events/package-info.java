/** perf's event syntax in both directions: strings to attrs, and attrs to strings. */
@NullMarked
package org.pmucaps.input.events;

import org.jspecify.annotations.NullMarked;
