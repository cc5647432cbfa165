package org.pmucaps.report;

/** What a piece of text means, which on a terminal decides its colour. */
public enum Style {
  PLAIN(""),
  STRONG("1"),
  FAINT("2"),
  ERROR("1;31"),
  GOOD("1;32"),
  WARNING("1;33"),
  MARGIN("1;34"),
  NOTE("1;36");

  private final String code;

  Style(String code) {
    this.code = code;
  }

  String paint(String text) {
    return this == PLAIN || text.isEmpty() ? text : "\033[" + code + "m" + text + "\033[0m";
  }
}
