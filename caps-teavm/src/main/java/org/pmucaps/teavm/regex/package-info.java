/** Regular expressions by backtracking, for the stand-ins of Pattern and Matcher. */
@NullMarked
package org.pmucaps.teavm.regex;

import org.jspecify.annotations.NullMarked;
