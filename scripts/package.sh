#!/bin/bash
# Builds the release archives into target/package, on x86-64 Linux. See docs/windows.md.
#
# Usage: scripts/package.sh [gomocup] [windows] [linux]    (default: all three)
set -euo pipefail
cd "$(dirname "$0")/.."

readonly WINDOWS=x86_64-pc-windows-gnu
readonly MAX_GOMOCUP_BYTES=8000000
readonly SYSTEM_DLLS='^(api-ms-win-.*|advapi32|bcrypt|bcryptprimitives|kernel32|msvcrt|ntdll|userenv|ws2_32)\.dll$'
readonly TARGET=${CARGO_TARGET_DIR:-target}
readonly OUT=$TARGET/package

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

# Gathers programs and documents in a folder under $OUT.
stage() {
    local folder=$OUT/$1
    shift
    rm -rf "$folder"
    mkdir "$folder"
    cp -R "$@" README.md LICENSE-APACHE LICENSE-MIT docs "$folder"
}

package_gomocup() {
    local exe=$TARGET/$WINDOWS/release/pbrain-fivefold.exe archive=$OUT/$NAME-gomocup.zip
    build_for_windows --bin pbrain-fivefold
    check_self_contained "$exe"
    (($(wc -c <"$exe") < MAX_GOMOCUP_BYTES)) || fail "$exe is over $MAX_GOMOCUP_BYTES bytes"
    rm -f "$archive"
    # The judge looks only at the root of the zip.
    zip -9 --quiet --junk-paths "$archive" "$exe"
    echo "$archive"
}

package_windows() {
    local folder=$NAME-windows-x86_64 exe exes=("$TARGET/$WINDOWS"/release/{pbrain-fivefold,fivefold}.exe)
    build_for_windows --bins
    for exe in "${exes[@]}"; do
        check_self_contained "$exe"
    done
    stage "$folder" "${exes[@]}"
    (cd "$OUT" && rm -f "$folder.zip" && zip -9 --quiet --recurse-paths --move "$folder.zip" "$folder")
    echo "$OUT/$folder.zip"
}

package_linux() {
    local folder=$NAME-linux-x86_64
    [[ $(uname -sm) == "Linux x86_64" ]] || fail "the Linux archive must be built on x86-64 Linux"
    cargo build --locked --release --bins
    stage "$folder" "$TARGET"/release/{pbrain-fivefold,fivefold}
    (cd "$OUT" && tar --owner=0 --group=0 --remove-files -czf "$folder.tar.gz" "$folder")
    echo "$OUT/$folder.tar.gz"
}

(($# > 0)) || set -- gomocup windows linux
for kind in "$@"; do
    [[ $kind =~ ^(gomocup|windows|linux)$ ]] || fail "unknown archive '$kind': use gomocup, windows or linux"
done

# Flags such as target-cpu=native, from any source, would tie the programs to this processor.
export CARGO_ENCODED_RUSTFLAGS=
NAME=fivefold-$(cargo pkgid | sed 's/.*[#@]//')
mkdir -p "$OUT"
for kind in "$@"; do
    "package_$kind"
done
