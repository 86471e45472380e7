#!/usr/bin/env bash
# Usage: gauntlet.sh FOLDER [OPTIONS]
#
# Builds Fivefold and runs `fivefold tournament --against FOLDER`: a gauntlet against every engine
# in FOLDER, zipped or not. Outside Windows, an .exe is run with wine.
#
#   gauntlet.sh ~/engines --rule standard --games 200 --turn-time 200ms
set -eo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

[[ -d ${1:-} ]] || die "give a folder of engines first; see --help"
fivefold=$(toolbox)
exec "$fivefold" tournament --engine Fivefold=pbrain-fivefold --against "$@"
