#!/bin/sh
# Tries Windows under Wine, on Debian and as root: run.cmd, and then the tests that need no browser.
# It needs micromamba, and ./test to have been run. Takes pytest's options.
set -e
root=$(cd "$(dirname "$0")/.." && pwd)
work=${TMPDIR:-/tmp}/patience-windows
project="$work/卡 牌/patience table"
# Wine's own C library lacks what numba needs.
export WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES=ucrtbase=n,b LANG=C.UTF-8 CI=1

command -v wine >/dev/null || { apt-get update -qq && apt-get install -qq --no-install-recommends wine wine64; }
# Python 3.12 crashes in Wine 8.
[ -d "$work/python" ] || micromamba create --quiet --yes --prefix "$work/python" --channel conda-forge --platform win-64 python=3.11 pip

# Wheels come through this computer's own pip. It reads markers for Linux, so Windows's own needs are named.
[ -d "$work/wheels" ] || "$root/.venv/bin/python" -m pip download --quiet --dest "$work/wheels" --only-binary :all: \
    --platform win_amd64 --python-version 3.11 "$root[fast,dev]" colorama cffi tzdata

rm -rf "$project"
mkdir -p "$project"
(cd "$root" && git ls-files --cached --others --exclude-standard | tar --create --files-from - --ignore-failed-read) | tar --extract --directory "$project"
cd "$project"
wine wineboot --init </dev/null 2>&1 | cat

# Under Wine, standard output and error have to be pipes.
echo "== With no Python"
wine cmd /c run.cmd </dev/null 2>&1 | grep "needs Python 3.11"

python=$(winepath --windows "$work/python")
export WINEPATH="$python;$python\\Library\\bin" PIP_NO_INDEX=1 PIP_FIND_LINKS="$(winepath --windows "$work/wheels")"
echo "== run.cmd"
wine cmd /c run.cmd --port 8791 --db games.db </dev/null 2>&1 | cat &
trap 'wineserver --kill' EXIT
until curl --silent --fail http://127.0.0.1:8791/10-20-30/deal/1 | grep -q 'data-card="9S"'; do
    kill -0 $! && sleep 2
done
wineserver --kill && sleep 1

echo "== test.cmd"
wine cmd /c test.cmd --ignore tests/browser --ignore tests/engines "$@" </dev/null 2>&1 | tee "$work/tests.log"
tail -n 1 "$work/tests.log" | grep -v "failed\|error" | grep -q passed
