# Runs a GL example in a window, and judges what it draws.
#   run.sh EXAMPLE WATCHER JUDGE EXPECTED, where EXPECTED matches what it says of the context
set -euo pipefail
example=$1 watcher=$2 judge=$3 expected=$4
if [[ ! -x $example ]]; then
    echo "skipped: $example was not built; see packages.txt"
    exit 77
fi

rm -f ./*.ppm
xvfb-run -a env LD_PRELOAD="$watcher" "$example" | tee said
grep -qE "$expected" said
"$judge" "$(basename "$example")"
