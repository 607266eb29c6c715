#include "raster/importing/assimp/trial.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LEAST_SECONDS = 5, BYTES_A_SECOND = 200000, LEAST_MEMORY = 1 << 29, MEMORY_A_BYTE = 400 };

static void lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && most < limit.rlim_cur)
        setrlimit(resource, &(struct rlimit){most, most});
}

static void confine(size_t file_size) {
    static const int deaths[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};
    for (int i = 0; i < COUNT_OF(deaths); i++)
        signal(deaths[i], SIG_DFL);
    close(STDERR_FILENO); // where a failed assertion would add its own lines
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, LEAST_SECONDS + file_size / BYTES_A_SECOND);
    char pages[32];
    FILE *sizes = fopen("/proc/self/statm", "r");
    if (!sizes)
        return;
    if (fgets(pages, sizeof pages, sizes))
        lower_limit(RLIMIT_AS, strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) +
                                   LEAST_MEMORY + MEMORY_A_BYTE * (rlim_t)file_size);
    fclose(sizes);
}

cel_status trial_run(cel_status (*attempt)(void *user, cel_error *error), void *user,
                     size_t file_size, cel_error *error) {
    int ends[2];
    if (pipe(ends) != 0)
        return FAIL(error, CEL_ERROR_FILE, "cannot start its reader: %s", strerror(errno));
    cel_error verdict = {0};
    pid_t child = fork();
    if (child == 0) {
        confine(file_size);
        attempt(user, &verdict);
        _exit(write(ends[1], &verdict, sizeof verdict) < 0);
    }
    const char *fault = child < 0 ? strerror(errno) : NULL;
    close(ends[1]);
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    bool survived = read(ends[0], &verdict, sizeof verdict) == sizeof verdict;
    close(ends[0]);
    if (fault)
        return FAIL(error, CEL_ERROR_FILE, "cannot start its reader: %s", fault);
    if (!survived)
        return FAIL(error, CEL_ERROR_FILE, "it is damaged, or nests too deep; export it again");
    return verdict.status == CEL_OK ? CEL_OK : FAIL(error, verdict.status, "%s", verdict.message);
}
