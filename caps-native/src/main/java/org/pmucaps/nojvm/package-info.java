/** What C calls: the command line, and the functions behind pmucaps.h. */
@NullMarked
package org.pmucaps.nojvm;

import org.jspecify.annotations.NullMarked;
