/*
 * Keeps `pmucaps check --batch -` running, and asks it about attrs one at a time.
 *
 *   cc -o coprocess coprocess.c && ./coprocess ./pmucaps [CAPTURE]
 */
#define _POSIX_C_SOURCE 200809L

#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

struct preflight {
	pid_t pid;
	FILE *requests;
	FILE *answers;
};

static void die(const char *what)
{
	perror(what);
	exit(2);
}

/* With no capture, pmucaps reads the machine that it runs on. */
static struct preflight start(const char *launcher, const char *capture)
{
	int to[2], from[2];

	if (pipe(to) || pipe(from))
		die("pipe");
	pid_t pid = fork();
	if (pid < 0)
		die("fork");
	if (pid == 0) {
		dup2(to[0], STDIN_FILENO);
		dup2(from[1], STDOUT_FILENO);
		for (int i = 0; i < 2; i++) {
			close(to[i]);
			close(from[i]);
		}
		execlp(launcher, launcher, "check", "--batch", "-", "--no-fixes",
		       capture ? "--machine" : NULL, capture, (char *)NULL);
		die(launcher);
	}
	close(to[0]);
	close(from[1]);
	struct preflight started = { pid, fdopen(to[1], "w"), fdopen(from[0], "r") };
	if (!started.requests || !started.answers)
		die("fdopen");
	return started;
}

/* Returns the answer, a line of JSON that the caller frees. */
static char *ask(struct preflight *preflight, const struct perf_event_attr *attr)
{
	char *answer = NULL;
	size_t size = 0;
	unsigned char bytes[sizeof(*attr)];

	memcpy(bytes, attr, sizeof(bytes));
	fputs("{\"pid\":0,\"cpu\":-1,\"paranoid\":2,\"events\":[{\"hex\":\"", preflight->requests);
	for (size_t i = 0; i < sizeof(bytes); i++)
		fprintf(preflight->requests, "%02x", bytes[i]);
	fputs("\"}]}\n", preflight->requests);
	if (fflush(preflight->requests) || getline(&answer, &size, preflight->answers) < 0) {
		fputs("pmucaps gave no answer\n", stderr);
		exit(2);
	}
	return answer;
}

int main(int argc, char **argv)
{
	if (argc < 2) {
		fprintf(stderr, "usage: %s LAUNCHER [CAPTURE]\n", argv[0]);
		return 2;
	}
	struct preflight preflight = start(argv[1], argv[2]);

	for (unsigned idle = 0; idle <= 1; idle++) {
		struct perf_event_attr cycles = {
			.type = PERF_TYPE_HARDWARE,
			.size = PERF_ATTR_SIZE_VER0,
			.config = PERF_COUNT_HW_CPU_CYCLES,
			.exclude_kernel = 1,
			.exclude_idle = idle,
		};
		char *answer = ask(&preflight, &cycles);
		const char *key = strstr(answer, "\"verdict\":\"");
		char verdict[16] = "unreadable";

		if (key)
			sscanf(key, "\"verdict\":\"%15[a-z]", verdict);
		printf("exclude_idle=%u: %s\n  %s", idle, verdict, answer);
		free(answer);
	}

	fclose(preflight.requests);
	waitpid(preflight.pid, NULL, 0);
	return 0;
}
