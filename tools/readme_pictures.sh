#!/bin/sh
# Draws the README's pictures.
set -e
cd "$(dirname "$0")/.."
.venv/bin/patience picture 10-20-30 168 --step 117 -o docs/10-20-30.png
.venv/bin/patience picture shuffling-patience 33 --step 20 -o docs/shuffling-patience.png
