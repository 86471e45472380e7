#!/usr/bin/env bash
# Usage: sprt.sh [REVISION] [OPTIONS]
#
# Tests the working tree ("new") against a git revision ("base", by default HEAD), until the gain
# is shown to be 0 or 10 Elo, at 100 ms a move. Give --sprt for other bounds.
#
#   sprt.sh main --sprt 0,30 --turn-time 50ms
set -eo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

revision=HEAD
if [[ ${1:--} != -* ]]; then
    revision=$1
    shift
fi
commit=$(git -C "$root" rev-parse --verify --quiet "$revision^{commit}") || die "unknown revision $revision"

# Builds the engine of a source folder in a target folder, and prints the path of a copy that
# later builds leave alone.
engine() {
    (cd "$1" && cargo build --release --bin pbrain-fivefold --target-dir "$2" >&2) || return
    local built=$2/release/pbrain-fivefold$suffix copy
    copy=$target/sprt/pbrain-$(git hash-object "$built")$suffix
    [[ -e $copy ]] || cp "$built" "$copy" || return
    echo "$copy"
}

mkdir -p "$target/sprt"
target=$(cd "$target" && pwd)
source_folder=$target/sprt/$commit
rm -rf "$source_folder"
mkdir "$source_folder"
git -C "$root" archive "$commit" | tar -x -C "$source_folder"
base=$(engine "$source_folder" "$source_folder-build")
new=$(engine "$root" "$target")

[[ " $*" == *" --sprt"* ]] || set -- --sprt 0,10 "$@"
has_limit "$@" || set -- --turn-time 100ms "$@"
fivefold=$(toolbox)
exec "$fivefold" tournament --engine "new=$new" --engine "base=$base" "$@"
