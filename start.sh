#!/bin/sh
# Installs Undercup from this folder, with uv and a Python of its own if need be, and runs it.
# `sh start.sh practice`, or any other command of `undercup`, runs that instead.
set -eu
cd "$(dirname "$0")"
if [ $# = 0 ] && ! command -v undercup >/dev/null; then
    echo 'Wherever you are told to run "undercup", type "sh start.sh" in its place.' >&2
fi
PATH="$PATH:$HOME/.local/bin"
if ! command -v uv >/dev/null; then
    # macOS comes with curl alone, and Ubuntu with wget alone.
    command -v curl >/dev/null && fetch='curl -LsSf' || fetch='wget -nv -O-'
    installer=$($fetch https://astral.sh/uv/install.sh)
    printf '%s\n' "$installer" | sh
fi
install() {
    uv tool install "$@" --reinstall-package undercup --python 3.11 --constraints constraints.txt '.[practice,postgres]'
}
program="$(uv tool dir --bin)/undercup"
# Another command, such as `doctor`, must not replace the files of a bot that is running.
if [ $# = 0 ] || ! [ -e .installed ] || ! [ -x "$program" ]; then
    # Once all is downloaded, a start does not depend on the package index.
    install --offline 2>/dev/null || install
    : > .installed
fi
exec "$program" "${@:-run}"
