/** Runs TeaVM, for either host. Nothing here is in the result. */
@NullMarked
package org.pmucaps.teavm.translate;

import org.jspecify.annotations.NullMarked;
