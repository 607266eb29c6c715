# A renderer's file gives one picture on OpenCL and on GL's compute shaders.
# shellcheck shell=bash source=../cli/common.sh
source "$CELFUSE_SOURCE/tests/cli/common.sh"
frame=${CELFUSE_TEST_DATA:-}/exr/blender/cycles_f32_zip.exr
[[ -f $frame ]] || { echo "skipped: there is no $frame" && exit 77; }

classic "$frame" -o cl.png
classic "$frame" -o gl.png --device gl
alike cl.png gl.png 0.008 0.2
