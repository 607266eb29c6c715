// Makes the process fit to run wherever a farm starts it. The library never touches these things,
// which are the program's own. Call both before any thread starts.
#ifndef CEL_CLI_JOBS_ENVIRONMENT_H
#define CEL_CLI_JOBS_ENVIRONMENT_H

// Keeps a file from being opened as a standard stream that was closed, and so from being written
// to.
void reserve_standard_streams(void);

// PoCL offers no device if it cannot write its cache. So if the user's cache folder is of no use,
// this points $XDG_CACHE_HOME, which the drivers and the library follow, to a private temporary
// one.
void find_writable_cache(void);

#endif
