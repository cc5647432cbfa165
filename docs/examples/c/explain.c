/*
 * Opens an event as a profiler would. If the kernel refuses it, prints why, and opens a fix.
 *
 *   cc -o explain explain.c $(pkg-config --cflags --libs pmucaps) && ./explain
 */
#define _DEFAULT_SOURCE

#include <linux/perf_event.h>
#include <pmucaps.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

static int open_event(struct perf_event_attr attr, int pid, int cpu, unsigned long flags)
{
	return (int)syscall(SYS_perf_event_open, &attr, pid, cpu, -1, flags);
}

int main(void)
{
	/* No kernel samples a billion times a second. */
	struct perf_event_attr attr = {
		.type = PERF_TYPE_SOFTWARE,
		.size = sizeof attr,
		.config = PERF_COUNT_SW_TASK_CLOCK,
		.freq = 1,
		.sample_freq = 1000000000,
		.disabled = 1,
		.exclude_kernel = 1,
	};
	int fd = open_event(attr, 0, -1, 0);

	if (fd < 0) {
		pmucaps_answer *answer = pmucaps_check(NULL, &attr, 1, sizeof attr, 0, -1, 0);
		(void)fputs(pmucaps_text(answer), stderr);

		const struct pmucaps_fix *fix = pmucaps_get_fix(answer, 0);
		if (fix && fix->count == 1) {
			printf("trying to %s\n", fix->summary);
			fd = open_event(*fix->opens->attr, fix->opens->pid, fix->opens->cpu, fix->opens->flags);
		}
		pmucaps_free(answer);
	}
	puts(fd < 0 ? "not opened" : "opened");
	return fd < 0;
}
