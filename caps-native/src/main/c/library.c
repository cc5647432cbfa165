/* The functions of pmucaps.h. They own the memory that callers see, and leave the rest to Java. */
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC visibility push(default)
#include "pmucaps.h"
#pragma GCC visibility pop
#include "java.h"
#include "reply.h"

enum {
  MOST_HEAP = 256 << 20,
  /* A caller may copy a fix's attr with its own header's size, which can exceed the attr's. */
  LEAST_ATTR_BYTES = 512
};

struct pmucaps_answer {
  int64_t number; /* Java's name for it, or 0 if Java holds nothing. */
  enum pmucaps_status status;
  int error;
  char *texts[2]; /* For people, and in JSON. */
  bool has_fixes;
  struct pmucaps_fix *fixes;
  size_t fix_count;
};

/* It is accepted if it has loaded. */
struct pmucaps_machine {
  pmucaps_answer load;
};

struct call {
  enum { LOAD, CHECK, CHECK_EVENTS, TEXT, JSON, FIXES, RELEASE } job;
  int64_t number, machine;
  const void *input;
  size_t count, size;
  int pid, cpu;
  unsigned long flags;
};

static const char *const FULL_TEXTS[] = {
    "pmucaps: error: out of memory, or the input nests too deeply\n",
    "{\"error\":\"out of memory, or the input nests too deeply\"}\n"};

/* Never written to, so that it can be handed out when malloc fails. */
static pmucaps_machine full = {.load = {.status = PMUCAPS_NO_MEMORY}};

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
/* These belong to whoever has the turn. */
static int64_t last_number;
static pmucaps_answer reply;
static bool reply_is_cut;
static int reply_leader;

static void lock(void) { pthread_mutex_lock(&turn); }

static void unlock(void) { pthread_mutex_unlock(&turn); }

/* A child of fork must not inherit a call that is half done. */
__attribute__((constructor)) static void survive_forks(void) {
  pthread_atfork(lock, unlock, unlock);
}

struct caller {
  int error, cancel_state;
};

static struct caller take_turn(void) {
  struct caller caller = {.error = errno};
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &caller.cancel_state);
  lock();
  return caller;
}

static void end_turn(struct caller caller) {
  unlock();
  pthread_setcancelstate(caller.cancel_state, NULL);
  errno = caller.error;
}

static void *noted(void *allocated) {
  reply_is_cut |= allocated == NULL;
  return allocated;
}

void reply_status(int32_t status, int32_t error) {
  reply.status = (enum pmucaps_status)status;
  reply.error = error;
}

void reply_text(void *text, int32_t json) {
  free(reply.texts[json]);
  reply.texts[json] = noted(strdup(text));
}

void reply_fix(void *summary, void *grade) {
  struct pmucaps_fix *fixes = noted(realloc(reply.fixes, (reply.fix_count + 1) * sizeof *fixes));
  if (fixes != NULL) {
    reply.fixes = fixes;
    fixes[reply.fix_count++] =
        (struct pmucaps_fix){.summary = noted(strdup(summary)), .grade = noted(strdup(grade))};
  }
}

void reply_open(void *attr, int32_t size, int32_t pid, int32_t cpu, int32_t leads, int64_t flags) {
  if (reply_is_cut) {
    return;
  }
  struct pmucaps_fix *fix = &reply.fixes[reply.fix_count - 1];
  struct pmucaps_open *opens = noted(realloc((void *)fix->opens, (fix->count + 1) * sizeof *opens));
  fix->opens = opens != NULL ? opens : fix->opens;
  void *copy = opens != NULL ? noted(calloc(1, (size_t)size + LEAST_ATTR_BYTES)) : NULL;
  if (copy != NULL) {
    reply_leader = leads ? (int)fix->count : reply_leader;
    opens[fix->count++] = (struct pmucaps_open){memcpy(copy, attr, (size_t)size), pid, cpu,
                                                leads ? -1 : reply_leader, (unsigned long)flags};
  }
}

static void clear(pmucaps_answer *answer) {
  for (size_t i = 0; i < answer->fix_count; i++) {
    const struct pmucaps_fix *fix = &answer->fixes[i];
    for (size_t open = 0; open < fix->count; open++) {
      free((void *)fix->opens[open].attr);
    }
    free((void *)fix->opens);
    free((void *)fix->summary);
    free((void *)fix->grade);
  }
  free(answer->fixes);
  free(answer->texts[0]);
  free(answer->texts[1]);
}

static int32_t at_most_int(size_t number) { return number > INT32_MAX ? INT32_MAX : (int32_t)number; }

static void serve(void *argument) {
  const struct call *call = argument;
  void *input = (void *)call->input;
  switch (call->job) {
  case LOAD:
    java_load(call->number, input);
    break;
  case CHECK:
    java_check(call->number, call->machine, input, at_most_int(call->count),
               at_most_int(call->size), call->pid, call->cpu, (int64_t)call->flags);
    break;
  case CHECK_EVENTS:
    java_check_events(call->number, call->machine, input, call->pid, call->cpu);
    break;
  case TEXT:
  case JSON:
    java_explain(call->number, call->job == JSON);
    break;
  case FIXES:
    java_find_fixes(call->number);
    break;
  case RELEASE:
    java_release(call->number);
    break;
  }
}

/* Returns what Java replies, which the caller then owns. */
static pmucaps_answer ask(struct call call) {
  reply = (pmucaps_answer){.status = PMUCAPS_ACCEPTED};
  reply_is_cut = false;
  if (!java_enter(serve, &call, MOST_HEAP) || reply_is_cut || reply.status == PMUCAPS_NO_MEMORY) {
    clear(&reply);
    return full.load;
  }
  return reply;
}

static bool is_failure(enum pmucaps_status status) {
  return status != PMUCAPS_ACCEPTED && status != PMUCAPS_REFUSED && status != PMUCAPS_UNKNOWN;
}

static char *copied(const char *text) { return text != NULL ? strdup(text) : NULL; }

static pmucaps_answer *make(const pmucaps_machine *machine, struct call call) {
  struct caller caller = take_turn();
  pmucaps_answer *made = malloc(sizeof *made);
  if (made != NULL && machine != NULL && is_failure(machine->load.status)) {
    *made = (pmucaps_answer){
        .status = machine->load.status,
        .texts = {copied(machine->load.texts[0]), copied(machine->load.texts[1])}};
  } else if (made != NULL) {
    call.number = ++last_number;
    call.machine = machine != NULL ? machine->load.number : 0;
    *made = ask(call);
    made->number = is_failure(made->status) ? 0 : call.number;
  }
  end_turn(caller);
  return made != NULL ? made : &full.load;
}

pmucaps_machine *pmucaps_load(const char *path) {
  return (pmucaps_machine *)make(NULL, (struct call){.job = LOAD, .input = path});
}

void pmucaps_unload(pmucaps_machine *machine) { pmucaps_free((pmucaps_answer *)machine); }

pmucaps_answer *pmucaps_check(const pmucaps_machine *machine, const struct perf_event_attr *attrs,
                              size_t count, size_t size, int pid, int cpu, unsigned long flags) {
  return make(machine, (struct call){.job = CHECK,
                                     .input = attrs,
                                     .count = attrs != NULL ? count : 0,
                                     .size = size,
                                     .pid = pid,
                                     .cpu = cpu,
                                     .flags = flags});
}

pmucaps_answer *pmucaps_check_events(const pmucaps_machine *machine, const char *events, int pid,
                                     int cpu) {
  return make(
      machine,
      (struct call){
          .job = CHECK_EVENTS, .input = events != NULL ? events : "", .pid = pid, .cpu = cpu});
}

enum pmucaps_status pmucaps_status_of(const pmucaps_answer *answer) { return answer->status; }

int pmucaps_errno(const pmucaps_answer *answer) { return answer->error; }

static const char *explain(pmucaps_answer *answer, bool json) {
  struct caller caller = take_turn();
  if (answer->texts[json] == NULL && answer->number != 0) {
    pmucaps_answer told = ask((struct call){.job = json ? JSON : TEXT, .number = answer->number});
    answer->texts[json] = told.texts[json];
    free(told.texts[!json]);
  }
  const char *text = answer->texts[json] != NULL ? answer->texts[json] : FULL_TEXTS[json];
  end_turn(caller);
  return text;
}

const char *pmucaps_text(pmucaps_answer *answer) { return explain(answer, false); }

const char *pmucaps_json(pmucaps_answer *answer) { return explain(answer, true); }

const struct pmucaps_fix *pmucaps_get_fix(pmucaps_answer *answer, size_t index) {
  struct caller caller = take_turn();
  if (!answer->has_fixes && answer->number != 0) {
    pmucaps_answer told = ask((struct call){.job = FIXES, .number = answer->number});
    answer->has_fixes = !is_failure(told.status);
    if (answer->has_fixes) {
      answer->fixes = told.fixes;
      answer->fix_count = told.fix_count;
    } else {
      clear(&told);
    }
  }
  const struct pmucaps_fix *fix = index < answer->fix_count ? &answer->fixes[index] : NULL;
  end_turn(caller);
  return fix;
}

void pmucaps_free(pmucaps_answer *answer) {
  if (answer == NULL || answer == &full.load) {
    return;
  }
  struct caller caller = take_turn();
  if (answer->number != 0) {
    pmucaps_answer told = ask((struct call){.job = RELEASE, .number = answer->number});
    clear(&told);
  }
  clear(answer);
  free(answer);
  end_turn(caller);
}
