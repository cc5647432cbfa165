package org.pmucaps.tools.listing;

import org.pmucaps.model.Access;

/**
 * How an event opens for a caller.
 *
 * @param detail what stands in the way, or misleads once it is open; empty if nothing does
 */
public record Opening(Access access, String detail) {}
