#!/usr/bin/env bash
# Improves the network in rounds of self-play, training and a gating match.
set -euo pipefail

usage() {
    cat <<'TEXT'
Usage: scripts/train.sh DIR [OPTIONS]

Each round plays games with the best weights so far, trains a network on the games of the latest
rounds, and keeps it as DIR/best.weights if it wins a match at equal time. The same command
resumes. To ship the result, copy it over weights/network.weights and rebuild.

  --from-nothing   start from the hand-set tables, and fit tables in the first round
                   [default: start from weights/network.weights]
  --rounds N       [default: 4]
  --shards N       shards in a round [default: 200]
  --games N        games in a shard [default: 500]
  --nodes N        nodes for each self-play move [default: 300]
  --epochs N       [default: 1]
  --gate-games N   games in the gating match [default: 1600]
  --gate-time T    time for each of its moves [default: 20ms]
  --seed N         keeps runs on different machines apart [default: 1]

Set FIVEFOLD to the path of a built `fivefold`, with the engine beside it, to skip the build.
TEXT
}

# Older games were played by weaker networks.
readonly ROUNDS_OF_DATA=2

dir='' from_nothing=false rounds=4 shards=200 games=500 nodes=300 epochs=1 gate_games=1600 gate_time=20ms seed=1
while (($#)); do
    case $1 in
        -h | --help) usage; exit ;;
        --from-nothing) from_nothing=true ;;
        --rounds | --shards | --games | --nodes | --epochs | --gate-games | --gate-time | --seed)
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
command -v jq >/dev/null || die "this script needs jq"
fivefold=$(toolbox)
fivefold=$(realpath "$fivefold")
mkdir -p "$dir"
cd "$dir"

# Whether the weights in $1 score more than half against those in $2; the games go to $3.
wins_gate() {
    "$fivefold" tournament --out "$3" --games "$gate_games" --turn-time "$gate_time" --seed "$round" \
        --engine "new=pbrain-fivefold --weights $1" --engine "old=pbrain-fivefold --weights $2" || exit
    jq -e '.pairings[0].wins > .pairings[0].losses' "$3/results.json" >/dev/null
}

$from_nothing || [[ -e best.weights ]] || cp "$root/weights/network.weights" best.weights

for ((round = 1; round <= rounds; round++)); do
    here=round-$round
    [[ -e $here/done ]] && continue
    echo "== round $round of $rounds"
    mkdir -p "$here"
    player=(--weights "$here/old.weights") model=(--model network)
    if $from_nothing && ((round == 1)); then
        player=(--hand-set) model=(--model tables)
    else
        [[ -e $here/old.weights ]] || cp best.weights "$here/old.weights"
        if [[ $(head -n 1 "$here/old.weights") != *tables* ]]; then
            model+=(--from "$here/old.weights" --learning-rate 0.0014)
        fi
    fi
    "$fivefold" selfplay --out "$here/games" --shards "$shards" --games "$games" --nodes "$nodes" \
        --seed $((seed * 1000 + round)) "${player[@]}"

    data=()
    for ((past = round; past > 0 && past > round - ROUNDS_OF_DATA; past--)); do
        data+=("round-$past/games")
    done
    [[ -e $here/new.weights ]] ||
        "$fivefold" train "${data[@]}" --out "$here/new.weights" --epochs "$epochs" --lookahead 0.65 \
            --seed "$round" "${model[@]}"

    if [[ ! -e $here/old.weights ]] || wins_gate "$here/new.weights" "$here/old.weights" "$here/gate"; then
        cp "$here/new.weights" best.weights
        echo "round $round: the new weights are now $dir/best.weights"
    else
        echo "round $round: the new weights lost their gate"
    fi
    touch "$here/done"
done
