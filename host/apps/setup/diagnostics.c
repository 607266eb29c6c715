#include "setup/diagnostics.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

int report_failure(const cel_error *error) {
    fprintf(stderr, "celfuse: %s\n", error->message);
    return EXIT_FAILURE;
}

void report_warning(const cel_error *remark) {
    const char *erase_progress = isatty(fileno(stderr)) ? "\r\033[K" : "";
    fprintf(stderr, "%scelfuse: warning: %s\n", erase_progress, remark->message);
}

// A process rather than a thread or a file, so that it lives to pass on the report of a crash.
static pid_t filter;

static _Noreturn void pass_lines_on(int from) {
    static const int endings[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};
    for (int i = 0; i < COUNT_OF(endings); i++)
        signal(endings[i], SIG_IGN);
    FILE *lines = fdopen(from, "r");
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; lines && (length = getline(&line, &capacity, lines)) > 0;)
        if (fnmatch("[0-9]* error* generated.\n", line, 0) != 0)
            fwrite(line, 1, (size_t)length, stderr);
    _exit(EXIT_SUCCESS);
}

void driver_filter_start(void) {
    // Our own stream goes round the filter, to keep its terminal and its order with stdout.
    FILE *direct = fdopen(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "w");
    if (!direct)
        return;
    setvbuf(direct, NULL, _IONBF, 0);
    stderr = direct;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return;
    if ((filter = fork()) == 0) {
        close(ends[1]);
        pass_lines_on(ends[0]);
    }
    if (filter > 0)
        dup2(ends[1], STDERR_FILENO);
    close(ends[0]);
    close(ends[1]);
    atexit(driver_filter_stop);
}

void driver_filter_stop(void) {
    if (filter <= 0)
        return;
    shutdown(STDERR_FILENO, SHUT_WR); // even if a driver's own child still holds it open
    dup2(fileno(stderr), STDERR_FILENO);
    waitpid(filter, NULL, 0);
    filter = 0;
}
