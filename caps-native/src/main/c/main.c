/* The executable. */
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "java.h"

enum { MOST_HEAP = 1 << 30, BAD_INPUT = 2 };

extern char data_start[], edata[];
static int status;

static void run(void *arguments) { status = java_command(arguments, environ); }

int main(int count, char **words) {
  /* Java sees the failed write, and says what it means. */
  (void)signal(SIGPIPE, SIG_IGN);
  (void)signal(SIGXFSZ, SIG_IGN);
  /* Java starts by writing to every page of its data. An older kernel refuses, and faults on each. */
  char *first_page = data_start - (uintptr_t)data_start % (uintptr_t)getpagesize();
  madvise(first_page, (size_t)(edata - first_page), MADV_POPULATE_WRITE);
  if (!java_enter(run, words + (count > 0), MOST_HEAP)) {
    (void)fputs("pmucaps: error: there is not enough memory to start\n", stderr);
    return BAD_INPUT;
  }
  return status;
}
