/** Stand-ins for the JDK's classes of these names, with only the members that pmucaps uses. */
@NullMarked
package org.pmucaps.nojvm.java.util.concurrent.locks;

import org.jspecify.annotations.NullMarked;
