/*
 * pmucaps: what perf_event_open will answer, why, and which request works.
 *
 *     pmucaps_answer *answer = pmucaps_check(NULL, &attr, 1, sizeof attr, pid, cpu, flags);
 *     fputs(pmucaps_text(answer), stderr);
 *     pmucaps_free(answer);
 *
 * Any thread may call any function, but no signal handler; calls take turns. None of them aborts,
 * exits or prints, or changes errno, the signals or the locale. Where there is no memory even for a
 * machine or an answer, you get one that says so: nothing here returns NULL for a failure.
 *
 * SPDX-License-Identifier: Apache-2.0
 */
#ifndef PMUCAPS_H
#define PMUCAPS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct perf_event_attr;
typedef struct pmucaps_machine pmucaps_machine;
typedef struct pmucaps_answer pmucaps_answer;

enum pmucaps_status {
  PMUCAPS_ACCEPTED = 0,
  PMUCAPS_REFUSED = 1,   /* This is certain. */
  PMUCAPS_BAD_INPUT = 2, /* The machine or the events cannot be read; the text says why. */
  PMUCAPS_UNKNOWN = 3,   /* The machine's files do not decide; the text says what would. */
  PMUCAPS_NO_MEMORY = 4, /* The heap or the stack is full. Later calls may work. */
  PMUCAPS_BUG = 5        /* Please report it, with the text. */
};

/* One call of perf_event_open. */
struct pmucaps_open {
  const struct perf_event_attr *attr;
  int pid;
  int cpu;
  int leader; /* The index of the earlier open whose descriptor is group_fd, or -1. */
  unsigned long flags;
};

/* Opens that work in place of those asked about, for the same caller and with no setting changed. */
struct pmucaps_fix {
  const char *summary; /* What changes and what is lost, in one line. */
  const char *grade;   /* "same", "less" or "other": how close it stays to what was asked. */
  const struct pmucaps_open *opens;
  size_t count;
};

/*
 * Reads a capture or a copy of /sys, or with NULL this machine and this process's privileges.
 * If that fails, every check on it gives the failure.
 */
pmucaps_machine *pmucaps_load(const char *path);

/* Answers that came from it stay good. Takes NULL. */
void pmucaps_unload(pmucaps_machine *machine);

/*
 * Checks one group: an array of `count` attrs of `size` bytes each, the leader first, with the
 * syscall's other arguments. A NULL machine is this one, read afresh.
 */
pmucaps_answer *pmucaps_check(const pmucaps_machine *machine, const struct perf_event_attr *attrs,
                              size_t count, size_t size, int pid, int cpu, unsigned long flags);

/* Checks events in perf's syntax, such as "cycles:u,{instructions,branches}". */
pmucaps_answer *pmucaps_check_events(const pmucaps_machine *machine, const char *events, int pid,
                                     int cpu);

enum pmucaps_status pmucaps_status_of(const pmucaps_answer *answer);

/* Returns a refusal's errno, or 0 if there is no refusal or its errno is not certain. */
int pmucaps_errno(const pmucaps_answer *answer);

/* These three work when first asked, and what they return lasts until the answer is freed. */

/* Returns the verdict, its reasons and its fixes as `pmucaps check` prints them, in UTF-8. */
const char *pmucaps_text(pmucaps_answer *answer);

/* Returns the same as one line of JSON. */
const char *pmucaps_json(pmucaps_answer *answer);

/* Returns a fix, the best at 0, or NULL after the last. */
const struct pmucaps_fix *pmucaps_get_fix(pmucaps_answer *answer, size_t index);

/* Takes NULL. */
void pmucaps_free(pmucaps_answer *answer);

#ifdef __cplusplus
}
#endif

#endif
