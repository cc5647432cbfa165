package org.pmucaps.input.perfcmd;

import java.util.List;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;

/**
 * What a command first asks of the kernel.
 *
 * @param optional whether the events are perf's own choice, which it leaves out if they fail
 * @param remarks what perf changes, or pmucaps leaves out, before any open
 */
record Opens(
    List<Request> requests, Session.Options options, boolean optional, List<String> remarks) {}
