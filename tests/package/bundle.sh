# The bundle for a machine with a GPU: its size, and gpu-check's table, with a disguised device.
source "$CELFUSE_SOURCE/tests/cli/common.sh"

"$CELFUSE_SOURCE/scripts/gpu-bundle" "$1" bundle.tar.xz
(($(stat -c %s bundle.tar.xz) < 20000000)) || fail "the bundle is over 20 MB"
mkdir 'far away' && tar -C 'far away' -xf bundle.tar.xz
OPENCL_LAYERS=$PWD/$(echo far*/celfuse-gpu/layers/libfaults_layer.so)

# Each style takes seconds to compile here, so the command lists only one.
bin='far away/celfuse-gpu/bin'
mv "$bin/celfuse" "$bin/whole"
printf '#!/bin/sh\n[ "$1" = styles ] && echo classic || exec "${0%%/*}/whole" "$@"\n' >"$bin/celfuse"
chmod +x "$bin/celfuse"

check() {
    env -u CELFUSE -u CELFUSE_SOURCE -u CELFUSE_TEST_DATA SIZE=160x90 SECONDS_EACH=0.1 \
        'far away/celfuse-gpu/gpu-check' results "$@" >table
}
has_row() { grep -qE "^$1" table || fail "no row is like '$1' in: $(<table)"; }

check devices private transfers planner device_choice raster_samples file_exr cli_errors || fail "$(<table)"
has_row "devices +ok +0  gpu"
has_row "private +ok"
has_row "transfers: auto@pinned +ok +[0-9.]+ ms"
has_row "planner +ok +[1-9][0-9]* passed"
has_row "device_choice +ok +[1-9]"
has_row "raster_samples +skipped"
has_row "file_exr +skipped +needs oiiotool"
has_row "cli_errors +skipped +needs the checkout"

! FAULTS_PRIVATE_BYTES=704 check private planner || fail "private memory passed"
has_row "private +FAILED .*private-classic.log"
has_row "planner +ok"
! LIMIT=0 check planner || fail "a step with no time left passed"
has_row "planner +FAILED +out of time"
! check plannner || fail "a misspelt step passed"

printf '#!/bin/sh\nexit 1\n' >"$bin/celfuse"
! check private || fail "a command that does not start has no private memory"
has_row "private +FAILED"
