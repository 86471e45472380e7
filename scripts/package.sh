#!/bin/bash
# Builds the release archives into target/package, on x86-64 Linux. See docs/windows.md.
#
# Usage: scripts/package.sh [gomocup] [windows] [linux] [botzone] [botzone-keep-running]
# The default is the first four. For the last two, see docs/reversi.md.
set -euo pipefail
if [[ " $* " == *" --help "* || " $* " == *" -h "* ]]; then
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
    exit
fi
cd "$(dirname "$0")/.."

readonly WINDOWS=x86_64-pc-windows-gnu
readonly LINUX=x86_64-unknown-linux-gnu
# Debian 12's.
readonly NEWEST_GLIBC=2.36
readonly NOTICES=THIRD-PARTY-NOTICES.txt
readonly MAX_GOMOCUP_BYTES=8000000
readonly MAX_BOTZONE_BYTES=4000000
readonly SYSTEM_DLLS='^(api-ms-win-.*|advapi32|bcrypt|bcryptprimitives|combase|kernel32|msvcrt|ntdll|ole32|shell32|userenv|ws2_32)\.dll$'
readonly TARGET=${CARGO_TARGET_DIR:-target}
readonly OUT=$TARGET/package
readonly CARGO_FOLDER=${CARGO_HOME:-$HOME/.cargo}
readonly DOCUMENTS=(README.md CHANGELOG.md docs)

fail() {
    echo "package.sh: $*" >&2
    exit 1
}

need() {
    command -v "$1" >/dev/null || fail "$1 is missing: install $2"
}

# Without rustup's Windows target, the standard library is built from its source.
build_for_windows() {
    need x86_64-w64-mingw32-gcc "mingw-w64 (Debian: gcc-mingw-w64-x86-64-win32)"
    need zip zip
    local sysroot source build=(cargo build --locked --release --target "$WINDOWS" "$@")
    sysroot=$(rustc --print sysroot)
    source=${RUST_SRC:-$sysroot}/lib/rustlib/src/rust/library
    if [[ -d $sysroot/lib/rustlib/$WINDOWS ]]; then
        "${build[@]}"
    elif [[ -d $source ]]; then
        RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source "${build[@]}" -Zbuild-std=std,panic_unwind
    else
        fail "run 'rustup target add $WINDOWS', or set RUST_SRC to where rust-src is installed"
    fi
}

check_self_contained() {
    local dlls
    dlls=$(x86_64-w64-mingw32-objdump -p "$1" | awk '/DLL Name:/ { print tolower($3) }')
    if grep -Ev "$SYSTEM_DLLS" <<<"$dlls"; then
        fail "$1 needs the DLLs above, which Windows does not have"
    fi
}

check_old_glibc() {
    local needed
    needed=$(objdump -T "$1" | grep -o 'GLIBC_[0-9.]*' | cut -d_ -f2 | sort -V | tail -1)
    printf '%s\n' "$needed" "$NEWEST_GLIBC" | sort -VC ||
        fail "$1 needs glibc $needed: build on a system with $NEWEST_GLIBC or older"
}

check_no_local_paths() {
    if grep -qaF -e "$PWD/" -e "$CARGO_FOLDER/" "$1"; then
        fail "$1 holds paths of this machine"
    fi
}

# Takes a name, a target and files, and gathers the files with the licences in a folder under $OUT.
stage() {
    local folder=$OUT/$1 target=$2
    shift 2
    rm -rf "$folder"
    mkdir "$folder"
    cp -R "$@" LICENSE-APACHE LICENSE-MIT "$folder"
    scripts/notices.sh "$target" >"$folder/$NOTICES"
}

package_gomocup() {
    local exe=$TARGET/$WINDOWS/release/pbrain-fivefold.exe archive=$OUT/$NAME-gomocup.zip
    build_for_windows --no-default-features --bin pbrain-fivefold
    check_self_contained "$exe"
    check_no_local_paths "$exe"
    (($(wc -c <"$exe") < MAX_GOMOCUP_BYTES)) || fail "$exe is over $MAX_GOMOCUP_BYTES bytes"
    stage gomocup "$WINDOWS" "$exe"
    rm -f "$archive"
    # The judge looks only at the root of the zip.
    zip -9 --quiet --junk-paths "$archive" "$OUT"/gomocup/*
    rm -r "$OUT/gomocup"
    echo "$archive"
}

package_windows() {
    local folder=$NAME-windows-x86_64 exe exes=("$TARGET/$WINDOWS"/release/{pbrain-fivefold,fivefold,fivefold-reversi}.exe)
    build_for_windows --bins
    for exe in "${exes[@]}"; do
        check_self_contained "$exe"
        check_no_local_paths "$exe"
    done
    stage "$folder" "$WINDOWS" "${exes[@]}" "${DOCUMENTS[@]}"
    (cd "$OUT" && rm -f "$folder.zip" && zip -9 --quiet --recurse-paths --move "$folder.zip" "$folder")
    echo "$OUT/$folder.zip"
}

package_linux() {
    local folder=$NAME-linux-x86_64 program programs=("$TARGET/$LINUX"/release/{pbrain-fivefold,fivefold,fivefold-reversi})
    [[ $(uname -sm) == "Linux x86_64" ]] || fail "the Linux archive must be built on x86-64 Linux"
    cargo build --locked --release --bins --target "$LINUX"
    for program in "${programs[@]}"; do
        check_old_glibc "$program"
        check_no_local_paths "$program"
    done
    stage "$folder" "$LINUX" "${programs[@]}" "${DOCUMENTS[@]}"
    mkdir "$OUT/$folder/scripts"
    cp scripts/{common,gauntlet,selfplay,spread,train,train-reversi}.sh "$OUT/$folder/scripts"
    (cd "$OUT" && tar --owner=0 --group=0 --remove-files -czf "$folder.tar.gz" "$folder")
    echo "$OUT/$folder.tar.gz"
}

# Takes the kind of package, and options for cargo. Botzone runs one file, on a system too old for
# this one's shared libraries. The other flags make it small enough.
package_for_botzone() {
    local file=$OUT/$NAME-$1 program=$TARGET/$LINUX/release/fivefold-reversi
    shift
    [[ $(uname -sm) == "Linux x86_64" ]] || fail "the Botzone file must be built on x86-64 Linux"
    need objdump binutils
    cargo rustc --locked --release --no-default-features --bin fivefold-reversi --target "$LINUX" "$@" \
        -- -C target-feature=+crt-static -C lto=fat -C panic=abort -C codegen-units=1
    [[ $(objdump -p "$program") != *NEEDED* ]] || fail "$program needs shared libraries"
    check_no_local_paths "$program"
    (($(wc -c <"$program") <= MAX_BOTZONE_BYTES)) || fail "$program is over $MAX_BOTZONE_BYTES bytes"
    [[ $("$program" <<<'{"requests":[{"x":3,"y":2}],"responses":[]}') == '{"response":'* ]] ||
        fail "$program does not answer a turn"
    cp "$program" "$file"
    echo "$file"
}

package_botzone() {
    package_for_botzone botzone
}

package_botzone-keep-running() {
    package_for_botzone botzone-keep-running --features keep-running
}

(($# > 0)) || set -- gomocup windows linux botzone
for kind in "$@"; do
    [[ $kind =~ ^(gomocup|windows|linux|botzone|botzone-keep-running)$ ]] ||
        fail "unknown archive '$kind': use gomocup, windows, linux, botzone or botzone-keep-running"
done

need jq jq

# These replace flags from any other source, where target-cpu=native would tie the programs to this
# processor. Panic messages name source files, and the last prefix that fits a path wins.
flags=("$(rustc --print sysroot)=rust" "${RUST_SRC:-/no-rust-src}=rust" "$PWD=fivefold" "$CARGO_FOLDER=cargo")
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]/#/--remap-path-prefix=}")
export CARGO_ENCODED_RUSTFLAGS
NAME=fivefold-$(cargo pkgid | sed 's/.*[#@]//')
mkdir -p "$OUT"
for kind in "$@"; do
    "package_$kind"
done
