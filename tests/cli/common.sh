# Sourced by each test of the command. It works in an empty folder, and stops at the first failure.
set -euo pipefail
rm -rf work && mkdir work && cd work

fail() {
    echo "FAILED at line ${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

celfuse() { "$CELFUSE" "$@"; }
classic() { celfuse stylize --style classic "$@"; }

# refused STATUS WORDS COMMAND...: it exits with STATUS after one line that holds WORDS.
refused() {
    local expected=$1 words=$2 status=0
    shift 2
    "$@" >stdout 2>stderr || status=$?
    [[ $status == "$expected" && $(wc -l <stderr) == 1 && $(<stderr) == *"$words"* ]] ||
        fail "$* exited with $status, saying: $(<stderr)"
}

# prints WORDS COMMAND...
prints() {
    local words=$1 output
    shift
    output=$("$@")
    [[ $output == *"$words"* ]] || fail "$* printed: $output"
}

identical() { cmp "$1" "$2" || fail "$1 and $2 differ"; }

# alike A B TOLERANCE [PERCENT]: at most PERCENT of the pixels differ by more than TOLERANCE.
alike() {
    [[ -s $1 ]] && cmp -s "$1" "$2" && return # idiff takes a quarter of a second to start
    idiff -fail "$3" -failpercent "${4:-0}" -warn 1e30 "$1" "$2" >difference ||
        fail "$1 and $2 differ: $(<difference)"
}

no_temporaries() { [[ -z $(find . -name '*.part') ]] || fail "a temporary file is left"; }

# make_frame FILE SIZE [X]: a lit orange box, X pixels from the left and near the top, before a wall
# that darkens downwards. Frames have one layout, so that they share one kernel.
make_frame() {
    local x=${3:-8}
    oiiotool --pattern "fill:top=0.5,0.5,0.5,0.5,0.5,0.5,0,0,1,9:bottom=0.1,0.1,0.1,0.5,0.5,0.5,0,0,1,9" \
        "$2" 10 --fill:color=0.8,0.4,0.08,1,0.5,0.1,0,0.6,0.8,4 "20x12+$x+6" \
        --chnames R,G,B,albedo.R,albedo.G,albedo.B,N.X,N.Y,N.Z,Z -d float -o "$1"
}
