// Verifying candidates, then timing them against each other.
#ifndef CEL_BENCH_MEASURING_RACE_H
#define CEL_BENCH_MEASURING_RACE_H

#include "bench/measuring/statistics.h"
#include "bench/measuring/testbed.h"

// Those before the floor are schedules, by the interface that their planes come through.
typedef enum {
    ENTRY_BUFFERS,
    ENTRY_HOST,
    ENTRY_PINNED,
    ENTRY_OVERLAPPED,
    ENTRY_GL, // textures, by each cel_gl_path in its order
    ENTRY_SHARE,
    ENTRY_COPY,
    ENTRY_COMPUTE,
    ENTRY_APPLY,
    ENTRY_FLOOR,
    ENTRY_PEER
} EntryKind;
typedef enum { ENTRY_ABSENT, ENTRY_WRONG, ENTRY_VERIFIED } EntryState;

enum { MIN_ROUNDS = 7, MAX_SAMPLES = 1000 };

typedef struct {
    double start_ms, wall_ms;
    cel_timings parts; // of a schedule
} Sample;

typedef struct {
    const char *name; // a schedule's is its text
    EntryKind kind;
    CandidateCreate *create_peer;

    EntryState state;
    cel_error problem; // why it is not verified
    ReferenceComparison comparison;
    Candidate candidate;
    double first_frame_ms; // some drivers finish compiling here
    Sample *samples;
    int sample_count;
} Entry;

// Prepares an entry whose first three fields are set, and checks its picture, which stays in the
// testbed. Whatever goes wrong goes in the entry.
void entry_start(Entry *entry, Testbed *testbed);
// The second half of verifying a schedule. It compiles again, so the tuner spends it only on
// those that may win.
void entry_check_floats(Entry *entry, Testbed *testbed);
void entry_stop(Entry *entry);
// Of an entry that has samples.
Estimate entry_time(const Entry *entry);

typedef struct {
    const Probe *evictor; // runs before each sample; NULL: the entry itself does, to warm the cache
    int rounds;           // at most MAX_SAMPLES
    double seconds;       // after which it stops early, once it has MIN_ROUNDS
} RaceRules;

// Replaces the samples of the verified entries. Each round runs them all once, in a new order, so
// that drift in the machine falls on all alike.
cel_status race(Entry *const *entries, int count, const RaceRules *rules, cel_error *error);

#endif
