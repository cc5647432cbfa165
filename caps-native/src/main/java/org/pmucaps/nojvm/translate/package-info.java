/** Runs TeaVM, which translates the Java to C. Nothing here is in the result. */
@NullMarked
package org.pmucaps.nojvm.translate;

import org.jspecify.annotations.NullMarked;
