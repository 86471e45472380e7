#!/bin/bash
# Runs a Windows program under wine, in a prefix of its own (default: target/wine).
#
# Usage: scripts/wine.sh PROGRAM.exe [ARGUMENT...]
set -euo pipefail

export WINEPREFIX=${WINEPREFIX:-$(cd "$(dirname "$0")/.." && pwd)/target/wine}
export WINEDEBUG=${WINEDEBUG:--all} WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
# Debian's wrapper prints advice about 32-bit programs at every launch.
wine=$(command -v /usr/lib/wine/wine64 || command -v wine)

if [[ ! -d $WINEPREFIX/drive_c ]]; then
    mkdir -p "$WINEPREFIX"
    "$wine" wineboot --init </dev/null >/dev/null 2>&1
fi

# Rust's standard library takes its random numbers from this DLL, which wine 8 lacks.
dll=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [[ ! -f $dll ]]; then
    x86_64-w64-mingw32-gcc -shared -x c - -o "$dll" -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }
C
fi

exec "$wine" "$@"
