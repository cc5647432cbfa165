/** The patches that only C needs, and the few methods of ours that need a JVM. */
@NullMarked
package org.pmucaps.nojvm.patches;

import org.jspecify.annotations.NullMarked;
