/** The rule language: parsing, folding and evaluating expressions. It knows no syscall. */
@NullMarked
package org.pmucaps.engine.expr;

import org.jspecify.annotations.NullMarked;
