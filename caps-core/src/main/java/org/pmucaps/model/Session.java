package org.pmucaps.model;

import java.util.List;
import java.util.Objects;

/**
 * Requests that are open at the same time, and how the tool goes on to use them.
 *
 * @param requests the groups, in the order in which they are opened
 * @param options what happens around the opens
 */
public record Session(List<Request> requests, Options options) {
  /** Copies the requests. */
  public Session {
    Objects.requireNonNull(options, "options");
    requests = List.copyOf(requests);
  }

  /** Returns a session with no options. */
  public static Session of(Request... requests) {
    return new Session(List.of(requests), Options.NONE);
  }

  /** Returns a copy with a field set in every attr. */
  public Session with(Field field, long value) {
    return new Session(
        requests.stream().map(request -> request.with(field, value)).toList(), options);
  }

  /**
   * Returns a copy in which every request is opened once, with this {@code pid} and {@code cpu}.
   */
  public Session on(int pid, int cpu) {
    return new Session(requests.stream().map(request -> request.on(pid, cpu)).toList(), options);
  }

  @Override
  public final String toString() {
    return requests + (options.isPlain() ? "" : " with " + options);
  }

  /**
   * What a tool does around its opens.
   *
   * @param mmapPages the data pages of each ring buffer, or 0 if none is mapped
   * @param auxPages the pages of each AUX area, or 0 if none is mapped
   * @param bpfCounters whether every event is counted through BPF, as by {@code perf stat
   *     --bpf-counters}
   */
  public record Options(long mmapPages, long auxPages, boolean bpfCounters) {
    /** Plain opens, with nothing mapped. */
    public static final Options NONE = new Options(0, 0, false);

    /** Returns whether nothing happens around the opens. */
    public boolean isPlain() {
      return mmapPages == 0 && auxPages == 0 && !bpfCounters;
    }
  }
}
