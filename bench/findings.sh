#!/usr/bin/env bash
# shellcheck disable=SC2016 # the variables in single quotes are jq's
# Measures the tables of docs/fusion.md on the default device, and prints them as Markdown.
# Usage: bench/findings.sh [corners] [chains] [sizes] [planes] [model]     (default: all; needs jq)
# The records stay in build/findings. $CELFUSE names another build of the command.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
celfuse=${CELFUSE:-$root/build/celfuse}
records=$root/build/findings
# Tuning results of its own, so that it neither uses nor replaces yours.
export CELFUSE_CACHE=$records/cache
rm -rf "$CELFUSE_CACHE/tuning"

corners=(--schedule 'per-pass direct' --schedule 'per-pass tiled'
    --schedule 'fused direct' --schedule 'fused tiled' --schedule auto)

# measure NAME OPTION...
measure() { "$celfuse" bench --json "$records/$1.json" "${@:2}" >&2; }

# row NAME FILTER: a table's row for each case, from its cells. The filter sees the case.
row() {
    jq -r 'def round2: . * 100 | round / 100 | tostring | if test("\\.") then . + "0" else . + ".00" end
               | sub("(?<kept>\\...).*"; .kept);
           def ms($name): first(.results[] | select(.name == $name).median_ms) // null;
           def cell: if . == null then "refused" elif type == "number" then round2 else . end;
           .results as $all | .cases | to_entries[] | .key as $index
           | .value + {results: [$all[] | select(.case == $index)]}
           | "| " + (['"$2"'] | map(cell) | join(" | ")) + " |"' "$records/$1.json"
}

heading() {
    printf '\n|'
    printf ' %s |' "$@"
    printf '\n|'
    printf -- '---|%.0s' "$@"
    echo
}

# corner_row NAME LABEL OPTION...: the planner refuses some corners, such as endless recomputing.
corner_row() {
    local legal=() i
    for ((i = 1; i < ${#corners[@]}; i += 2)); do
        if "$celfuse" explain "${@:3}" --schedule "${corners[i]}" --source &>/dev/null; then
            legal+=(--schedule "${corners[i]}")
        fi
    done
    measure "$1" "${@:3}" "${legal[@]}" --seconds 3
    row "$1" "\"$2\""', ms("per-pass direct", "per-pass tiled", "fused direct", "fused tiled"),
        ms("auto"), ms("floor")'
}

corners() {
    heading workload 'per-pass direct' 'per-pass tiled' 'fused direct' 'fused tiled' auto floor
    for style in classic toon; do
        for scene in game noise; do
            corner_row "$style-$scene" "\`$style\`, $scene" --style $style --scene $scene
        done
    done
}

chains() {
    heading 'depth, radius, work' 'per-pass direct' 'per-pass tiled' 'fused direct' 'fused tiled' auto floor
    for chain in 4,0,2 2,1,2 4,1,2 12,1,2 4,1,16 4,1,128 4,4,2 4,12,2; do
        corner_row "chain-$chain" "${chain//,/, }" --chain $chain
    done
}

sizes() {
    heading size per-pass fused gain floor
    measure sizes --sweep sizes --schedule fused --schedule per-pass --seconds 2
    row sizes '"\(.width)x\(.height)", ms("per-pass"), ms("fused"), ms("per-pass") / ms("fused"), ms("floor")'
}

# What `auto` keeps in local memory, against a sample of the other choices.
planes() {
    heading style schedules 'rank correlation' 'auto over best' 'noise, %'
    for style in harris unsharp dog kuwahara; do
        measure "planes-$style" --style $style --schedule auto --schedule per-pass \
            --schedule 'fused tiled' --sweep planes --partitions 12 --seconds 5
        row "planes-$style" '"`\(.style)`", ([.results[].schedule // empty] | unique | length | tostring),
            .rank_correlation, .auto_over_best, 100 * .noise'
    done
}

model() {
    heading style schedules 'rank correlation' 'untuned over best' 'tuned over best' 'noise, %'
    for style in ${STYLES:-classic toon}; do
        "$celfuse" tune --style "$style" >&2
        measure "model-$style" --style "$style" --schedule auto --schedule untuned \
            --schedule per-pass --sweep partitions,tiles --partitions 16 --seconds 20
        row "model-$style" '([.results[] | select(.schedule).median_ms] | min) as $best |
            "`\(.style)`", ([.results[].schedule // empty] | unique | length | tostring),
            .rank_correlation, ms("untuned") / $best, ms("auto") / $best, 100 * .noise'
    done
}

(($#)) || set -- corners chains sizes planes model
for table in "$@"; do
    case $table in
    corners | chains | sizes | planes | model) "$table" ;;
    *) echo "no table '$table'; use corners, chains, sizes, planes or model" >&2 && exit 2 ;;
    esac
done
