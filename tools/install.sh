# Sourced by ./run and ./test. Installs only when something has changed, so later starts are offline.

# install_with [EXTRA]: make .venv and install the project into it, with `fast` where that can be had.
install_with() {
    stamp=".venv/installed-${1:-app}"
    if ! cmp -s pyproject.toml "$stamp"; then
        echo "Setting up Patience Table in .venv. This happens once, and takes a minute or two." >&2
        [ -x .venv/bin/python ] && .venv/bin/python -c 'import pip' || stage "Making the environment" make_venv
        stage "Installing the libraries" pip_install ".${1:+[$1]}"
        rm -f .venv/without-fast
        if stage "Installing the fast extra" install_fast; then
            stage "Compiling the rules, so that no class waits for it" compile_kernel
        else
            touch .venv/without-fast
        fi
        cp pyproject.toml "$stamp"
        cp pyproject.toml .venv/installed-app
    fi
    if [ -e .venv/without-fast ]; then
        echo "Starting without the fast extra, so surveys are smaller: numba could not be installed (see .venv/fast.log)." >&2
    fi
}

# stage WORDS COMMAND...: run it, with a dot for every second that it takes.
stage() {
    printf '  %s ' "$1" >&2
    shift
    (while sleep 1 && kill -0 $$ 2>/dev/null; do printf . >&2; done) >/dev/null &
    ticker=$!
    status=0
    "$@" || status=$?
    kill "$ticker"
    echo >&2
    return $status
}

pip_install() {
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --editable "$@"
}

# Where numba has no wheel, building it would need LLVM.
install_fast() {
    pip_install ".[fast]" --only-binary numba,llvmlite,numpy >.venv/fast.log 2>&1
}

compile_kernel() {
    for game in 246 178; do .venv/bin/patience survey $game --deals 1000 >/dev/null; done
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
