package org.pmucaps.engine.expr;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.model.InputException;
import org.pmucaps.rules.ValueType;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/**
 * A message in which <code>{expression}</code> stands for its value, and <code>{expression:x}
 * </code> for that in hex.
 */
public final class Template {
  private final List<String> texts = new ArrayList<>();
  private final List<Slot> slots = new ArrayList<>();

  public Template(String where, String key, String source, Compiler compiler) {
    StringBuilder text = new StringBuilder();
    int at = 0;
    while (at < source.length()) {
      char c = source.charAt(at++);
      if (c != '{' && c != '}') {
        text.append(c);
      } else if (at < source.length() && source.charAt(at) == c) {
        text.append(source.charAt(at++));
      } else {
        int close = source.indexOf('}', at);
        if (c == '}' || close < 0) {
          throw new InputException(
              where
                  + ": "
                  + key
                  + ", column "
                  + at
                  + ": this brace has no partner; write it twice to print it");
        }
        boolean hex = source.startsWith(":x", close - 2);
        slots.add(
            new Slot(
                compiler.compile(where, key, source.substring(at, hex ? close - 2 : close), null),
                hex));
        texts.add(text.toString());
        text.setLength(0);
        at = close + 1;
      }
    }
    texts.add(text.toString());
  }

  public String render(Scope scope) {
    return render(scope, false);
  }

  /** Renders a shell command, in which each value is one word: a PMU's name may hold anything. */
  public String renderCommand(Scope scope) {
    return render(scope, true);
  }

  private String render(Scope scope, boolean forShell) {
    if (slots.isEmpty()) {
      return texts.get(0);
    }
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < slots.size(); i++) {
      String value = slots.get(i).render(scope);
      out.append(texts.get(i)).append(forShell ? SafeText.shellWord(value) : value);
    }
    return out.append(texts.get(slots.size())).toString();
  }

  private record Slot(BoundExpression value, boolean hex) {
    String render(Scope scope) {
      int doubts = scope.doubts().mark();
      String text =
          value.type == ValueType.TEXT ? value.node.text(scope) : format(value.node.value(scope));
      return scope.doubts().dropSince(doubts) ? "<unknown>" : text;
    }

    private String format(long number) {
      if (value.type == ValueType.BOOLEAN) {
        return Long.toString(number);
      }
      return hex
          ? Numbers.hex(number)
          : value.unsigned ? Long.toUnsignedString(number) : Long.toString(number);
    }
  }
}
