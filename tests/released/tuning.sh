# shellcheck shell=bash source=common.sh
source "$CELFUSE_SOURCE/tests/released/common.sh"

export CELFUSE_CACHE=$PWD/cache
kind=$2

# An entry's name and checksum are FNV-1a hashes that run over the graph's key, then the device.
# Each step can be undone, so the released key can be filed again for the device at hand.
prime=0x100000001b3 inverse=0xce965057aff6957b
bytes() { od -An -v -tu1 -w1; }
hash() {
    local hash=$1 byte
    for byte in $(bytes); do hash=$(((hash ^ byte) * prime)); done
    printf %016x "$hash"
}
unhash() {
    local hash=$1 byte
    for byte in $(bytes | tac); do hash=$((hash * inverse ^ byte)); done
    echo "$hash"
}

# Of the first device of this kind in a listing: its name, platform and driver; its local memory.
device() { grep -m1 -A2 -E "^[0-9]+ +$kind " "$1"; }
identity() {
    device "$1" | sed -nE "1s/^[0-9]+ +$kind +|  \(default\)$//gp; 2s/^ +(.*), driver /\1\n/p" |
        tr '\n' '\0'
}
local_kib() { device "$1" | grep -oP '\d+(?= KiB local)'; }

celfuse devices >here.txt
if ! device here.txt || (($(local_kib here.txt) < $(local_kib devices.txt))); then
    echo "these schedules need a $kind with $(local_kib devices.txt) KiB of local memory"
    exit 77
fi

mkdir -p cache/tuning
for entry in "$1"/*/*.tuning; do
    look=$(basename "$(dirname "$entry")") name=$(basename "$entry" .tuning)
    schedule=$(tail -n +2 "$entry") header=$(head -1 "$entry")
    [[ $header == *" $(printf %s "$schedule" | hash "0x$name")" ]] || fail "$entry is damaged"
    name=$(identity here.txt | hash "$(identity devices.txt | unhash "0x$name")")
    printf '%s %s\n%s' "${header% *}" "$(printf %s "$schedule" | hash "0x$name")" "$schedule" \
        >"cache/tuning/$name.tuning"
    cp "cache/tuning/$name.tuning" stored
    # A result times one set of stages. A look whose stages have changed starts again from `auto`.
    expected=schedule
    [[ $look != classic ]] || expected="schedule (tuned): $schedule"
    prints "$expected" celfuse explain --style "$look" --size 64x48 --device "$kind"
    cmp stored "cache/tuning/$name.tuning" || fail "$entry was not left as it is"
    rm "cache/tuning/$name.tuning"
done
