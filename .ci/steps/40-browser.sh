#!/bin/bash
# Lints and type-checks the browser board's page, then plays it in Chromium.
set -euo pipefail

missing=()
command -v chromium >/dev/null || missing+=(chromium)
command -v npm >/dev/null || missing+=(npm)
if ((${#missing[@]})); then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
fi

# The same build as `cargo test` makes, so that nothing is compiled twice.
cargo test --locked --test web --no-run
cd tests/browser
npm ci --no-audit --no-fund
npm run lint
npm test
