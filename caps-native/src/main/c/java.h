/* The way into the translated Java. One thread at a time may take it. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/*
 * Runs some work on a stack that is big enough for Java, whatever the caller's is. The first call
 * makes a heap that can grow to so many bytes. Returns false if there is no memory to start in.
 */
bool java_enter(void (*work)(void *), void *argument, int64_t most_heap);

/* Only such work may call these, which are in Start.java and Library.java. */
int32_t java_command(void *arguments, void *environment);
void java_load(int64_t number, void *path);
void java_check(int64_t number, int64_t machine, void *attrs, int32_t count, int32_t size,
                int32_t pid, int32_t cpu, int64_t flags);
void java_check_events(int64_t number, int64_t machine, void *events, int32_t pid, int32_t cpu);
void java_explain(int64_t number, int32_t json);
void java_find_fixes(int64_t number);
void java_release(int64_t number);
