package org.pmucaps.machine;

import java.util.List;

/**
 * A vendor's metric, as far as opening it goes. On a hybrid, each kind of core has its own.
 *
 * @param groups the names that perf's {@code -M} also takes for it
 * @param events the distinct events that it needs, each in perf's syntax
 */
public record Metric(String name, List<String> groups, List<String> events) {}
