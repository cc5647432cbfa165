package org.pmucaps.engine;

import java.util.Map;
import org.pmucaps.machine.FactValue;
import org.pmucaps.model.Field;

/**
 * What the rules know of one PMU.
 *
 * @param driver the driver's name; {@code unknown} if no rule knows it
 * @param about what the PMU is, in a few words
 * @param facts the driver's facts that are worth showing, such as the number of counters
 * @param fixed the fields that act as if they always had one value
 * @param formatNotes what to say of the formats whose meaning depends on the machine
 */
public record PmuDescription(
    String driver,
    String about,
    Map<String, FactValue> facts,
    Map<Field, FactValue> fixed,
    Map<String, String> formatNotes) {}
