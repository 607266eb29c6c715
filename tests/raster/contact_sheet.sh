# Renders every model under $CELFUSE_TEST_DATA to work/sheet.png. STYLE and SIZE choose how.
source "$(dirname "$0")/../cli/common.sh"
if [[ ! -d $CELFUSE_TEST_DATA/models ]]; then
    echo "skipped: \$CELFUSE_TEST_DATA has no models"
    exit 77
fi

mkdir tiles
while IFS= read -r -d '' model; do
    tile="tiles/$(basename "$model").png"
    celfuse render "$model" --style "${STYLE:-classic}" --size "${SIZE:-240x180}" -o "$tile" 2>stderr
    [[ ! -s stderr ]] || fail "$model: $(<stderr)"
    [[ $(identify -format '%[fx:standard_deviation > 0.02]' "$tile") == 1 ]] || fail "$tile is blank"
done < <(find "$CELFUSE_TEST_DATA/models" -type f -regex '.*\.\(glb\|gltf\|vrm\|obj\|stl\)' -print0)

montage -font DejaVu-Sans -label %t tiles/* -tile 5x -geometry +3+3 sheet.png
echo "$PWD/sheet.png"
