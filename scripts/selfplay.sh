#!/usr/bin/env bash
# Usage: selfplay.sh [OPTIONS]
#
# Plays Fivefold against itself: 100 games at 100 ms a move, unless told otherwise.
# The engines are named fivefold-1 and fivefold-2, so time odds are, for example:
#
#   selfplay.sh --set fivefold-2.turn-time=50ms
set -eo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

has_limit "$@" || set -- --turn-time 100ms "$@"
fivefold=$(toolbox)
exec "$fivefold" tournament "$@"
