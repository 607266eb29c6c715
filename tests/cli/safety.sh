# Nothing is lost or leaked, and a farm's bare surroundings are enough.
source "$(dirname "$0")/common.sh"
make_frame frame.exr 64x48
classic frame.exr -o clean.png

# warns WORDS COMMAND...: it succeeds after one line that holds WORDS.
warns() { refused 0 "warning: $1" "${@:2}"; }

echo '; edited' >mine.ini
refused 1 "mine.ini exists" celfuse styles classic --save mine.ini
[[ $(<mine.ini) == '; edited' ]] || fail "the edits are gone"
celfuse styles classic --save mine.ini --force
prints "extends = classic" cat mine.ini

# A stored style that breaks a list's rule still loads, but a --set may not break one.
printf '//!%s\n' 'OUTPUT picture half3' 'PARAM starts floats 0.5 rising' 'PARAM tints colors 1 per=starts' >own.cl
echo 'INLINE vec3 stage(PIXEL) { return grey(0.0f); }' >>own.cl
echo 'stages = own.cl' >own.ini
printf 'extends = own.ini\nown.starts = 0.6 0.3\n' >falling.ini
warns "own.starts falls" celfuse styles falling.ini
refused 1 "own.starts falls" celfuse styles own.ini --set 'own.starts=0.6 0.3'
refused 1 "own.tints is unused" celfuse styles own.ini --set own.tints=#f00,#0f0
celfuse styles own.ini --set own.tints=#f00,#0f0 --set 'own.starts=0.2 0.4' >/dev/null

for mode in 600 664 440; do
    for output in kept$mode.png kept$mode.exr; do
        install -m $mode /dev/null "$output"
        classic frame.exr -o "$output"
        [[ -s $output && $(stat -c %a "$output") == "$mode" ]] || fail "$output lost its mode"
    done
done

mkdir links store
echo old >store/old.png
ln -s ../store/old.png links/relative.png
ln -s relative.png links/chain.png
ln -s "$PWD/store/new.png" links/dangling.png
ln -s loop.png links/loop.png
classic frame.exr -o links/chain.png
classic frame.exr -o links/dangling.png
refused 1 "symbolic links" classic frame.exr -o links/loop.png
[[ -z $(find links -type f) ]] || fail "a link was replaced"
identical store/old.png clean.png
identical store/new.png clean.png
no_temporaries

# Blender writes -0002 where printf writes -001.
for number in -0002 -001 0000 0003 0005; do ln frame.exr "walk.$number.exr"; done
warns "walk.####.exr lacks 3 frames: 1-2,4" classic 'walk.####.exr' -o 'out/#.png'
[[ $(ls out | sort -n | xargs) == "-2.png -1.png 0.png 3.png 5.png" ]] || fail "out holds $(ls out)"
: >out/-2.png
[[ -z $(classic 'walk.####.exr' --frames -2-0 --skip-existing -o 'out/#.png' 2>&1) ]] || fail "a warning"
identical out/-2.png clean.png

# Short and long texts fail at different moments.
to_full_device() { "$@" >/dev/full; }
to_nothing() { "$@" >&-; }
for place in to_full_device to_nothing; do
    refused 1 "standard output" $place celfuse --version
    refused 1 "standard output" $place celfuse styles toon --reference
    refused 1 "standard output" $place stdbuf -o0 env ASAN_OPTIONS=verify_asan_link_order=0 "$CELFUSE" styles
    refused 1 "standard output" $place classic frame.exr -o -
done

# Homes that not even root can write in.
mkdir tmp
on_farm() { env -u POCL_CACHE_DIR -u XDG_CACHE_HOME -u HOME TMPDIR="$PWD/tmp" "$@"; }
for home in HOME=/proc/self HOME=/dev/null "HOME=$PWD/absent" XDG_CACHE_HOME=/proc NO_HOME=; do
    rm -f farm.png
    on_farm "$home" "$CELFUSE" stylize --style classic frame.exr -o farm.png
    identical farm.png clean.png
done
private=tmp/celfuse-cache-$(id -u)
[[ $(echo tmp/*) == "$private" && $(stat -c %a "$private") == 700 && ! -e absent ]] || fail "$(ls -l tmp)"
rm -r "$private" && mkdir -m 777 "$private"
on_farm "$CELFUSE" devices >/dev/null
[[ -z $(ls "$private") ]] || fail "a folder that others can write in became the cache"
