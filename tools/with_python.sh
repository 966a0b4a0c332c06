#!/bin/sh
# Finds a Python that is new enough, and hands over to set_up.py.
tools=$(dirname "$0")
for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11 "$tools/../.venv/bin/python"; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$python" "$tools/set_up.py" "$@"
    fi
done
echo "Patience Table needs Python 3.11 or later, and none is on the PATH. Get it from python.org." >&2
exit 1
