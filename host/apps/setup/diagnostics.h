// What reaches standard error.
#ifndef CEL_SETUP_DIAGNOSTICS_H
#define CEL_SETUP_DIAGNOSTICS_H

#include "base/error.h"

// Prints one line, and returns the exit status that goes with it.
int report_failure(const cel_error *error);
// Prints one line about something that does not stop the command.
void report_warning(const cel_error *remark);

// PoCL's compiler adds "1 error generated." to a failure, and has no switch for it. From here to
// the exit, that line alone is dropped. Call it before any thread starts.
void driver_filter_start(void);
void driver_filter_stop(void);

#endif
