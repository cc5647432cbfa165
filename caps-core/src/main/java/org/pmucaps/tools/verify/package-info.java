/** Puts requests to a real kernel, safely, and compares its answers with the predictions. */
@NullMarked
package org.pmucaps.tools.verify;

import org.jspecify.annotations.NullMarked;
