#include "cli/jobs/environment.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void reserve_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            return;
}

typedef struct {
    char text[PATH_MAX];
} Path;

// Empty if it is too long.
static Path joined(const char *folder, const char *below) {
    Path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, below) >= PATH_MAX)
        *path.text = '\0';
    return path;
}

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

// Makes our own folder in it, as permissions alone do not show a full disk or a refusing server.
static bool is_usable(const char *cache) {
    static const char *const folders[] = {".", "celfuse", "pocl", "pocl/kcache"};
    if (mkdir(joined(cache, "celfuse").text, 0777) != 0 && errno != EEXIST)
        return false;
    for (int i = 0; i < COUNT_OF(folders); i++)
        if (access(joined(cache, folders[i]).text, W_OK | X_OK) != 0 && errno != ENOENT)
            return false;
    return true;
}

// Caches hold code that we run, so nobody else may have made the folder or be able to write in it.
static bool is_private(const char *folder) {
    struct stat status;
    return lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

// The same folder each time, so that a machine compiles once for all of a user's jobs.
static bool move_cache_into(const char *parent) {
    char name[64];
    snprintf(name, sizeof name, "celfuse-cache-%lu", (unsigned long)geteuid());
    Path folder = joined(parent, name);
    mkdir(folder.text, S_IRWXU);
    if (!is_private(folder.text)) {
        folder = joined(parent, "celfuse-cache-XXXXXX");
        if (!mkdtemp(folder.text))
            return false;
    }
    return setenv("XDG_CACHE_HOME", folder.text, 1) == 0;
}

void find_writable_cache(void) {
    const char *chosen = variable("XDG_CACHE_HOME"), *home = variable("HOME");
    Path cache = chosen ? joined(chosen, "") : home ? joined(home, ".cache") : (Path){""};
    if (chosen)
        file_make_parents(cache.text);
    else
        mkdir(cache.text, S_IRWXU);
    if (*cache.text && is_usable(cache.text))
        return;
    // Tuning results that can still be read count for more than a place for new programs.
    if (*cache.text && access(joined(cache.text, "celfuse/tuning").text, R_OK) == 0)
        setenv("CELFUSE_CACHE", joined(cache.text, "celfuse").text, 0);
    if (!variable("TMPDIR") || !move_cache_into(variable("TMPDIR")))
        move_cache_into("/tmp");
}
