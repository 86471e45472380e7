#!/usr/bin/env bash
# Improves the network in rounds of self-play, training and a gating match.
set -euo pipefail

usage() {
    cat <<'TEXT'
Usage: scripts/train.sh DIR [OPTIONS]

Each round plays games with the best weights so far, trains a network on the games of the latest
rounds, and keeps it as DIR/best.weights if it passes an SPRT at equal time over the mix of rules.
The same command resumes. To ship the result, copy it over weights/network.weights and rebuild.

  --from-nothing   start from the hand-set tables, and fit tables in the first round
                   [default: start from weights/network.weights]
  --rounds N       [default: 4]
  --shards N       shards in a round [default: 200]
  --games N        games in a shard [default: 500]
  --nodes N        nodes for each self-play move [default: 300]
  --epochs N       [default: 1]
  --gate-games N   the most games that the SPRT may take [default: 20000]
  --gate-time T    time for each of its moves [default: 20ms]
  --seed N         keeps runs on different machines apart [default: 1]
  --shares N       split self-play into N shares, and run them with GNU parallel, one on each core

With --shares, set HOSTS to a list for parallel's --sshlogin to use other machines. They must see
DIR and the toolbox under the same paths.

Set FIVEFOLD to the path of a built `fivefold` to skip the build.
TEXT
}

# Older games were played by weaker networks.
readonly ROUNDS_OF_DATA=2

dir='' from_nothing=false rounds=4 shards=200 games=500 nodes=300 epochs=1 gate_games=20000 gate_time=20ms
seed=1 shares=''
while (($#)); do
    case $1 in
        -h | --help) usage; exit ;;
        --from-nothing) from_nothing=true ;;
        --rounds | --shards | --games | --nodes | --epochs | --gate-games | --gate-time | --seed | --shares)
            name=${1#--}
            printf -v "${name//-/_}" %s "${2:?$1 needs a value}"
            shift ;;
        -*) echo "unknown option $1" >&2; exit 2 ;;
        *) dir=$1 ;;
    esac
    shift
done
[[ -n $dir ]] || { usage >&2; exit 2; }

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
[[ -z $shares ]] || command -v parallel >/dev/null || die "GNU parallel is not installed"
fivefold=$(toolbox)
fivefold=$(realpath "$fivefold")
if $from_nothing && [[ -e $dir/best.weights && (! -d $dir/round-1 || -e $dir/round-1/old.weights) ]]; then
    die "--from-nothing would replace $dir/best.weights, which did not start from nothing; use another folder"
fi
mkdir -p "$dir"
cd "$dir"

# A full disk or a kill leaves the old file, never a cut one.
copy_whole() {
    cp "$1" "$2.partial"
    mv "$2.partial" "$2"
}

play() {
    if [[ -z $shares ]]; then
        "$fivefold" selfplay "$@"
    else
        seq "$shares" | parallel --quote --line-buffer --sshlogin "${HOSTS:-:}" --workdir "$PWD" \
            "$fivefold" selfplay "$@" --threads 1 --share "{}/$shares"
    fi
}

# Whether the new weights of the round in $1 beat its old ones.
passes_gate() {
    "$fivefold" gate --new "$1/new.weights" --old "$1/old.weights" --out "$1/gate.state" \
        --games "$gate_games" --time "$gate_time" --seed "$round" | tee "$1/gate.txt" || exit
    [[ $(tail -n 1 "$1/gate.txt") == passed ]]
}

$from_nothing || [[ -e best.weights ]] || copy_whole "$root/weights/network.weights" best.weights

for ((round = 1; round <= rounds; round++)); do
    here=round-$round
    [[ -e $here/done ]] && continue
    echo "== round $round of $rounds"
    mkdir -p "$here"
    player=(--weights "$here/old.weights") model=(--model network)
    if $from_nothing && ((round == 1)); then
        player=(--hand-set) model=(--model tables)
    else
        [[ -e $here/old.weights ]] || copy_whole best.weights "$here/old.weights"
        if [[ $(head -n 1 "$here/old.weights") != *tables* ]]; then
            model+=(--from "$here/old.weights")
        fi
    fi
    play --out "$here/games" --shards "$shards" --games "$games" --nodes "$nodes" \
        --seed $((seed * 1000 + round)) "${player[@]}"

    data=()
    for ((past = round; past > 0 && past > round - ROUNDS_OF_DATA; past--)); do
        data+=("round-$past/games")
    done
    [[ -e $here/new.weights ]] ||
        "$fivefold" train "${data[@]}" --out "$here/new.weights" --epochs "$epochs" --seed "$round" "${model[@]}"

    if [[ ! -e $here/old.weights ]] || passes_gate "$here"; then
        copy_whole "$here/new.weights" best.weights
        echo "round $round: the new weights are now $dir/best.weights"
    else
        echo "round $round: the new weights did not pass their gate"
    fi
    touch "$here/done"
done
