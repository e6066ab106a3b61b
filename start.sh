#!/bin/sh
# Installs Undercup from this folder, with uv and a Python of its own if need be, and runs it.
# `sh start.sh practice`, or any other command of `undercup`, runs that instead.
set -eu
cd "$(dirname "$0")"
PATH="$PATH:$HOME/.local/bin"
command -v uv >/dev/null || curl -LsSf https://astral.sh/uv/install.sh | sh
uv tool install --quiet --python 3.11 --constraints constraints.txt --editable '.[practice,postgres]'
exec "$(uv tool dir --bin)/undercup" "${@:-run}"
