#!/bin/bash
# Runs the test that needs GNU parallel, and lints and type-checks the report's script with the
# tools that the browser board's step installed.
set -euo pipefail

if ! command -v parallel >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends parallel >/dev/null
fi
cargo test --locked --test arena gnu_parallel

PATH=$PWD/tests/browser/node_modules/.bin:$PATH
script=src/arena/export/html/report.js
prettier --config tests/browser/package.json --check "$script"
eslint --config tests/browser/eslint.config.js "$script"

# The page joins the board's script and the report's into one module.
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
{ cat src/board_view/board-view.js && echo "{" && cat "$script" && echo "}"; } >"$scratch/report.js"
tsc --allowJs --checkJs --noEmit --strict --target es2023 "$scratch/report.js"
