#!/bin/sh
# A real browser parses the pages that report_test left in the folder $1. Hostile names must give
# the same elements and attributes as plain ones, and arrive as text.
set -eu
command -v chromium >/dev/null || { echo "skipped: chromium is not installed"; exit 77; }
pages=$(cd "$1" && pwd)

for page in plain hostile; do
    chromium --headless --no-sandbox --disable-gpu --user-data-dir="$PWD/profile" \
        --disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' \
        --dump-dom "file://$pages/$page.html" >"$page.dom" 2>"$page.log"
    # The browser quotes every attribute, and escapes the brackets in text.
    sed 's/="[^"]*"//g' "$page.dom" | grep -o '<[^>]*>' >"$page.tags"
done

grep -q '<circle' plain.tags
diff plain.tags hostile.tags
grep -qF '&lt;script&gt;alert(1)&lt;/script&gt;' hostile.dom
