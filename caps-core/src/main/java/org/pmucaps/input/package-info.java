/** What users give: a sub-package for each form, and here what they all come to. */
@NullMarked
package org.pmucaps.input;

import org.jspecify.annotations.NullMarked;
