/** The translation to WebAssembly, and its way to the page's worker. */
@NullMarked
package org.pmucaps.web.wasm;

import org.jspecify.annotations.NullMarked;
