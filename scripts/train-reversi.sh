#!/usr/bin/env bash
# Trains the Reversi pattern weights from nothing, in rounds of self-play and fitting.
set -euo pipefail

usage() {
    cat <<'TEXT'
Usage: scripts/train-reversi.sh DIR [OPTIONS]

The classic evaluation plays the first round, and each round's weights play the next. The same
command resumes. To ship the result, copy DIR/reversi.weights to weights/ and rebuild.

  --games N    games in a shard; time and memory grow in step with it [default: 2000]
  --deeper N   plies to add to the searches of the last four rounds [default: 0]
  --rounds N   stop after this round [default: 8]
  --seed N     [default: 1]

Set FIVEFOLD_REVERSI to the path of a built `fivefold-reversi` to skip the build.
TEXT
}

# Early weights are so rough that many shallow games, judged by how they ended, teach the most.
# Later rounds search deeper, trust the search more and keep the games of earlier rounds.
readonly PLAN=(
    # shards, depth, solved squares, lookahead, first round of data, passes
    "6   2  8  0.95 1 15"
    "15  2  8  0.9  2 15"
    "30  2  8  0.9  3 20"
    "50  2  8  0.85 4 20"
    "50  3  9  0.8  4 20"
    "80  3  9  0.8  5 25"
    "70  4 10  0.75 5 25"
    "75  4 10  0.7  5 30"
)
readonly FIRST_DEEP_ROUND=5

dir='' games=2000 deeper=0 rounds=${#PLAN[@]} seed=1
while (($#)); do
    case $1 in
        -h | --help) usage; exit ;;
        --games | --deeper | --rounds | --seed)
            [[ ${2:-} =~ ^(0|[1-9][0-9]{0,5})$ ]] || { echo "$1 needs a whole number" >&2; exit 2; }
            printf -v "${1#--}" %s "$2"
            shift ;;
        -*) echo "unknown option $1" >&2; exit 2 ;;
        *) dir=$1 ;;
    esac
    shift
done
[[ -n $dir ]] || { usage >&2; exit 2; }

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
((1 <= rounds && rounds <= ${#PLAN[@]})) || die "--rounds goes from 1 to ${#PLAN[@]}"
if [[ -z ${FIVEFOLD_REVERSI:-} ]]; then
    cargo build --release --bin fivefold-reversi --manifest-path "$root/Cargo.toml" --target-dir "$target"
fi
engine=$(realpath "${FIVEFOLD_REVERSI:-$target/release/fivefold-reversi$suffix}")
mkdir -p "$dir"
cd "$dir"

player=(--evaluation classic) start=()
for ((round = 1; round <= rounds; round++)); do
    read -r shards depth solved lookahead first passes <<<"${PLAN[round - 1]}"
    if ((round >= FIRST_DEEP_ROUND)); then
        depth=$((depth + deeper)) solved=$((solved + deeper))
    fi
    echo "== round $round of $rounds"
    # On a finished round, this only checks that its games were made with these options.
    "$engine" selfplay --out "round-$round" --shards "$shards" --games "$games" --depth "$depth" \
        --solve-within "$solved" --seed $((seed * 100 + round)) "${player[@]}"

    data=() weights=round-$round.weights
    for ((past = first; past <= round; past++)); do
        data+=("round-$past")
    done
    [[ -e $weights ]] ||
        "$engine" fit "${data[@]}" --out "$weights" --lookahead "$lookahead" --passes "$passes" "${start[@]}"
    player=(--weights "$weights") start=(--from "$weights")
done
cp "$weights" reversi.weights
echo "the weights are in $dir/reversi.weights"
