# shellcheck shell=bash source=../cli/common.sh
source "$CELFUSE_SOURCE/tests/cli/common.sh"

# Two links of radius 2: the first is needed 2 pixels beyond the tile, and the source 4.
chain=(--chain '2,2,1' --schedule '[source link1 link2 tiled walk=tile tile=32x8] [tonemap] lanes=1')
celfuse explain "${chain[@]}" >plan.txt
for words in "2 kernels" "stages  source link1 link2" "halo 4x4" "kept in a local tile of 40x16" \
    "loaded from k0_link2 (6 B)" "24.0 bytes"; do
    grep -qF "$words" plan.txt || fail "the plan lacks '$words': $(<plan.txt)"
done
grep -qE '^  link1 +2x2 +1.69 ' plan.txt || fail "36x12 cells for 32x8 pixels are 1.69 a pixel"

# The printed schedule gives the same program, and that compiles with nothing beside it.
celfuse explain "${chain[@]}" --source >program.cl
celfuse explain --chain 2,2,1 --schedule "$(sed -n 's/^schedule: //p' plan.txt)" --source >again.cl
identical program.cl again.cl
clang -x cl -cl-std=CL1.2 -fsyntax-only -w program.cl

celfuse explain --style classic --graphviz --schedule \
    '[light band] [tint specular shade outline crease line ink rim xray tonemap recompute=light tiled]' >plan.dot
dot -Tsvg plan.dot >plan.svg
[[ $(grep -c 'class="cluster"' plan.svg) == 2 ]] || fail "the graph does not have two kernels"
grep -q recomputed plan.svg || fail "the graph does not mark the recomputed stage"
! grep -qE '>-?[0-9]+:[0-9]+</text>' plan.svg || fail "an edge leads to a node that is not declared"

refused 1 "would be recomputed" celfuse explain --chain 4,2,1 --schedule 'fused direct'
refused 2 "not both" celfuse explain --source --graphviz

# A user's stage fuses, stains only near lines, and is blamed at its own line.
cp "$CELFUSE_SOURCE"/examples/stages/{bleed.cl,wet-ink.ini} .
prints 'line bleed ink' celfuse explain --style wet-ink.ini --schedule fused --source
make_frame frame.exr 64x48
celfuse stylize frame.exr --style wet-ink.ini -o wet.exr
celfuse stylize frame.exr --style wet-ink.ini --set bleed.amount=0 -o dry.exr
oiiotool wet.exr --cut 4x4+3+10 -o wet-near.exr wet.exr --cut 20x20+40+25 -o wet-far.exr \
    dry.exr --cut 4x4+3+10 -o dry-near.exr dry.exr --cut 20x20+40+25 -o dry-far.exr
alike wet-far.exr dry-far.exr 0
! idiff -fail 0.01 wet-near.exr dry-near.exr >difference || fail "the stage stains nothing"

line=$(grep -n 'lane stain' bleed.cl | cut -d: -f1)
sed -i 's/sat(sum/sat(total/' bleed.cl
refused 1 "bleed.cl:$line:" celfuse explain --style wet-ink.ini
[[ $(<stderr) == celfuse:*total* ]] || fail "the message is: $(<stderr)"
sed -i 's/OUTPUT picture half3/OUTPUT picture half9/' bleed.cl
refused 1 "bleed.cl:4:" celfuse explain --style wet-ink.ini
