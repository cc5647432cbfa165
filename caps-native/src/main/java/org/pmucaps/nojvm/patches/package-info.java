/** Methods that TeaVM lacks, gets wrong or is slow at, and those of ours that need a JVM. */
@NullMarked
package org.pmucaps.nojvm.patches;

import org.jspecify.annotations.NullMarked;
