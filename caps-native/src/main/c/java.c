/* Starts and enters the translated Java, in place of the parts of TeaVM that translated.h names. */
#include "java.h"

#include <sys/mman.h>
#include <sys/random.h>
#include <ucontext.h>

#include "classes/org/teavm/runtime/GC.h"
#include "runtime.h"

enum {
  STACK_BYTES = 8 << 20,
  /* For the C library, the collector and the caller's signal handlers. */
  SPARE_STACK_BYTES = 256 << 10,
  /* A short run then never collects. */
  LEAST_HEAP = 12 << 20,
  LARGEST_PAGE = 64 << 10,
  HUGE_PAGE = 2 << 20
};

int java_start(int count, char **words);
void java_throw_full(int32_t heap);

char *java_stack_limit;
static char *stack;
static bool has_given_up;
static ucontext_t caller;
static void (*current_work)(void *);
static void *current_argument;

/* Memory costs nothing until it is touched, but a limit on the address space may allow less. */
static bool reserve(int64_t most_heap) {
  for (int64_t heap = most_heap; heap >= LEAST_HEAP; heap /= 2) {
    /* The collector's queue takes four bytes for each object of eight or more. */
    int64_t queue = heap / 2;
    int64_t regions = heap / teavm_gc_regionSize + LARGEST_PAGE;
    char *start = mmap(NULL, (size_t)(STACK_BYTES + HUGE_PAGE + heap + queue + 3 * regions),
                       PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start != MAP_FAILED) {
      mprotect(start, LARGEST_PAGE, PROT_NONE);
      stack = start;
      java_stack_limit = start + SPARE_STACK_BYTES;
      /* Faults on small pages would be a fifth of a short run. */
      start += STACK_BYTES + -(uintptr_t)start % HUGE_PAGE;
      madvise(start, (size_t)heap, MADV_HUGEPAGE);
      teavm_gc_heapAddress = start;
      teavm_gc_gcStorageAddress = start + heap;
      teavm_gc_regionsAddress = start + heap + queue;
      teavm_gc_cardTable = start + heap + queue + 2 * regions;
      teavm_gc_minAvailableBytes = LEAST_HEAP;
      teavm_gc_maxAvailableBytes = heap;
      return true;
    }
  }
  return false;
}

static void run(void) {
  if (teavm_gc_availableBytes == 0) {
    java_start(0, NULL);
  }
  current_work(current_argument);
}

bool java_enter(void (*work)(void *), void *argument, int64_t most_heap) {
  if (has_given_up || (stack == NULL && !reserve(most_heap))) {
    return false;
  }
  ucontext_t java;
  getcontext(&java);
  java.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_BYTES};
  java.uc_link = &caller;
  makecontext(&java, run, 0);
  current_work = work;
  current_argument = argument;
  swapcontext(&caller, &java);
  return !has_given_up;
}

/* Nothing caught an error, so Java's state cannot be trusted again. */
_Noreturn void java_give_up(void) {
  has_given_up = true;
  setcontext(&caller);
  __builtin_unreachable();
}

void teavm_initHeap(int64_t least, int64_t most) { teavm_gc_resizeHeap(LEAST_HEAP); }

void teavm_gc_resizeHeap(int64_t bytes) {
  int64_t kept = (bytes / LARGEST_PAGE + 1) * LARGEST_PAGE;
  if (kept < teavm_gc_availableBytes - LARGEST_PAGE) {
    madvise((char *)teavm_gc_heapAddress + kept,
            (size_t)(teavm_gc_availableBytes - LARGEST_PAGE - kept), MADV_DONTNEED);
  }
  teavm_gc_availableBytes = bytes;
  teavm_gc_gcStorageSize = (int32_t)(bytes / 2);
  teavm_gc_regionMaxCount = (int32_t)(bytes / teavm_gc_regionSize) + 1;
}

/* The allocator has run off its last free chunk. With an empty one, it collects again when next asked. */
void teavm_outOfMemory(void) {
  sfld_otr_GC_freeChunks = 1;
  sfld_otr_GC_currentChunkLimit = sfld_otr_GC_currentChunk;
  java_throw_full(1);
}

/* Nothing calls String.intern, so the literals need no table. */
TeaVM_String *teavm_registerString(TeaVM_String *literal) {
  literal->characters->parent.header = TEAVM_PACK_CLASS(teavm_charArrayClass) | INT32_MIN;
  return literal;
}

double teavm_rand(void) {
  uint32_t bits = 0;
  return getrandom(&bits, sizeof bits, GRND_NONBLOCK) < 0 ? 0 : bits * 0x1p-32;
}

/* These would change the locale and the signals, print, and wait for threads that there are not. */
void teavm_beforeInit(void) {}
void teavm_printString(char16_t *text) {}
void teavm_printWString(wchar_t *text) {}
void teavm_printInt(int32_t number) {}
void teavm_logchar(int32_t character) {}
void teavm_waitFor(int64_t millis) {}
void teavm_interrupt(void) {}
