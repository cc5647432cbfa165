package org.pmucaps.web.wasm;

import java.util.HashMap;
import java.util.Map;
import org.pmucaps.web.Service;
import org.teavm.interop.Export;
import org.teavm.interop.Import;

/**
 * What {@code wasm.ts} calls. Texts cross one character at a time: TeaVM's own bridge to JavaScript
 * builds functions from strings, which the page's content policy forbids.
 */
public final class Worker {
  private static final Service SERVICE = new Service();

  private Worker() {}

  public static void main(String[] none) {}

  /** Takes so many pairs of a name and a text, and gives the answer. */
  @Export(name = "answer")
  static void answer(int count) {
    String json;
    try {
      Map<String, String> arguments = new HashMap<>();
      for (int i = 0; i < count; i++) {
        arguments.put(takeText(), takeText());
      }
      json = SERVICE.answer(arguments);
    } catch (RuntimeException | Error bug) {
      json = Service.failure(bug);
    }
    for (int at = 0; at < json.length(); at++) {
      give(json.charAt(at));
    }
  }

  private static String takeText() {
    char[] text = new char[nextText()];
    for (int at = 0; at < text.length; at++) {
      text[at] = (char) charAt(at);
    }
    return new String(text);
  }

  /** Returns its length. */
  @Import(module = "page", name = "nextText")
  private static native int nextText();

  @Import(module = "page", name = "charAt")
  private static native int charAt(int index);

  @Import(module = "page", name = "give")
  private static native void give(int character);
}
