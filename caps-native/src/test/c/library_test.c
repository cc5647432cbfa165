/*
 * Uses the installed library as a guest in a process with habits of its own.
 *
 *   library_test CAPTURE_OF_ARM64_VHE_AT_PARANOID_2 CHECKS_IN_THE_SOAK
 */
#define _GNU_SOURCE

#include <errno.h>
#include <linux/perf_event.h>
#include <locale.h>
#include <malloc.h>
#include <pmucaps.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)

enum { THREADS = 8, ROUNDS = 200, MB = 1 << 20 };

static const struct perf_event_attr CYCLES = {.size = sizeof CYCLES, .exclude_kernel = 1};
static const struct perf_event_attr NOT_IDLE = {
    .size = sizeof NOT_IDLE, .exclude_kernel = 1, .exclude_idle = 1};
static const char *capture;
static pmucaps_machine *machine;

static void expect(int holds, const char *condition, int line) {
  if (!holds) {
    printf("FAILED, line %d: %s\n", line, condition);
    exit(1);
  }
}

static pmucaps_answer *check(const pmucaps_machine *on, const struct perf_event_attr *attr) {
  return pmucaps_check(on, attr, 1, sizeof *attr, 0, -1, 0);
}

/* Frees the answer. */
static int says(pmucaps_answer *answer, enum pmucaps_status status, const char *words) {
  int does = pmucaps_status_of(answer) == status && strstr(pmucaps_text(answer), words) != NULL &&
             pmucaps_json(answer)[0] == '{';
  if (!does) {
    printf("status %d: %.500s", pmucaps_status_of(answer), pmucaps_text(answer));
  }
  pmucaps_free(answer);
  return does;
}

static void explains_and_mends(const pmucaps_machine *on) {
  pmucaps_answer *answer = check(on, &NOT_IDLE);
  EXPECT(pmucaps_errno(answer) == EOPNOTSUPP);
  EXPECT(strstr(pmucaps_json(answer), "\"errno\":\"EOPNOTSUPP\"") != NULL);
  const struct pmucaps_fix *fix = pmucaps_get_fix(answer, 0);
  EXPECT(fix != NULL && fix->count == 1 && fix->opens[0].leader == -1);
  EXPECT(!fix->opens[0].attr->exclude_idle && fix->opens[0].attr->exclude_kernel);
  EXPECT(says(check(on, fix->opens[0].attr), PMUCAPS_ACCEPTED, "accepted"));
  EXPECT(pmucaps_get_fix(answer, 100) == NULL);
  EXPECT(says(answer, PMUCAPS_REFUSED, "arm.exclude-idle"));
}

static void splits_a_group_that_is_too_large(void) {
  struct perf_event_attr group[10];
  for (size_t i = 0; i < 10; i++) {
    group[i] = CYCLES;
    group[i].config = PERF_COUNT_HW_INSTRUCTIONS;
  }
  pmucaps_answer *answer = pmucaps_check(machine, group, 10, sizeof *group, 0, 1, 0);
  const struct pmucaps_fix *fix = pmucaps_get_fix(answer, 0);
  EXPECT(pmucaps_errno(answer) == EINVAL && fix != NULL && fix->count == 10);
  EXPECT(fix->opens[1].leader == 0 && fix->opens[9].leader != 0 && fix->opens[9].cpu == 1);
  pmucaps_free(answer);
}

static void hands_out_only_fixes_that_need_no_privilege(void) {
  pmucaps_answer *answer = pmucaps_check_events(machine, "cycles:k", 0, -1);
  for (size_t i = 0; pmucaps_get_fix(answer, i) != NULL; i++) {
    EXPECT(pmucaps_get_fix(answer, i)->opens[0].attr->exclude_kernel);
  }
  EXPECT(says(answer, PMUCAPS_REFUSED, "sudo sysctl"));

  answer = pmucaps_check_events(machine, "cycles:uI", 0, -1);
  EXPECT(pmucaps_get_fix(answer, 0) != NULL);
  pmucaps_free(answer);
}

static void takes_bad_input(void) {
  EXPECT(says(pmucaps_check_events(machine, "cylces", 0, -1), PMUCAPS_REFUSED, "cycles"));
  EXPECT(says(pmucaps_check_events(machine, "{cycles", 0, -1), PMUCAPS_BAD_INPUT, "error"));
  EXPECT(says(pmucaps_check_events(machine, "\xff\xfe", 0, -1), PMUCAPS_BAD_INPUT, "error"));
  EXPECT(says(pmucaps_check_events(machine, NULL, 0, -1), PMUCAPS_BAD_INPUT, "error"));
  EXPECT(says(pmucaps_check_events(machine, "cycles:u", -1, -1), PMUCAPS_REFUSED, "EINVAL"));
  EXPECT(says(pmucaps_check_events(machine, "cycles:u", -1, 0), PMUCAPS_REFUSED, "EACCES"));
  EXPECT(says(pmucaps_check(machine, NULL, 1, 0, 0, -1, 0), PMUCAPS_BAD_INPUT, "one event"));
  EXPECT(says(pmucaps_check(machine, &CYCLES, 1, 8, 0, -1, 0), PMUCAPS_BAD_INPUT, "64"));
  EXPECT(says(pmucaps_check(machine, &CYCLES, 1, (size_t)-1, 0, -1, 0), PMUCAPS_BAD_INPUT, "64"));

  char *deep = calloc(1, MB);
  EXPECT(deep != NULL);
  EXPECT(says(pmucaps_check_events(machine, memset(deep, '{', MB - 1), 0, -1), PMUCAPS_BAD_INPUT,
              "error"));
  free(deep);

  pmucaps_machine *none = pmucaps_load("/no/such/capture");
  EXPECT(says(check(none, &CYCLES), PMUCAPS_BAD_INPUT, "cannot read /no/such/capture"));
  pmucaps_unload(none);
  pmucaps_unload(NULL);
  pmucaps_free(NULL);
}

static void *work(void *unused) {
  pmucaps_machine *own = pmucaps_load(capture);
  for (int round = 0; round < ROUNDS; round++) {
    explains_and_mends(round % 2 ? own : machine);
    EXPECT(says(pmucaps_check_events(machine, "cycles:uI", 0, -1), PMUCAPS_REFUSED, "EOPNOTSUPP"));
  }
  pmucaps_unload(own);
  return unused;
}

static void in_child(void (*test)(void)) {
  EXPECT(fflush(stdout) == 0);
  pid_t child = fork();
  if (child == 0) {
    test();
    _exit(0);
  }
  int status = 1;
  EXPECT(waitpid(child, &status, 0) == child && status == 0);
}

static void answers_once(void) { explains_and_mends(machine); }

static void serves_threads_with_small_stacks_and_forks(void) {
  pthread_attr_t small;
  pthread_attr_init(&small);
  EXPECT(pthread_attr_setstacksize(&small, (size_t)sysconf(_SC_THREAD_STACK_MIN)) == 0);
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) {
    EXPECT(pthread_create(&threads[i], &small, work, NULL) == 0);
  }
  in_child(answers_once);
  for (int i = 0; i < THREADS; i++) {
    pthread_join(threads[i], NULL);
  }
}

/* Returns the pages of the address space, or of the resident set. */
static long pages(int resident) {
  char line[128];
  FILE *file = fopen("/proc/self/statm", "r");
  EXPECT(file != NULL && fgets(line, sizeof line, file) != NULL && fclose(file) == 0);
  return strtol(resident ? strchr(line, ' ') : line, NULL, 10);
}

static void leave_room_for(rlim_t bytes) {
  struct rlimit limit = {(rlim_t)(pages(0) * getpagesize()) + bytes, RLIM_INFINITY};
  EXPECT(setrlimit(RLIMIT_AS, &limit) == 0);
}

/* This needs a process in which the library has not started. */
static void outlives_a_full_heap(void) {
  enum { MOST = 2000 };
  static pmucaps_machine *held[MOST];
  leave_room_for(MB);
  EXPECT(says(check(NULL, &CYCLES), PMUCAPS_NO_MEMORY, "out of memory"));
  leave_room_for(40L * MB);
  for (int round = 0; round < 2; round++) {
    int count = 0;
    for (enum pmucaps_status status = 0; status != PMUCAPS_NO_MEMORY; count++) {
      EXPECT(count < MOST);
      held[count] = pmucaps_load(capture);
      pmucaps_answer *answer = check(held[count], &CYCLES);
      status = pmucaps_status_of(answer);
      EXPECT(status == PMUCAPS_ACCEPTED || status == PMUCAPS_NO_MEMORY);
      pmucaps_free(answer);
    }
    while (count > 1) {
      pmucaps_unload(held[--count]);
    }
    explains_and_mends(held[0]);
    pmucaps_unload(held[0]);
  }
}

static void does_not_grow(long checks) {
  long resident = 0;
  size_t allocated = 0;
  for (long i = 0; i < checks; i++) {
    if (i == checks / 5) {
      resident = pages(1);
      allocated = mallinfo2().uordblks;
    }
    /* No two are alike, so that nothing can be growing as a cache. */
    struct perf_event_attr attr = i % 2 ? NOT_IDLE : CYCLES;
    char events[64];
    attr.sample_period = (__u64)i + 1000;
    EXPECT(snprintf(events, sizeof events, "cycles/period=%ld/u", i + 1000) > 0);
    pmucaps_answer *answer =
        i % 10 ? check(machine, &attr) : pmucaps_check_events(machine, events, 0, -1);
    EXPECT(pmucaps_errno(answer) == (i % 2 ? EOPNOTSUPP : 0));
    if (i % 101 == 0) {
      EXPECT(pmucaps_text(answer)[0] && pmucaps_json(answer)[0]);
      EXPECT(i % 2 == 0 || pmucaps_get_fix(answer, 0) != NULL);
    }
    pmucaps_free(answer);
  }
  long grown = (pages(1) - resident) * getpagesize();
  printf("%ld checks: %ld KB resident, %ld KB more than after a fifth of them\n", checks,
         pages(1) * getpagesize() / 1024, grown / 1024);
  /* A leak of one pointer for each check of a million would be 6 MB. */
  EXPECT(grown < MB && mallinfo2().uordblks < allocated + 65536);
}

/* The lines of /proc/self/status with the blocked, ignored and caught signals. */
static void read_signals(char *lines, size_t size) {
  char status[8192] = "";
  FILE *file = fopen("/proc/self/status", "r");
  EXPECT(file != NULL && fread(status, 1, sizeof status - 1, file) > 0 && fclose(file) == 0);
  EXPECT(snprintf(lines, size, "%.75s", strstr(status, "SigBlk:")) > 0);
}

int main(int count, char **words) {
  EXPECT(count == 3);
  capture = words[1];
  in_child(outlives_a_full_heap);

  char before[80];
  char after[80];
  EXPECT(setenv("LC_ALL", "C.UTF-8", 1) == 0);
  read_signals(before, sizeof before);
  errno = EDOM;
  machine = pmucaps_load(capture);
  explains_and_mends(machine);
  splits_a_group_that_is_too_large();
  hands_out_only_fixes_that_need_no_privilege();
  takes_bad_input();
  pmucaps_free(check(NULL, &CYCLES));
  EXPECT(errno == EDOM);
  read_signals(after, sizeof after);
  EXPECT(strcmp(before, after) == 0 && strcmp(setlocale(LC_ALL, NULL), "C") == 0);

  serves_threads_with_small_stacks_and_forks();
  does_not_grow(strtol(words[2], NULL, 10));
  pmucaps_unload(machine);
  puts("passed");
  return 0;
}
