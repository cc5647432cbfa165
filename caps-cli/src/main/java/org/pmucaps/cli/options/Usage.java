package org.pmucaps.cli.options;

import java.io.File;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.InputException;
import org.pmucaps.report.Printer;
import org.pmucaps.report.Style;
import org.pmucaps.report.Text;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.Numbers;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * A command's arguments and help. It builds picocli's model by calls, since reading annotations
 * would double the time that a short command takes.
 *
 * <p>Names are written as the help shows them: {@code "-e, --events"}. A parser turns one argument
 * into a value or throws an InputException. A label of FILE, FOLDER or PATH is completed as a file.
 */
public final class Usage {
  private static final List<String> FILE_LABELS = List.of("FILE", "FOLDER", "PATH");
  private static final int LABEL_WIDTH = 27;

  private final CommandSpec spec = CommandSpec.create();
  private final Map<ArgSpec, Option<?>> declared = new LinkedHashMap<>();
  private final List<String> examples = new ArrayList<>();
  private final List<String> operandSynopsis = new ArrayList<>();
  private @Nullable Option<String> afterDashes;

  public Usage(String name, String summary) {
    spec.interpolateVariables(false).name(name).usageMessage().header(literal(summary));
    spec.parser().expandAtFiles(false);
    spec.addOption(
        OptionSpec.builder("-h", "--help")
            .usageHelp(true)
            .order(Integer.MAX_VALUE)
            .description("Show this help.")
            .build());
  }

  /** Says what the command does, in a paragraph or two. */
  public Usage describe(String... paragraphs) {
    spec.usageMessage().description(literal(String.join("\n\n", paragraphs)));
    return this;
  }

  /** Adds an example to the help: what it does, and the arguments after the command's name. */
  public Usage example(String purpose, String arguments) {
    examples.add(literal("  # " + purpose));
    examples.add(literal(("  pmucaps " + spec.name() + " " + arguments).stripTrailing()));
    return this;
  }

  /** Declares an option that takes no value. */
  public Option<String> flag(String names, String about) {
    return option(builder(names).arity("0").type(boolean.class), names, text -> text, about);
  }

  /** Declares {@code --json}. */
  public Option<String> json() {
    return flag("--json", "Print JSON, one object a line.");
  }

  /** Declares an option that takes one text. */
  public Option<String> option(String names, String label, String about) {
    return option(names, label, text -> text, about);
  }

  /** Declares an option that takes one value. */
  public <T> Option<T> option(
      String names, String label, Function<String, T> parser, String about) {
    return option(
        builder(names).arity("1").paramLabel(label).type(typeOf(label)), names, parser, about);
  }

  /** Declares an option whose text may be left out, and is then empty. */
  public Option<String> optionalValue(String names, String label, String about) {
    return option(
        builder(names).arity("0..1").paramLabel(label).type(String.class),
        names,
        text -> text,
        about);
  }

  /** Declares an option that may be given many times. */
  public <T> Option<T> repeated(
      String names, String label, Function<String, T> parser, String about) {
    OptionSpec.Builder builder = builder(names).arity("1").paramLabel(label);
    return option(builder.type(List.class).auxiliaryTypes(typeOf(label)), names, parser, about);
  }

  /** Declares the next operand, which must be given. */
  public Option<String> operand(String label, String about) {
    return operand(label, "1", label, about);
  }

  /** Declares the next operand, which may be left out. */
  public Option<String> optionalOperand(String label, String about) {
    return operand(label, "0..1", "[" + label + "]", about);
  }

  /** Declares the remaining operands, of which there may be none. */
  public Option<String> operands(String label, String about) {
    return operand(label, "0..*", "[" + label + "...]", about);
  }

  /** Declares that the words after {@code --} are another program's command line. */
  public Option<String> afterDashes(String synopsis) {
    afterDashes = new Option<>("-- " + synopsis, text -> text);
    return afterDashes;
  }

  /** Returns a parser for a whole number in a range, in decimal or 0x hex. */
  public static Function<String, Long> number(long least, long most) {
    return text -> Numbers.parse(text, least, most);
  }

  /** Returns a parser for one of an enum's constants, written in lower case with hyphens. */
  public static <E extends Enum<E>> Function<String, E> oneOf(Class<E> type) {
    return text -> {
      List<String> words = new ArrayList<>();
      for (E constant : type.getEnumConstants()) {
        String word = constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
        if (word.equalsIgnoreCase(text)) {
          return constant;
        }
        words.add(word);
      }
      throw new InputException(
          "expected one of " + String.join(", ", words) + ", not '" + text + "'");
    };
  }

  /** Refuses a command line that gives more than one of these. */
  public static void atMostOne(Option<?>... options) {
    Option<?> first = null;
    for (Option<?> option : options) {
      if (option.given() && first != null) {
        throw new UsageException(first.name() + " and " + option.name() + " do not go together");
      }
      first = option.given() ? option : first;
    }
  }

  /**
   * Gives each declared option its values.
   *
   * @return false if the user asks for help instead
   */
  public boolean parse(List<String> arguments) {
    List<String> own = arguments;
    int dashes = arguments.indexOf("--");
    if (afterDashes != null && dashes >= 0) {
      own = arguments.subList(0, dashes);
      arguments.subList(dashes + 1, arguments.size()).forEach(afterDashes::accept);
    }
    try {
      if (new CommandLine(spec).parseArgs(own.toArray(new String[0])).isUsageHelpRequested()) {
        return false;
      }
    } catch (CommandLine.ParameterException e) {
      throw new UsageException(complaint(e));
    }
    for (Map.Entry<ArgSpec, Option<?>> entry : declared.entrySet()) {
      for (String text : entry.getKey().originalStringValues()) {
        entry.getValue().accept(text);
      }
    }
    return true;
  }

  /** Prints the help. picocli's own needs a JVM, to wrap its lines. */
  public void printHelp(Printer out) {
    out.line(spec.usageMessage().header()[0].formatted());
    out.line();
    out.line("Usage: " + synopsis());
    for (String paragraph : spec.usageMessage().description()[0].formatted().split("\n\n", -1)) {
      out.line();
      out.paragraph(Text.EMPTY, paragraph);
    }
    printAll("Arguments:", spec.positionalParameters(), out);
    printAll(
        "Options:",
        spec.options().stream().sorted(Comparator.comparingInt(OptionSpec::order)).toList(),
        out);
    out.line();
    out.line("Examples:");
    examples.forEach(line -> out.line(line.formatted()));
  }

  private static void printAll(String heading, List<? extends ArgSpec> arguments, Printer out) {
    if (!arguments.isEmpty()) {
      out.line();
      out.line(heading);
    }
    for (ArgSpec argument : arguments) {
      String label = argument.paramLabel();
      if (argument instanceof OptionSpec option) {
        String value =
            option.arity().max() == 0
                ? ""
                : option.arity().min() == 0 ? " [" + label + "]" : " " + label;
        label =
            (option.names().length == 1 ? "    " : "") + String.join(", ", option.names()) + value;
      }
      out.paragraph(
          Text.of("  ")
              .add(Style.STRONG, label)
              .add(" ".repeat(Math.max(2, LABEL_WIDTH - label.length()))),
          argument.description()[0]);
    }
  }

  private String synopsis() {
    List<String> synopsis = new ArrayList<>(List.of("pmucaps", spec.name(), "[OPTIONS]"));
    synopsis.addAll(operandSynopsis);
    if (afterDashes != null) {
      synopsis.add("[" + afterDashes.name() + "]");
    }
    return String.join(" ", synopsis);
  }

  /** Returns picocli's model with the help filled in, for man pages and completion. */
  public CommandSpec documented() {
    spec.parser().separator(" ");
    spec.usageMessage()
        .width(100)
        .longOptionsMaxWidth(28)
        .sortOptions(false)
        .synopsisHeading("%nUsage: ")
        .customSynopsis(synopsis())
        .descriptionHeading("%n")
        .parameterListHeading("%nArguments:%n")
        .optionListHeading("%nOptions:%n")
        .footerHeading("%nExamples:%n")
        .footer(examples.toArray(new String[0]));
    return spec;
  }

  /** Values are read from their text, so the type serves shell completion alone. */
  private static Class<?> typeOf(String label) {
    return FILE_LABELS.contains(label) ? File.class : String.class;
  }

  private String complaint(CommandLine.ParameterException e) {
    if (e instanceof CommandLine.UnmatchedArgumentException stray
        && !stray.getUnmatched().isEmpty()) {
      String word = stray.getUnmatched().get(0);
      return stray.isUnknownOption()
          ? "there is no option "
              + word
              + NearNames.hint(word.split("=", 2)[0], spec.optionsMap().keySet())
          : "'" + word + "' is one argument too many";
    }
    String message = String.valueOf(e.getMessage());
    return Character.toLowerCase(message.charAt(0)) + message.substring(1);
  }

  private OptionSpec.Builder builder(String names) {
    return OptionSpec.builder(names.replace(" ", "").split(",", -1)).order(declared.size());
  }

  private <T> Option<T> option(
      OptionSpec.Builder builder, String names, Function<String, T> parser, String about) {
    Option<T> option = new Option<>(names.substring(names.lastIndexOf(' ') + 1), parser);
    OptionSpec built = builder.description(literal(about)).build();
    spec.addOption(built);
    declared.put(built, option);
    return option;
  }

  private Option<String> operand(String label, String arity, String synopsis, String about) {
    boolean many = arity.endsWith("*");
    PositionalParamSpec built =
        PositionalParamSpec.builder()
            .index(operandSynopsis.size() + (many ? "..*" : ""))
            .arity(arity)
            .required(arity.equals("1"))
            .paramLabel(label)
            .type(many ? List.class : typeOf(label))
            .auxiliaryTypes(typeOf(label))
            .description(literal(about))
            .build();
    spec.addPositional(built);
    operandSynopsis.add(synopsis);
    Option<String> operand = new Option<>(label, text -> text);
    declared.put(built, operand);
    return operand;
  }

  /** picocli reads help texts as format strings. */
  private static String literal(String text) {
    return text.replace("%", "%%").replace("\n", "%n");
  }
}
