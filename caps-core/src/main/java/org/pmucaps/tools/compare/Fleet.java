package org.pmucaps.tools.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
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
import org.pmucaps.input.capture.MachineReader;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.InputException;
import org.pmucaps.text.TextInput;
import org.pmucaps.tools.compare.Classifier.Conduct;

/**
 * Sorts captures into classes that behave alike, and keeps only the name of each. Any number of
 * threads may add captures, in any order, with the same result.
 */
public final class Fleet {
  /** A larger capture is parsed as it is read, so that many threads fit in a small heap. */
  private static final int LARGEST_HELD = 2 << 20;

  private final Path folder;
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
  public Fleet(
      Path folder,
      Function<MachineSnapshot, Checker> binder,
      Function<Checker, MachineAnswers> asker) {
    this.folder = folder;
    this.classifier = new Classifier(binder, asker);
  }

  /** Adds a capture or a tree in the folder. One that cannot be used is listed as unreadable. */
  public void add(Path capture) {
    String name = folder.relativize(capture).toString();
    try {
      join(name, conduct(capture, name));
    } catch (IOException e) {
      refuse(name, TextInput.failure(name, e));
    } catch (InputException e) {
      refuse(name, e);
    }
  }

  private Conduct conduct(Path capture, String name) throws IOException {
    BasicFileAttributes file = Files.readAttributes(capture, BasicFileAttributes.class);
    if (file.isOther()) {
      throw new InputException(name + " is a pipe or a device: expected a capture");
    }
    return file.isDirectory() || file.size() > LARGEST_HELD
        ? classifier.of(MachineReader.read(capture))
        : classifier.of(Files.readAllBytes(capture), name);
  }

  private synchronized void join(String name, Conduct conduct) {
    classes
        .computeIfAbsent(conduct.identity(), identity -> new Members(name, conduct))
        .add(name, conduct);
    if (conduct.warned()) {
      warned.add(name);
    }
  }

  private synchronized void refuse(String name, InputException cause) {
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
