/* Comes before all of TeaVM's C. */
#pragma once
#include "runtime.h"

/* TeaVM's would change the process, print, abort or be slow. java.c has others. */
#pragma weak teavm_beforeInit
#pragma weak teavm_initHeap
#pragma weak teavm_gc_resizeHeap
#pragma weak teavm_outOfMemory
#pragma weak teavm_registerString
#pragma weak teavm_rand
_Noreturn void java_give_up(void);
#define abort() java_give_up()

extern char *java_stack_limit;
void java_throw_full(int32_t heap);

/* Each method that calls another starts with this, so endless recursion is an error, as on a JVM. */
#undef TEAVM_ALLOC_STACK
#define TEAVM_ALLOC_STACK(roots)                                                                   \
  struct {                                                                                         \
    TeaVM_StackFrame header;                                                                       \
    void *data[roots];                                                                             \
  } teavm_shadowStack;                                                                             \
  if (__builtin_expect((char *)&teavm_shadowStack < java_stack_limit, 0)) {                        \
    java_throw_full(0);                                                                            \
  }                                                                                                \
  teavm_shadowStack.header.next = teavm_stackTop;                                                  \
  teavm_shadowStack.header.callSiteId = -1;                                                        \
  teavm_shadowStack.header.size = (roots);                                                         \
  teavm_stackTop = &teavm_shadowStack.header

int32_t meth_jl_String_charAt(void *text, int32_t index);

static inline int32_t java_length(void *text) { return ((TeaVM_String *)text)->characters->size; }

static inline int32_t java_charAt(void *text, int32_t index) {
  TeaVM_Array *chars = ((TeaVM_String *)text)->characters;
  return (uint32_t)index < (uint32_t)chars->size ? TEAVM_ARRAY_AT(chars, char16_t, index)
                                                 : meth_jl_String_charAt(text, index);
}
