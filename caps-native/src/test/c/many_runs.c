/*
 * The executable's code with another main: many-runs FOLDER... runs a command line for each folder.
 * An emulator then translates the code once, which is five sixths of a short run.
 *
 * A folder holds `in`, and `arguments` with a NUL after each. It gets `out`, `err` and `status`.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "java.h"

enum { MOST_HEAP = 1 << 30, MOST_BYTES = 1 << 20, WRITE = O_WRONLY | O_CREAT | O_TRUNC };

static char text[MOST_BYTES];
static char *arguments[MOST_BYTES + 1];
static int status;

static void run(void *unused) { status = java_command(arguments, environ); }

static int open_in(int folder, const char *name, int flags) {
  int file = openat(folder, name, flags, 0600);
  if (file < 0) {
    abort();
  }
  return file;
}

static void redirect(int stream, int file) {
  dup2(file, stream);
  close(file);
}

static void read_arguments(int file) {
  ssize_t length = read(file, text, sizeof text - 1);
  char **next = arguments;
  for (char *word = text; word < text + length; word += strlen(word) + 1) {
    *next++ = word;
  }
  *next = NULL;
  close(file);
}

int main(int count, char **folders) {
  for (int i = 1; i < count; i++) {
    int folder = open_in(AT_FDCWD, folders[i], O_DIRECTORY);
    read_arguments(open_in(folder, "arguments", O_RDONLY));
    redirect(STDIN_FILENO, open_in(folder, "in", O_RDONLY));
    redirect(STDOUT_FILENO, open_in(folder, "out", WRITE));
    redirect(STDERR_FILENO, open_in(folder, "err", WRITE));
    if (!java_enter(run, NULL, MOST_HEAP)) {
      return EXIT_FAILURE;
    }
    int file = open_in(folder, "status", WRITE);
    dprintf(file, "%d", status);
    close(file);
    close(folder);
  }
  return EXIT_SUCCESS;
}
