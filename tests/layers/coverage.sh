#!/bin/bash
# Every OpenCL function that the library calls is one that the fault layer hooks.
set -euo pipefail
calls=$(nm --undefined-only "$1" | grep -oE '\bcl[A-Z]\w+' | sort -u)
status=0
for call in $calls; do
    # This one is asked only by the GL bridge, which takes NULL for "cannot share".
    [[ $call == clGetExtensionFunctionAddressForPlatform ]] && continue
    if ! grep -qw "$call" "$CELFUSE_SOURCE"/tests/layers/faults.{c,inc}; then
        echo "add $call to tests/layers/faults.inc"
        status=1
    fi
done
exit $status
