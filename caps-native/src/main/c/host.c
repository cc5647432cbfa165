/* System calls, in the shapes that Java can call. */
#include "host.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/klog.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { READ_ALL_LOG = 3, LOG_SIZE = 10 };

static int32_t or_errno(long result) { return result < 0 ? -errno : (int32_t)result; }

int32_t host_open(void *path, int32_t how) {
  static const int ways[] = {O_RDONLY, O_WRONLY | O_CREAT | O_TRUNC, O_WRONLY | O_CREAT | O_EXCL};
  return or_errno(TEMP_FAILURE_RETRY(open(path, ways[how] | O_CLOEXEC | O_NOCTTY, 0666)));
}

int32_t host_read(int32_t descriptor, void *bytes, int32_t length) {
  return or_errno(TEMP_FAILURE_RETRY(read(descriptor, bytes, (size_t)length)));
}

int32_t host_write(int32_t descriptor, void *bytes, int32_t length) {
  return or_errno(TEMP_FAILURE_RETRY(write(descriptor, bytes, (size_t)length)));
}

int32_t host_waiting(int32_t descriptor) {
  int count = 0;
  return ioctl(descriptor, FIONREAD, &count) < 0 || count < 0 ? 0 : count;
}

int64_t host_seek(int32_t descriptor, int64_t offset, int32_t whence) {
  off_t place = lseek(descriptor, offset, whence);
  return place < 0 ? -errno : place;
}

void host_close(int32_t descriptor) { close(descriptor); }

int32_t host_is_terminal(int32_t descriptor) { return isatty(descriptor); }

int32_t host_stat(void *path, int32_t follow_link, void *longs) {
  struct stat file;
  if (fstatat(AT_FDCWD, path, &file, follow_link ? 0 : AT_SYMLINK_NOFOLLOW) < 0) {
    return -errno;
  }
  const uint64_t values[] = {file.st_mode, (uint64_t)file.st_size, file.st_rdev, file.st_dev,
                             file.st_ino};
  memcpy(longs, values, sizeof values);
  return 0;
}

int32_t host_read_link(void *path, void *bytes, int32_t length) {
  return or_errno(readlink(path, bytes, (size_t)length));
}

int32_t host_real_path(void *path, void *bytes) {
  return realpath(path, bytes) == NULL ? -errno : (int32_t)strlen(bytes);
}

int32_t host_list(int32_t descriptor, void *bytes, int32_t length) {
  char *entries = bytes;
  int32_t end = or_errno(syscall(SYS_getdents64, descriptor, entries, length));
  int32_t packed = 0;
  /* A name is shorter than its entry, so it can move down within the same bytes. */
  for (int32_t at = 0; at < end;) {
    const struct dirent64 *entry = (const struct dirent64 *)(entries + at);
    size_t name_bytes = strlen(entry->d_name) + 1;
    at += entry->d_reclen;
    memmove(entries + packed, entry->d_name, name_bytes);
    packed += (int32_t)name_bytes;
  }
  return end < 0 ? end : packed;
}

int32_t host_may(void *path, int32_t write) { return access(path, write ? W_OK : R_OK) == 0; }

int32_t host_make_folder(void *path) { return or_errno(mkdir(path, 0777)); }

int32_t host_rename(void *from, void *to) { return or_errno(rename(from, to)); }

int32_t host_unlink(void *path) { return or_errno(unlink(path)); }

int32_t host_kernel_log(void *bytes, int32_t length) {
  return or_errno(klogctl(length == 0 ? LOG_SIZE : READ_ALL_LOG, bytes, length));
}

int32_t host_perf_event_open(void *attr, int32_t pid, int32_t cpu, int32_t group_fd,
                             int64_t flags) {
  return or_errno(syscall(SYS_perf_event_open, attr, pid, cpu, group_fd, flags));
}

int32_t host_pid(void) { return getpid(); }

int32_t host_limit_capabilities(int64_t mask) {
  static uint64_t original;
  struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct halves[2];
  if (syscall(SYS_capget, &header, halves) != 0) {
    return 0;
  }
  original = original != 0 ? original : halves[0].effective | (uint64_t)halves[1].effective << 32;
  halves[0].effective = (uint32_t)(original & (uint64_t)mask);
  halves[1].effective = (uint32_t)((original & (uint64_t)mask) >> 32);
  return syscall(SYS_capset, &header, halves) == 0;
}

void host_pause(int64_t millis) {
  nanosleep(&(struct timespec){millis / 1000, millis % 1000 * 1000000}, NULL);
}

void *host_error_text(int32_t error) { return strerror(error); }

int32_t host_widen_ascii(void *bytes, void *chars, int32_t length) {
  const uint8_t *restrict from = bytes;
  uint16_t *restrict to = chars;
  int32_t count = 0;
  for (uint64_t word; count + 8 <= length; count += 8) {
    memcpy(&word, from + count, sizeof word);
    if (word & 0x8080808080808080) {
      break;
    }
    for (int i = 0; i < 8; i++) {
      to[count + i] = from[count + i];
    }
  }
  for (; count < length && from[count] < 0x80; count++) {
    to[count] = from[count];
  }
  return count;
}

int32_t host_crc32(int32_t sum, void *bytes, int32_t length) {
  static uint32_t table[256];
  for (uint32_t i = table[1] != 0 ? 256 : 0; i < 256; i++) {
    table[i] = i;
    for (int bit = 0; bit < 8; bit++) {
      table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xedb88320 : 0);
    }
  }
  uint32_t crc = ~(uint32_t)sum;
  for (const uint8_t *at = bytes, *end = at + length; at < end; at++) {
    crc = crc >> 8 ^ table[(crc ^ *at) & 0xff];
  }
  return (int32_t)~crc;
}

void *host_version(void) { return PMUCAPS_VERSION; }
