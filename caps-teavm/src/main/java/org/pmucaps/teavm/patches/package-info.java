/** Methods that TeaVM lacks, gets wrong or is slow at. */
@NullMarked
package org.pmucaps.teavm.patches;

import org.jspecify.annotations.NullMarked;
