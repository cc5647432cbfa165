/** Stand-ins for the JDK's classes of these names, with only the members that pmucaps uses. */
@NullMarked
package org.pmucaps.teavm.java.util.zip;

import org.jspecify.annotations.NullMarked;
