#!/bin/bash
# Prints the licence notices of everything that is compiled into the programs for a target.
#
# Usage: scripts/notices.sh TARGET
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ $# != 1 || $1 == -* ]]; then
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "scripts/$(basename "$0")"
    [[ ${1:-} == --help || ${1:-} == -h ]]
    exit
fi

# Macros and build scripts leave no code of their own in the programs.
used=$(cargo tree --locked --target "$1" --edges normal,no-proc-macro --prefix none --format '{p}' | cut -d' ' -f1,2)
packages=$(cargo metadata --locked --format-version 1 --filter-platform "$1" | jq -r '
    .packages[] | select(.source != null)
    | ["\(.name) v\(.version)", .license // "see its licence file", .manifest_path, (.authors | join(", "))] | @tsv')

cat <<'TEXT'
Fivefold's programs hold code of the Rust standard library (MIT OR Apache-2.0, copyright The Rust
Project Contributors) and of the crates below. SQLite, which libsqlite3-sys holds, is in the public
domain. The Windows programs also hold start-up code of mingw-w64 and of GCC's runtime library.
TEXT
if [[ $1 == *windows-gnu ]]; then
    printf '\n======== mingw-w64\n\n'
    cat /usr/share/doc/mingw-w64-common/copyright
fi
while IFS=$'\t' read -r package licence manifest authors; do
    grep -qxF "$package" <<<"$used" || continue
    printf '\n======== %s (%s)\n%s\n' "$package" "$licence" "$authors"
    find "${manifest%/*}" -maxdepth 2 -type f \
        \( -iname 'licen[sc]e*' -o -iname 'copying*' -o -iname 'copyright*' -o -iname 'notice*' \) -print0 |
        sort -z | xargs -0 --no-run-if-empty awk 'FNR == 1 { print "" } { print }'
done <<<"$packages"
