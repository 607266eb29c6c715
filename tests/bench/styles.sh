# shellcheck shell=bash source=../cli/common.sh
# Several styles in one run, on a photograph, and the CSV of it all.
source "$CELFUSE_SOURCE/tests/cli/common.sh"

holds() { jq -e "$2" "$1" >/dev/null || fail "$1 fails $2"; }

cat >gain.cl <<'END'
//!INPUT color
//!OUTPUT picture half3
//!PARAM by float 1
INLINE vec3 stage(PIXEL) { return scale(color(0, 0), param(by)); }
END
mkdir other
cp gain.cl other/boost.cl
printf '[style]\nstages = gain.cl\n' >plain.ini
printf '[style]\nstages = boost.cl\n' >other/plain.ini
ffmpeg -v error -f lavfi -i testsrc=size=50x40 -frames:v 1 photo.jpg

both=(--style plain.ini --style other/plain.ini --style plain.ini --input photo.jpg)
celfuse bench "${both[@]}" --size 96x64 --schedule auto --set gain.by=0.5 --set boost.by=2 --runs 7 \
    --cache warm --peers --kernels --json run.json --csv run.csv >table.txt
holds run.json '.cases | map(.style) == ["plain.ini", "other/plain.ini"] and
    all(.width == 96 and .bytes_per_pixel == 12 and .first_style == "plain.ini") and
    (.[1].over_first_style * .[0].side_by_side_ms / .[1].side_by_side_ms - 1 | fabs < 1e-6)'
holds run.json '[.results[] | select(.name == "auto").verified] == [true, true]'
celfuse bench --record run.json --kernels >again.txt
identical table.txt again.txt

# Every figure and note of the tables can be made from the CSV.
python3 - <<'END' || fail "the CSV lacks some of the table"
import csv

table = " ".join(open("table.txt").read().split())
rows = list(csv.DictReader(open("run.csv", newline="")))
assert [row["kernel_of"] for row in rows if row["kind"] == "kernel"] == ["auto", "auto"]
for row in rows:
    lines = [
        "{device} ({platform}, {driver}) copies {copy_gb_per_s:.1f} GB/s, computes {peak_gops:.0f}",
        "{style} on {scene}, {width:.0f}x{height:.0f}, {frame_bytes_per_pixel:.0f} bytes a pixel",
        "the {reference} picture. Noise, A against A: {percent_noise:.1f}%",
    ] + {
        "kernel": ["{median_ms:.3f} {predicted_ms:.3f} [{stages}]"],
        "peer": ["{name}: {absent}"],
        "floor": ["floor: {detail}"],
        "schedule": [
            "{median_ms:.3f} {low_ms:.3f}-{high_ms:.3f} {over_floor:.2f} {gb_per_s:.1f} "
            "{percent_of_copy:.0f} {predicted_ms:.3f} {start_ms:.0f} {name}",
            "auto: {schedule}",
            "{side_by_side_ms:.3f} {over_first_style:.2f} {over_floor:.2f} - {style}",
        ],
    }[row["kind"]]
    for line in lines:
        numbers = {key: float(row[key]) for key in row if "{" + key + ":" in line}
        line = line.format(**row | numbers, percent_noise=100 * float(row["noise"]))
        assert " ".join(line.split()) in table, line
END

refused 1 "none of the styles has gain.bye" celfuse bench "${both[@]}" --set gain.bye=2
refused 1 "boost.by" celfuse bench "${both[@]}" --set boost.by=much
refused 1 "'toon' needs the depth plane" celfuse bench "${both[@]}" --style toon
[[ ! -s stdout ]] || fail "it measured some styles before refusing the last"
refused 2 "is an input" celfuse bench "${both[@]}" --csv other/plain.ini
refused 1 "replace an input" celfuse bench "${both[@]}" --csv other/boost.cl

prints "loaded from the frame (8 B)" celfuse explain --style plain.ini --input photo.jpg --size 96x64
