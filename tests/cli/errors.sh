# Wrong usage and bad input: one line, the right status, and nothing lost.
source "$(dirname "$0")/common.sh"
make_frame frame.exr 64x48

prints stylize celfuse --help
prints --depth-encoding celfuse stylize --help
prints --layer celfuse help info
refused 2 "no command 'paint'" celfuse paint
refused 2 "no option --colour-me" celfuse stylize --colour-me
refused 2 "-o needs a value" classic frame.exr -o
refused 2 "no output" classic frame.exr
refused 2 "no G-buffer" celfuse stylize -o out.png
refused 2 "unexpected 'b.exr'" celfuse stylize a.exr b.exr -o out.png
refused 2 ".png, .jpg" classic frame.exr -o out.tif
refused 2 "stage.key=value" classic frame.exr -o out.png --set band
refused 2 "between 0 and 180" classic frame.exr -o out.png --fov 33,5
refused 2 "--fov" classic frame.exr -o out.png --fov 30 --ortho 4
refused 2 "beyond --near" classic frame.exr -o out.png --near 2 --far 1
refused 2 "linear, radial" classic frame.exr -o out.png --depth-encoding deep
refused 2 "need an .exr" classic frame.exr -o out.png --show line,depth
refused 2 "frame number" classic frame.exr -o 'out.####.png' --frames 1-3

# No failure touches an earlier output.
echo earlier >out.png
cp out.png earlier
oiiotool frame.exr --ch R,G,B -o beauty.exr --resize 32x24 -o small.exr
head -c 700 frame.exr >short.exr
: >empty.exr
mkdir no_drivers
bare=(env OCL_ICD_VENDORS="$PWD/no_drivers" __EGL_VENDOR_LIBRARY_FILENAMES=)
refused 1 OpenCL "${bare[@]}" "$CELFUSE" stylize --style classic frame.exr -o out.png
refused 1 OpenCL "${bare[@]}" "$CELFUSE" devices
refused 1 abacus classic frame.exr --device abacus -o out.png
refused 1 "--albedo. The file holds rgba" classic beauty.exr -o out.png
refused 1 "pass --color FILE" classic --albedo beauty.exr -o out.png
refused 1 "--fov DEGREES" celfuse stylize frame.exr --style glossy -o out.png
refused 1 "small.exr is 32x24" classic frame.exr --albedo small.exr -o out.png
refused 1 absent.exr classic absent.exr -o out.png
refused 1 absent.png classic frame.exr --normal absent.png -o out.png
refused 1 short.exr classic short.exr -o out.png
refused 1 "empty.exr: it is empty" classic empty.exr -o out.png
refused 1 band.shadwo classic frame.exr --set band.shadwo=1 -o out.png
refused 1 nonesuch celfuse stylize frame.exr --style nonesuch -o out.png
refused 1 nonesuch classic frame.exr --show nonesuch -o out.png
refused 1 "--near and --far" classic frame.exr --depth-encoding gl -o out.png
refused 1 "--fov" classic frame.exr --depth-encoding radial -o out.png
identical out.png earlier

# An output never replaces an input, however it is spelled.
cp frame.exr copy.exr
ln -s frame.exr link.exr
oiiotool --pattern fill:left=0:right=1 8x1 1 -d uint8 -o ramp.png
refused 1 "replace an input" classic frame.exr -o ../work/frame.exr
refused 1 "replace an input" classic link.exr -o frame.exr
refused 1 "replace an input" classic frame.exr --albedo beauty.exr -o beauty.exr
refused 1 "replace an input" classic frame.exr --set band.lut=ramp.png -o ramp.png
celfuse styles classic --save mine.ini
refused 1 "replace an input" celfuse styles mine.ini --save ./mine.ini
refused 1 "replace an input" classic frame.exr -o new/../frame.exr
refused 1 "replace an input" classic newer/../frame.exr -o newer/../frame.exr
refused 1 "replace an input" classic frame.exr --set band.lut=ramp.png -o a/b/../../ramp.png
cp frame.exr 2.exr
refused 1 "replace an input" classic '#.exr' --frames 1-2 -o 'take/../#.exr'
refused 2 "is an input" celfuse bench --input frame.exr --json records/../frame.exr
refused 2 "another report" celfuse bench --json same/../report --csv ./report
refused 1 "replace an input" celfuse bench --set band.lut=ramp.png --csv tables/../ramp.png
refused 2 "two outputs" celfuse render --scene showcase -o c/../both.exr --save-gbuffer both.exr
identical frame.exr copy.exr
identical 2.exr copy.exr

# A limit on the size of files stands in for a full disk. The kernels are in the cache by then.
with_little_room() (
    ulimit -f 4096
    classic "$@"
)
oiiotool --pattern noise:type=uniform:min=0.1:max=1 800x800 10 \
    --chnames R,G,B,albedo.R,albedo.G,albedo.B,N.X,N.Y,N.Z,Z -d float --compression none -o noise.exr
classic noise.exr --show color -o roomy.pfm
for output in out.pfm out.exr; do
    cp earlier $output
    refused 1 "cannot write $output" with_little_room noise.exr --show color -o $output
    identical $output earlier
done
mkdir folder.png
refused 1 "cannot write folder.png" classic frame.exr -o folder.png
no_temporaries

# Oversized and short files are refused from their headers, within little memory and time.
capped() (
    [[ $SANITIZED == 1 ]] || ulimit -v 400000 # AddressSanitizer reserves terabytes
    ulimit -t 5
    celfuse "$@"
)
printf 'PF\n40000 40000\n-1\n' >huge.pfm
printf 'PF\n30000 30000\n-1\n' >short.pfm
refused 1 "huge.pfm is 40000x40000" capped info huge.pfm
refused 1 short.pfm capped info short.pfm
refused 1 short.exr capped info short.exr
if [[ $SANITIZED == 0 ]]; then
    oiiotool frame.exr --fullsize 32000x32000+100+100 -o vast.exr
    refused 1 "vast.exr: out of memory" capped info vast.exr --gloss ramp.png # which ends the overscan
fi
