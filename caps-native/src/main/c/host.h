/* What Libc.java calls, and describes. */
#pragma once
#include <stdint.h>

int32_t host_open(void *path, int32_t how);
int32_t host_read(int32_t descriptor, void *bytes, int32_t length);
int32_t host_write(int32_t descriptor, void *bytes, int32_t length);
int32_t host_waiting(int32_t descriptor);
int64_t host_seek(int32_t descriptor, int64_t offset, int32_t whence);
void host_close(int32_t descriptor);
int32_t host_is_terminal(int32_t descriptor);
int32_t host_stat(void *path, int32_t follow_link, void *longs);
int32_t host_read_link(void *path, void *bytes, int32_t length);
int32_t host_real_path(void *path, void *bytes);
int32_t host_list(int32_t descriptor, void *bytes, int32_t length);
int32_t host_may(void *path, int32_t write);
int32_t host_make_folder(void *path);
int32_t host_rename(void *from, void *to);
int32_t host_unlink(void *path);
int32_t host_kernel_log(void *bytes, int32_t length);
int32_t host_perf_event_open(void *attr, int32_t pid, int32_t cpu, int32_t group_fd, int64_t flags);
int32_t host_pid(void);
int32_t host_limit_capabilities(int64_t mask);
void host_pause(int64_t millis);
void *host_error_text(int32_t error);
int32_t host_widen_ascii(void *bytes, void *chars, int32_t length);
int32_t host_crc32(int32_t sum, void *bytes, int32_t length);
void *host_version(void);
