# Sourced by ./run and ./test. Installs only when something has changed, so later starts are offline.

# install_with EXTRAS: make .venv and install the project into it.
install_with() {
    stamp=".venv/installed-$1"
    cmp -s pyproject.toml "$stamp" && return
    [ -x .venv/bin/pip ] || make_venv
    echo "Installing Patience Table into .venv ..." >&2
    .venv/bin/pip install --quiet --disable-pip-version-check --editable ".[$1]"
    # Compile the kernel now, and not while a class waits for its first survey.
    for game in 246 178; do .venv/bin/patience survey $game --deals 1000 >/dev/null; done
    cp pyproject.toml "$stamp"
    cp pyproject.toml .venv/installed-fast
}

make_venv() {
    for python in python3 python3.14 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" -m venv .venv
            return
        fi
    done
    echo "Patience Table needs Python 3.11 or later, and none is on the PATH." >&2
    exit 1
}
