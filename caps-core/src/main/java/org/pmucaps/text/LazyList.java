package org.pmucaps.text;

import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An unmodifiable list that is made once, when it is first looked at. Threads may share it. */
public final class LazyList<T> extends AbstractList<T> implements RandomAccess {
  private final Supplier<List<T>> maker;
  private volatile @Nullable List<T> items;

  private LazyList(Supplier<List<T>> maker) {
    this.maker = maker;
  }

  public static <T> List<T> of(Supplier<List<T>> maker) {
    return new LazyList<>(maker);
  }

  /** Returns whether looking at a list would make it. */
  public static boolean isPending(List<?> list) {
    return list instanceof LazyList<?> lazy && lazy.items == null;
  }

  @Override
  public T get(int index) {
    return items().get(index);
  }

  @Override
  public int size() {
    return items().size();
  }

  @Override
  public Iterator<T> iterator() {
    return items().iterator();
  }

  private List<T> items() {
    List<T> made = items;
    return made != null ? made : makeOnce();
  }

  private synchronized List<T> makeOnce() {
    List<T> made = items;
    if (made == null) {
      made = List.copyOf(maker.get());
      items = made;
    }
    return made;
  }
}
