#!/usr/bin/env bash
# Usage: gauntlet.sh FOLDER [OPTIONS]
#
# Plays Fivefold against every engine in FOLDER: each program in it, and each pbrain-* program
# one folder down. Outside Windows, an .exe is run with wine.
#
#   gauntlet.sh ~/engines --rule standard --games 200 --turn-time 200ms
set -eo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

[[ -d ${1:-} ]] || die "give a folder of engines first; see --help"
folder=${1%/}
shift

opponents=()
for file in "$folder"/* "$folder"/*/pbrain-*; do
    name=${file#"$folder"/}
    name=${name//=/_}
    if [[ ! -f $file || $file == *.dll || $file == *.so ]]; then
        continue
    elif [[ $file == *.exe && -z $suffix ]]; then
        opponents+=(--engine "$name=wine \"${file##*/}\"" --set "$name.dir=${file%/*}")
    elif [[ -x $file ]]; then
        opponents+=(--engine "$name=$file")
    fi
done
((${#opponents[@]} > 0)) || die "there is no engine in $folder"

fivefold=$(toolbox)
exec "$fivefold" tournament --gauntlet --engine Fivefold=pbrain-fivefold "${opponents[@]}" "$@"
