#!/usr/bin/env bash
# Usage: spread.sh SHARES DIR [OPTIONS]
#
# Splits a tournament into SHARES shares, runs them with GNU parallel, one on each core, and merges
# them into DIR. The same command resumes.
#
# Set HOSTS to a list for parallel's --sshlogin to use other machines. They must see this folder,
# the toolbox and the engines under the same paths. Set PARALLEL for its other options.
#
#   HOSTS=:,8/node1,8/node2 spread.sh 32 results --games 4000 --nodes 20000
set -eo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

[[ ${1:-} =~ ^[1-9][0-9]*$ && -n ${2:-} ]] || die "give the number of shares and a folder first; see --help"
command -v parallel >/dev/null || die "GNU parallel is not installed"
shares=$1
out=$2
shift 2

[[ " $*" == *" --concurrency"* ]] || set -- --concurrency 1 "$@"
fivefold=$(toolbox)

# parallel is given whole commands, since it would replace {} and the like in any argument.
quoted() {
    local word quote="'\\''"
    for word; do
        printf "'%s' " "${word//\'/$quote}"
    done
}

folders=()
commands=()
for ((share = 1; share <= shares; share++)); do
    folders+=("$out/shares/$share")
    tournament=$(quoted "$fivefold" tournament "$@" --shard "$share/$shares" --out "$out/shares/$share")
    commands+=("cd $(quoted "$PWD")&& $tournament")
done

printf '%s\0' "${commands[@]}" |
    parallel --null --tagstring '{#}' --line-buffer --sshlogin "${HOSTS:-:}" >/dev/null
exec "$fivefold" report "${folders[@]}" --out "$out"
