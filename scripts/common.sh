# shellcheck shell=bash
# Shared by the tournament scripts, which source it with their own arguments.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
suffix=
[[ $OSTYPE != msys && $OSTYPE != cygwin ]] || suffix=.exe

# Prints the comment at the top of the calling script.
usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
    echo
    echo "OPTIONS are those of \`fivefold tournament --help\`."
    echo "Set FIVEFOLD to the path of a built \`fivefold\` to use it in place of a release build."
}

die() {
    echo "error: $*" >&2
    exit 1
}

# Prints the path of the toolbox: the one that FIVEFOLD names, else in a source tree a release build,
# else the one that came with these scripts or is installed.
toolbox() {
    if [[ -n ${FIVEFOLD:-} ]]; then
        echo "$FIVEFOLD"
    elif grep -qsx 'name = "fivefold"' "$root/Cargo.toml"; then
        cargo build --release --manifest-path "$root/Cargo.toml" --target-dir "$target" >&2 || return
        echo "$target/release/fivefold$suffix"
    else
        PATH=$root:$PATH type -P fivefold || die "cannot find fivefold: install it, or set FIVEFOLD"
    fi
}

# Whether the arguments limit the engines' thinking, or name a file that may.
has_limit() {
    [[ " $* " =~ \ --(preset|turn-time|game-time|nodes|depth)[\ =]|\.toml\  ]]
}

for argument; do
    if [[ $argument == --help || $argument == -h ]]; then
        usage
        exit
    fi
done
