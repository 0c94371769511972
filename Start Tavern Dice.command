#!/bin/sh
# Double-click this on macOS, or run it on Linux. It needs no Python: uv fetches one.
cd "$(dirname "$0")" || exit 1
PATH="$PWD/.tools/bin:$PATH"
if ! command -v uv >/dev/null; then
  echo "Setting up Tavern Dice. This happens once, and needs the internet."
  curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL="$PWD/.tools/bin" sh
fi
# iCloud marks .pth files as hidden, and Python then skips the one that leads to the source.
PYTHONPATH="$PWD/src" uv run --frozen --no-dev tavern-dice "$@" && exit
echo "Tavern Dice stopped; the reason is above. Press Enter to close this window."
read -r _
exit 1
