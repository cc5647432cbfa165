/* What Replies.java calls, while library.c is asking it something. */
#pragma once
#include <stdint.h>

void reply_status(int32_t status, int32_t error);
void reply_text(void *text, int32_t json);
void reply_fix(void *summary, void *grade);
void reply_open(void *attr, int32_t size, int32_t pid, int32_t cpu, int32_t leads, int64_t flags);
