/** What the page asks of pmucaps' public API, with the answers in JSON. It also runs on a JVM. */
@NullMarked
package org.pmucaps.web;

import org.jspecify.annotations.NullMarked;
