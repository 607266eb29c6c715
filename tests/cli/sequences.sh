# Whole sequences: ranges, farms, pipes, bad frames and interruptions.
source "$(dirname "$0")/common.sh"
for frame in 1 2 3 4 5; do make_frame walk.000$frame.exr 64x48 $((frame * 6)); done
holds() { [[ $(cd "$1" && echo *) == "$2" ]] || fail "$1 holds $(ls "$1")"; }

classic 'walk.####.exr' -o 'all/#.png'
holds all "1.png 2.png 3.png 4.png 5.png"
cmp -s all/1.png all/2.png && fail "two frames are the same"
classic walk.%04d.exr --frames 1-5x2 -o odd/toon_%02d.png
holds odd "toon_01.png toon_03.png toon_05.png"
refused 2 "put #### in its name" classic 'walk.####.exr' -o one.png
refused 1 "replace an input" classic 'walk.####.exr' -o walk.%04d.exr
refused 1 "no file matches" classic 'run.####.exr' -o '#.png'

# A frame does not depend on the others: alone, or split over processes that share a cold cache.
cp walk.0004.exr 'take#4.exr'
classic 'take#4.exr' -o 'take#4.png'
identical 'take#4.png' all/4.png
CELFUSE_CACHE=$PWD/cache parallel --will-cite -j 3 --halt now,fail=1 -q \
    "$CELFUSE" stylize --style classic 'walk.####.exr' --frames {} -o 'farm/#.png' ::: 1-2 3 4-5
diff -r all farm

# A saved G-buffer's hints count for its own frame alone, and give way to the user.
mkdir hinted
hint() { oiiotool walk.0001.exr --attrib celfuse/version 1 --attrib celfuse/hints "$2" -o "hinted/$1.exr"; }
hint 1 $'no.such=1\nband.shadow=0.1'
hint 2 $'[no.such]\nband.shadow=0.1'
classic 'hinted/#.exr' -o 'hinted/#.png'
classic walk.0001.exr --set band.shadow=0.1 -o dark.png
classic hinted/1.exr --set band.shadow=0.5 -o overruled.png
identical hinted/1.png dark.png
identical hinted/2.png all/1.png
identical overruled.png all/1.png

echo kept >farm/2.png
rm farm/3.png
classic 'walk.####.exr' --skip-existing -o 'farm/#.png'
[[ $(<farm/2.png) == kept ]] || fail "an existing frame was made again"
identical farm/3.png all/3.png

classic 'walk.####.exr' -o - | tee piped | ffmpeg -v error -f image2pipe -i - -c:v ffv1 walk.mkv
identical piped <(cat all/*.png)
prints 5 ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 walk.mkv
to_full_device() { classic 'walk.####.exr' -o - >/dev/full; }
refused 1 "standard output" to_full_device

# The bar is for terminals only.
script -qec "'$CELFUSE' stylize --style classic 'walk.####.exr' -o 'bar/#.png'" /dev/null >terminal
grep -q '5/5 frames' terminal || fail "no progress bar on a terminal"
[[ -z $(classic 'walk.####.exr' -o 'bar/#.png' 2>&1) ]] || fail "a success printed something"

# A damaged frame and a missing one are reported, and the others finish.
mkdir bad
cp walk.000[135].exr bad
head -c 600 walk.0002.exr >bad/walk.0002.exr
status=0
classic 'bad/walk.####.exr' --frames 1-5 -o 'rest/#.png' 2>stderr || status=$?
[[ $status == 1 && $(<stderr) == *walk.0002.exr*walk.0004.exr*"2 of 5 frames"* ]] || fail "$(<stderr)"
holds rest "1.png 3.png 5.png"
identical rest/5.png all/5.png

# However a job ends, every file under a final name is whole.
mkdir long
for frame in $(seq 2000); do echo "long/$frame.exr"; done | xargs -n1 ln walk.0001.exr
set -m # so that background jobs do not ignore SIGINT
for signal in INT TERM KILL; do
    "$CELFUSE" stylize --style classic 'long/#.exr' -o "$signal/#.png" &
    until [[ -e $signal/3.png ]]; do kill -0 $! || fail "the job ended early"; done
    kill -$signal $!
    wait $! && fail "SIG$signal went unnoticed"
    for picture in "$signal"/*.png; do identical "$picture" all/1.png; done
    [[ $signal == KILL ]] || no_temporaries
done
