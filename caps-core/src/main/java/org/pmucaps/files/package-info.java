/**
 * Every use of the file system: trees and the live machine, rule files, vendors' lists, and output.
 */
@NullMarked
package org.pmucaps.files;

import org.jspecify.annotations.NullMarked;
