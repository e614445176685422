# shellcheck shell=bash
# Sourced by .ci/run and .ci/full: install what the quick checks need on Debian or Ubuntu, and make .venv.

export CI=true

# Install each of the packages named whose program is missing. An argument is PROGRAM=PACKAGE.
install_missing() {
    local each missing=() as_root=()
    for each in "$@"; do
        command -v "${each%=*}" >/dev/null || missing+=("${each#*=}")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Debian keeps PostgreSQL's programs off PATH.
newest_postgres() {
    printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1
}

wanted=(
    chromium-headless-shell=chromium-headless-shell WebKitWebDriver=webkit2gtk-driver Xvfb=xvfb
    redis-server=redis-server "$(newest_postgres)/initdb=postgresql" caddy=caddy systemd-analyze=systemd
    shellcheck=shellcheck npx=npm
)
python3 -c 'import ensurepip' 2>/dev/null || wanted+=(python3-venv=python3-venv)
install_missing "${wanted[@]}"
PATH="$PATH:$(newest_postgres)"

if [[ -d ../shared/data ]]; then
    export UPCARD_OUTSIDE_DATA="$PWD/../shared/data"
fi

# This makes .venv, with the linters in it.
python3 manage.py test --version
