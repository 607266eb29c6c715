# shellcheck shell=bash source=common.sh
source "$CELFUSE_SOURCE/tests/released/common.sh"

holds table.txt celfuse bench --record record.json --kernels --csv today.csv --trace today.json \
    --html today.html
# Later columns come after the released ones, and only --kernels adds rows.
released_columns() { grep -v '^"[^"]*","kernel",' today.csv | paste - rows.csv | awk -F '\t' '
    { sub(/\r$/, "", $2); if (index($1, $2 ",") == 1) print $2 "\r" }'; }
holds rows.csv released_columns
holds trace.json cat today.json
for name in $(jq -r '.results[].name' record.json); do
    grep -q -- "$name" today.html || fail "the page leaves out $name"
done

celfuse bench --record record.json --compare record.json >same.txt
jq '(.results[0] | .median_ms, .low_ms, .high_ms, .samples_ms[]) *= 9' record.json >slower.json
refused 1 '1 of 2 results regressed' celfuse bench --record slower.json --compare record.json
