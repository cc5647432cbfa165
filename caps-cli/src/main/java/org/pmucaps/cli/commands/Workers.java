package org.pmucaps.cli.commands;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Supplier;

/** A thread for each core. */
final class Workers {
  private Workers() {}

  static int count() {
    return Runtime.getRuntime().availableProcessors();
  }

  /** Starts some work, and returns what waits for its result, or throws what it threw. */
  static <T> Supplier<T> start(Supplier<T> work) {
    CompletableFuture<T> result = CompletableFuture.supplyAsync(work, Pool.THREADS);
    return () -> {
      try {
        return result.join();
      } catch (CompletionException e) {
        if (e.getCause() instanceof Error error) {
          throw error;
        }
        throw e.getCause() instanceof RuntimeException cause ? cause : e;
      }
    };
  }

  /** The common pool would leave one core idle. */
  private static final class Pool {
    static final Executor THREADS = new ForkJoinPool();
  }
}
