package org.pmucaps.input.perfcmd;

import java.util.List;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;

/**
 * What a command first asks of the kernel.
 *
 * @param named how many of the first requests have the user's events; the rest have perf's defaults
 * @param userOnly whether perf's default event leaves out the kernel, for lack of privilege
 * @param remarks what perf changes, or pmucaps leaves out, before any open
 */
record Opens(
    List<Request> requests,
    int named,
    Session.Options options,
    boolean userOnly,
    List<String> remarks) {}
