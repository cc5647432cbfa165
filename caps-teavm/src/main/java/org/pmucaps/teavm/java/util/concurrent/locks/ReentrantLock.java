package org.pmucaps.teavm.java.util.concurrent.locks;

/** Only one thread runs at a time. */
public final class ReentrantLock {
  public void lock() {}

  public void unlock() {}
}
