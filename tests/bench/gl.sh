# The commands on GL's compute shaders: by name, and where there is no OpenCL.
# shellcheck shell=bash source=../cli/common.sh
source "$CELFUSE_SOURCE/tests/cli/common.sh"
holds() { jq -e "$2" "$1" >/dev/null || fail "$1 fails $2"; }
mkdir no_drivers
alone() { OCL_ICD_VENDORS=$PWD/no_drivers "$@"; }

prints $'\ngl  ' celfuse devices
alone celfuse devices | grep -E '^gl .*\(default\)$' || fail "gl is not the default with no OpenCL"

# stylize: a still, and a sequence with its threads.
for n in 1 2 3 4 5; do make_frame "frame.$n.exr" 64x48 $((8 * n)); done
classic 'frame.#.exr' --frames 1-5 -o 'cl.#.png'
classic 'frame.#.exr' --frames 1-5 -o 'gl.#.png' --device gl
for n in 1 5; do alike "cl.$n.png" "gl.$n.png" 0.008 0.2; done
alone classic frame.5.exr -o alone.png
identical alone.png gl.5.png
refused 1 "only OpenCL has strict mode" classic frame.1.exr -o out.png --device GL --strict
refused 1 "no OpenCL device" alone classic frame.1.exr -o out.png --device cpu

scene=(render --scene showcase --style classic --size 96x64)
celfuse "${scene[@]}" -o cl.png
celfuse "${scene[@]}" -o gl.png --device gl -v 2>said
grep -q 'compute shaders were asked for' said || fail "$(<said)"
alike cl.png gl.png 0.008 0.2
alone celfuse "${scene[@]}" -o alone.png
identical alone.png gl.png

celfuse explain --style classic --device gl --source >classic.glsl
[[ $(head -1 classic.glsl) == '#version 430'* ]] || fail "that is not GLSL"
refused 2 "color,depth" celfuse explain --planes color,width

# bench: the peers have contexts of their own, and OpenCL's paths are absent.
small=(--size 63x47 --runs 7)
alone celfuse bench "${small[@]}" --schedule auto --peers --interfaces host,copy,compute \
    --json a.json --html a.html >/dev/null
holds a.json '.format == 1 and .platform == "OpenGL" and .copy_gb_per_s > 0 and .peak_gops > 0'
holds a.json '[.results[] | select(.verified and .median_ms > 0).name] == ["auto", "floor",
    "glsl-chain", "glsl-compute-chain", "glsl-single", "auto@host", "auto@compute"]'
holds a.json '.results[0].kernels[0].median_ms > 0 and (.results[] | select(.name == "auto@copy").absent | contains("OpenCL"))'
prints "no clear change" celfuse bench --record a.json --compare a.json

# A file's own planes, and a style that the plain-C reference does not cover.
chain=(--chain '1,1,1' --input frame.1.exr --keep-planes)
celfuse bench --device gl "${chain[@]}" --runs 7 --cache warm --schedule per-pass --fov 40 --interfaces copy,apply \
    --json b.json >/dev/null
holds b.json '.cases[0].reference == "unrounded per-pass" and (.results | length == 4 and all(.verified))'

# A tuning result is GL's alone.
export CELFUSE_CACHE=$PWD/cache
alone celfuse tune "${chain[@]}" --seconds 0.1 >tune.txt
prints "schedule (tuned): $(tail -1 tune.txt)" celfuse explain "${chain[@]}" --device gl
prints "schedule: " celfuse explain "${chain[@]}"
no_temporaries
