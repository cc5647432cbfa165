package org.pmucaps.tools.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.pmucaps.engine.Checker;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.InputException;
import org.pmucaps.tools.compare.Classifier.Conduct;

/**
 * Sorts captures into classes that behave alike, and keeps only the name of each. Any number of
 * threads may add captures, in any order, with the same result.
 */
public final class Fleet {
  private final Classifier classifier;
  private final Map<List<Object>, Members> classes = new HashMap<>();
  private final SortedMap<String, String> unreadable = new TreeMap<>();
  private final SortedSet<String> warned = new TreeSet<>();

  /**
   * Starts with no capture.
   *
   * @param binder binds the rules to a machine
   * @param asker encodes the requests for a machine, and checks them
   */
  public Fleet(Function<MachineSnapshot, Checker> binder, Function<Checker, MachineAnswers> asker) {
    this.classifier = new Classifier(binder, asker);
  }

  /** Adds a capture's bytes, which are parsed only if no capture like it has been. */
  public void add(String name, byte[] capture) {
    join(name, classifier.of(capture, name));
  }

  public void add(String name, MachineSnapshot machine) {
    join(name, classifier.of(machine));
  }

  private synchronized void join(String name, Conduct conduct) {
    classes
        .computeIfAbsent(conduct.identity(), identity -> new Members(name, conduct))
        .add(name, conduct);
    if (conduct.warned()) {
      warned.add(name);
    }
  }

  /** Lists a capture as unreadable. */
  public synchronized void refuse(String name, InputException cause) {
    unreadable.put(name, String.valueOf(cause.getMessage()));
  }

  /** Returns the classes, the largest first. */
  public synchronized List<MachineClass> classes() {
    List<Members> sorted = new ArrayList<>(classes.values());
    sorted.sort(
        Comparator.<Members>comparingInt(members -> -members.names.size())
            .thenComparing(members -> members.firstName));
    List<MachineClass> numbered = new ArrayList<>();
    sorted.forEach(members -> numbered.add(members.numbered(numbered.size() + 1)));
    return numbered;
  }

  /** Returns why each capture that is in no class could not be used, by its name. */
  public synchronized SortedMap<String, String> unreadable() {
    return new TreeMap<>(unreadable);
  }

  /** Returns the captures that were used without some malformed or unreadable files. */
  public synchronized List<String> warned() {
    return List.copyOf(warned);
  }

  private static final class Members {
    private final List<String> names = new ArrayList<>();
    private final Set<String> kernels = new TreeSet<>();
    private final Set<String> cpus = new TreeSet<>();
    private String firstName;
    private Conduct first;

    Members(String name, Conduct conduct) {
      firstName = name;
      first = conduct;
    }

    void add(String name, Conduct conduct) {
      names.add(name);
      kernels.add(conduct.label().kernel());
      cpus.add(conduct.label().cpu());
      if (name.compareTo(firstName) < 0) {
        firstName = name;
        first = conduct;
      }
    }

    MachineClass numbered(int number) {
      return new MachineClass(
          number,
          names.stream().sorted().toList(),
          first.label().arch(),
          List.copyOf(kernels),
          List.copyOf(cpus),
          first.answers().cells());
    }
  }
}
