# shellcheck shell=bash source=../cli/common.sh
source "$CELFUSE_SOURCE/tests/cli/common.sh"
export CELFUSE_CACHE=$PWD/cache

workload=(--chain '1,1,1' --size 96x64)
stored() { celfuse explain "${workload[@]}" "$@" | sed -n 's/^schedule (tuned): //p'; }

# tune SECONDS: the winner becomes what auto means.
tune() {
    celfuse tune "${workload[@]}" --seconds "$1" >tune.txt
    [[ $(stored) == "$(tail -1 tune.txt)" ]] || fail "auto is '$(stored)' after: $(<tune.txt)"
}

[[ -z $(stored) ]] || fail "auto is tuned before any tuning"
tune 6
[[ -z $(stored --chain 1,0,1) ]] || fail "another style took the result"
prints "tuning: the result for 96x64" celfuse explain "${workload[@]}" --size 100x90
prints "for other frames: 96x64" celfuse explain "${workload[@]}" --size 3840x2160

entry=$(echo cache/tuning/*)
sed -i 's/lanes=[0-9]*/lanes=4 /' "$entry"
[[ -z $(stored) ]] || fail "an altered entry is used"
: >"$entry"
[[ -z $(stored) ]] || fail "an empty entry is used"
tune 0.1

refused 2 "over 0" celfuse tune --seconds 0
no_temporaries
