// Our own candidates: a schedule through each of the library's interfaces, and the memory floor.
#ifndef CEL_BENCH_MEASURING_INTERFACES_H
#define CEL_BENCH_MEASURING_INTERFACES_H

#include "bench/measuring/testbed.h"

// Each fills `candidate`, whose `destroy`, once set, is also needed after a failure.
cel_status candidate_on_buffers(const Testbed *testbed, const char *schedule, Candidate *candidate,
                                cel_error *error);
cel_status candidate_on_host(const Testbed *testbed, const char *schedule, Candidate *candidate,
                             cel_error *error);
cel_status candidate_on_pinned(const Testbed *testbed, const char *schedule, Candidate *candidate,
                               cel_error *error);
// A burst of pinned frames, all in flight at once.
cel_status candidate_overlapped(const Testbed *testbed, const char *schedule, Candidate *candidate,
                                cel_error *error);
// On textures, in a GL context of its own.
cel_status candidate_on_gl(const Testbed *testbed, const char *schedule, cel_gl_path path,
                           Candidate *candidate, cel_error *error);
// cel_gl_apply on a framebuffer. It has fewer planes, and so a right picture of its own.
cel_status candidate_applied(const Testbed *testbed, const char *schedule, Candidate *candidate,
                             cel_error *error);
// It has no picture to read, and checks itself.
cel_status candidate_floor(const Testbed *testbed, Candidate *candidate, cel_error *error);

#endif
