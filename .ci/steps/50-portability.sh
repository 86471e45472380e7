#!/bin/bash
# The Gomocup zip under wine, and the Linux engine on processors without AVX2: each must search
# exactly as the native engine does, and pass the protocol tests of the rules.
# With --prepare, it only installs the tools and builds the zip.
set -euo pipefail

readonly WINDOWS=x86_64-pc-windows-gnu
readonly NATIVE=$PWD/target/debug/pbrain-fivefold
readonly BENCH_DEPTH=6

install_tools() {
    local packages=(gcc-mingw-w64-x86-64-win32 wine wine64 qemu-user jq zip unzip)
    if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
    fi
}

# Where rustup cannot add the target, scripts/package.sh builds it from conda-forge's rust-src.
install_windows_target() {
    if [[ -d $(rustc --print sysroot)/lib/rustlib/$WINDOWS ]]; then
        return
    elif ! command -v micromamba >/dev/null; then
        rustup target add "$WINDOWS"
        return
    fi
    local version
    version=$(rustc --version | cut -d' ' -f2)
    export RUST_SRC=${RUST_SRC:-$HOME/.cache/rust-src-$version}
    [[ -d $RUST_SRC ]] || micromamba create -y -q -p "$RUST_SRC" -c conda-forge --no-deps "rust-src=$version"
}

# Every move, score and node count, without the speed.
bench() {
    timeout 120 "$1" bench --depth "$BENCH_DEPTH" | sed -E 's/ [0-9]+ nps//'
}

# Takes a name, and the command that runs the engine.
check_engine() {
    local wrapper=$scratch/$1 result
    shift
    printf '#!/bin/bash\nexec %s"$@"\n' "$(printf '%q ' "$@")" >"$wrapper"
    chmod +x "$wrapper"
    result=$(bench "$wrapper")
    diff <(echo "$expected") <(echo "$result")
    echo "${wrapper##*/}: ${result##*$'\n'}, as on this processor"
    FIVEFOLD_TEST_ENGINE=$wrapper timeout 240 cargo test --locked --quiet --test protocol -- rules:: process::end
}

clean_up() {
    wineserver --kill || true
    wineserver --wait || true
    rm -rf "$scratch"
}

install_tools
install_windows_target
archive=$(scripts/package.sh gomocup)
[[ ${1:-} != --prepare ]] || exit 0

scratch=$(mktemp -d)
export WINEPREFIX=$scratch/prefix
trap clean_up EXIT

cargo test --locked --quiet --test protocol --no-run
expected=$(bench "$NATIVE")
[[ $expected =~ [1-9][0-9]*\ nodes$ ]]

# The first x86-64 processors lack even POPCNT.
check_engine qemu64 qemu-x86_64 -cpu qemu64 "$NATIVE"
reversi=(target/debug/fivefold-reversi analyse f5d6c3 --depth 9 --json)
analysis=$("${reversi[@]}")
[[ $(qemu-x86_64 -cpu qemu64 "${reversi[@]}") == "$analysis" ]]

unzip -q "$archive" -d "$scratch/zip"
[[ $(cd "$scratch/zip" && echo *.exe) == pbrain-fivefold.exe ]]
grep -q "^======== clap " "$scratch/zip/THIRD-PARTY-NOTICES.txt"
# A server that stays up saves each launch its start-up.
mkdir "$WINEPREFIX"
wineserver --persistent
timeout 180 scripts/wine.sh wineboot --init >/dev/null 2>&1
check_engine wine "$PWD/scripts/wine.sh" "$scratch/zip/pbrain-fivefold.exe"
