/** The names that rules read, and the check that a rule file uses them rightly. */
@NullMarked
package org.pmucaps.engine.terms;

import org.jspecify.annotations.NullMarked;
