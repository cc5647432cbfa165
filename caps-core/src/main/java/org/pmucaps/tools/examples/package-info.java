/** Running the examples that rule files give. */
@NullMarked
package org.pmucaps.tools.examples;

import org.jspecify.annotations.NullMarked;
