# shellcheck shell=bash
# Moves to a fresh folder outside the checkout.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# The functions that the public headers declare, sorted.
api() {
    grep -ho '^CEL_API [^(]*(' "$CELFUSE_SOURCE"/include/celfuse/*.h | grep -oP '\w+(?=\()' | sort
}

# exports_api_alone WHAT: standard input lists the names that WHAT exports.
exports_api_alone() {
    diff <(api) <(sort) || fail "$1 does not export exactly the API"
}
