package org.pmucaps.teavm.patches;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IFactory;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.TypeConversionException;

/** The parts of picocli that pmucaps never uses, and that need a JVM. */
public final class PicocliPatches {
  private static final String INTERPRETER = "picocli.CommandLine$Interpreter";
  private static final String FACTORY = "picocli.CommandLine$DefaultFactory";

  private PicocliPatches() {}

  /** Our model is built by calls, and has no annotations to read. */
  @Patch(value = "picocli.CommandLine$Model$CommandReflection", isStatic = true)
  public static CommandSpec extractCommandSpec(
      Object command, IFactory factory, boolean mandatory) {
    return (CommandSpec) command;
  }

  @Patch("picocli.CommandLine$Model$CommandUserObject")
  public static @Nullable Object getInstance(Object holder) {
    return null;
  }

  @Patch(value = FACTORY, isStatic = true)
  public static @Nullable Class<?> loadClosureClass() {
    return null;
  }

  /** All that it has to make is the list of an option that may be repeated. */
  @Patch(FACTORY)
  public static Object create(Object factory, Class<?> type) {
    return type.cast(new ArrayList<>());
  }

  @Patch(INTERPRETER)
  public static void registerBuiltInConverters(Object interpreter) {}

  /** Our options parse their own text, so only a flag's value is converted. */
  @Patch(INTERPRETER)
  public static ITypeConverter<?> getTypeConverter(
      Object interpreter, Class<?>[] types, ArgSpec argument, int index) {
    return text -> {
      if (types[index] != boolean.class) {
        return text;
      } else if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
        throw new TypeConversionException("'" + text + "' is not a boolean");
      }
      return Boolean.parseBoolean(text);
    };
  }

  @Patch(INTERPRETER)
  public static void addOrExpand(
      Object interpreter, String word, List<String> words, Set<String> visited) {
    words.add(word);
  }

  @Patch(INTERPRETER)
  @SuppressWarnings("DoNotCallSuggester")
  public static char[] readUserInput(Object interpreter, ArgSpec argument) {
    throw new UnsupportedOperationException();
  }

  @Patch("picocli.CommandLine$Tracer")
  public static void debug(Object tracer, String format, Object... values) {}

  @Patch("picocli.CommandLine$Tracer")
  public static void info(Object tracer, String format, Object... values) {}

  @Patch("picocli.CommandLine$Tracer")
  public static void warn(Object tracer, String format, Object... values) {}
}
