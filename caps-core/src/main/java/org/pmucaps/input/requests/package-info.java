/** Requests read from JSON, and attrs, requests and answers written as JSON. */
@NullMarked
package org.pmucaps.input.requests;

import org.jspecify.annotations.NullMarked;
