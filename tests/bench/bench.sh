# shellcheck shell=bash source=../cli/common.sh
source "$CELFUSE_SOURCE/tests/cli/common.sh"

# holds FILE FILTER
holds() { jq -e "$2" "$1" >/dev/null || fail "$1 fails $2"; }
small=(--size 160x90 --runs 7)

prints "Noise, A against A" celfuse bench "${small[@]}" --schedule auto --schedule per-pass \
    --interfaces host,gl --cache cold,warm --kernels \
    --json out/a.json --csv out/a.csv --trace out/trace.json --html out/a.html
holds out/a.json '.format == 1 and .copy_gb_per_s > 0 and .peak_gops > 0 and
    ([.machine.system, .device, .driver, .source_hash] | all(length > 0))'
holds out/a.json '.cases | map(.cache) == ["cold", "warm"] and
    all(.bytes_per_pixel == 29 and .reference == "plain C" and .noise >= 0 and .auto_over_best >= 1)'
holds out/a.json '[.results[] | select(.case == 0).name] == ["auto", "per-pass", "floor", "auto@host", "auto@gl"]'
holds out/a.json '.results | all(.verified and .median_ms == (.samples_ms | sort)[3])'
holds out/a.json '.results[0].intermediate_bytes == 0 and .results[1].intermediate_bytes > 0'
holds out/a.json '.results[1] | (.kernels | length) > 9 and all(.kernels[]; .median_ms > 0) and .kernels_ms < .median_ms'
holds out/a.json '.results[4].handover_ms > 0'
# Interleaved: no candidate has its second sample before all have their first.
holds out/a.json '[.results[] | select(.case == 0).starts_ms] | (map(.[0]) | max) < (map(.[1]) | min)'
holds out/trace.json '[.traceEvents[] | select(.name == "frame" and .dur > 0)] | length == 70'
holds out/trace.json 'any(.traceEvents[]; .name == "crease")'
[[ $(grep -vc ',"kernel",' out/a.csv) == 11 ]] || fail "the CSV does not have a row for each result"
grep -q 'game: classic' out/a.html || fail "the page has no picture"

# Saved records: reports and comparisons.
celfuse bench --record out/a.json --kernels --csv again.csv >/dev/null
identical out/a.csv again.csv
prints "no clear change" celfuse bench --record out/a.json --compare out/a.json
jq '.results[1] |= (.median_ms *= 1e4 | .low_ms *= 1e4 | .high_ms *= 1e4)' out/a.json >slow.json
refused 1 "1 of 8 results regressed" celfuse bench --record slow.json --compare out/a.json
jq '.results[].width = 1' out/a.json >other.json
refused 1 "no result of the same" celfuse bench --record other.json --compare out/a.json
head -c 300 out/a.json >cut.json
refused 1 "cut.json" celfuse bench --compare cut.json
echo '{"format": 2}' >future.json
refused 1 "format 1" celfuse bench --record future.json

# A file, packed and as it is.
make_frame frame.exr 48x32
celfuse bench --input frame.exr "${small[@]}" --schedule auto --cache warm --peers --json file.json >/dev/null
holds file.json 'any(.results[]; .name == "glsl-single" and .verified)'
holds file.json '.cases[0].bytes_per_pixel == 29 and (.results[0] | .verified and .scene == "frame.exr" and .width == 160)'
celfuse bench --input frame.exr --keep-planes --runs 7 --schedule auto --cache warm --peers --json kept.json >/dev/null
holds kept.json '.cases[0].bytes_per_pixel == 44 and .results[0].verified and .results[0].width == 48'
holds kept.json '[.results[] | select(.absent and .median_ms == null).name] == ["glsl-chain", "glsl-compute-chain", "glsl-single", "halide"]'

refused 1 "is in no kernel" celfuse bench "${small[@]}" --schedule '[light]' --json out/a.json
holds out/a.json '.cases | length == 2'
refused 1 "missing.exr" celfuse bench --input missing.exr
refused 1 "frame.exr/a.json" celfuse bench --json frame.exr/a.json
refused 2 "is an input" celfuse bench --input frame.exr --json ./frame.exr
refused 2 "is an input" celfuse bench --compare out/a.json --json out/a.json
refused 2 "partitions|tiles" celfuse bench --sweep tiles,everything
refused 2 "game|sparse" celfuse bench --scene city
refused 2 "needs --input" celfuse bench --keep-planes
refused 2 "4,1,16" celfuse bench --chain 4,1
no_temporaries
