#!/usr/bin/env bash
# Runs the GPU-shaped schedules under Oclgrind, which logs data races and accesses out of bounds.
set -eu
command -v oclgrind >/dev/null || { echo "skipped: oclgrind is not installed"; exit 77; }
: >findings.log
rm -rf programs
CELFUSE_CACHE=$PWD/programs oclgrind --data-races --uniform-writes --check-api --log findings.log "$1" --simulated
if [ -s findings.log ]; then
    head -n 40 findings.log
    exit 1
fi
