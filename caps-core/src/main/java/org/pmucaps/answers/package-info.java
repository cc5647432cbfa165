/** One answer for a whole session, and for a perf command whatever the unknown facts are. */
@NullMarked
package org.pmucaps.answers;

import org.jspecify.annotations.NullMarked;
