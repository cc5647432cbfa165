/** The operating system, through host.c. */
@NullMarked
package org.pmucaps.nojvm.host;

import org.jspecify.annotations.NullMarked;
