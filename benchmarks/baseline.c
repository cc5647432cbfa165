/* What pmucaps is measured against. Prints the nanoseconds of a trial open, then of an encoding by libpfm4. */
#define _GNU_SOURCE
#include <perfmon/pfmlib_perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 9, CALLS = 20000 };

static const char *EVENTS[] = {
    "INST_RETIRED:ANY_P", "UNHALTED_CORE_CYCLES:u", "MEM_LOAD_RETIRED:L3_MISS:u", "BR_MISP_RETIRED:ALL_BRANCHES:k",
    "icx::UOPS_ISSUED:ANY:c=1:i=1", "L1D:REPLACEMENT", "INSTRUCTION_RETIRED", "L2_RQSTS:ALL_CODE_RD:u",
};

static void die(const char *what)
{
    fprintf(stderr, "baseline: %s\n", what);
    exit(1);
}

static void open_and_close(int call)
{
    struct perf_event_attr attr = {
        .type = PERF_TYPE_SOFTWARE, .size = sizeof attr, .config = PERF_COUNT_SW_TASK_CLOCK,
        .disabled = 1, .exclude_kernel = 1, .exclude_hv = 1,
    };
    int fd = perf_event_open(&attr, 0, -1, -1, 0);

    (void)call;
    if (fd < 0)
        die("perf_event_open refuses task-clock:u");
    close(fd);
}

static void encode(int call)
{
    const char *event = EVENTS[call % (sizeof EVENTS / sizeof *EVENTS)];
    struct perf_event_attr attr = { .size = sizeof attr };
    pfm_perf_encode_arg_t arg = { .attr = &attr, .size = sizeof arg };

    if (pfm_get_os_event_encoding(event, PFM_PLM0 | PFM_PLM3, PFM_OS_PERF_EVENT_EXT, &arg) != PFM_SUCCESS)
        die(event);
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_nanoseconds(void (*work)(int))
{
    double each[ROUNDS];

    for (int round = 0; round < ROUNDS; round++) {
        struct timespec start, end;

        clock_gettime(CLOCK_MONOTONIC, &start);
        for (int call = 0; call < CALLS; call++)
            work(call);
        clock_gettime(CLOCK_MONOTONIC, &end);
        each[round] = ((double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec)) / CALLS;
    }
    qsort(each, ROUNDS, sizeof *each, ascending);
    return each[ROUNDS / 2];
}

int main(void)
{
    /* Ice Lake's tables, as in the encoding benchmark, whatever CPU this is. */
    setenv("LIBPFM_FORCE_PMU", "icx", 1);
    if (pfm_initialize() != PFM_SUCCESS)
        die("libpfm4 does not start");
    printf("%.0f\n", median_nanoseconds(open_and_close));
    printf("%.0f\n", median_nanoseconds(encode));
    return 0;
}
