# shellcheck shell=bash
# The Debian 13 root that holds Monado: Debian 12 has no Monado, and cannot load Debian 13's client library.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../scripts/common.sh"

monado_root=$cache_dir/monado-root
# Written last, so a root that has it is whole.
root_stamp=etc/barehand-packages

root_is_current() {
    [[ $(cat "$monado_root/$root_stamp" 2>/dev/null) == "${monado_root_packages[*]}" ]]
}

monado_is_required() {
    [[ ${BAREHAND_REQUIRE_MONADO:-0} != 0 ]]
}

# Succeeds, and prints why, if this user or machine cannot run Monado.
monado_obstacle() {
    if ((EUID != 0)); then
        echo "they need root"
    elif ! unshare --mount --net --pid --fork true 2>/dev/null; then
        echo "this machine or container does not allow private namespaces"
    else
        return 1
    fi
}

# Ends the script with the status that ctest reads as a skip, or as a failure where the tests are required.
skip() {
    monado_is_required && die "the Monado tests are required, but $1"
    echo "Skipping the Monado tests: $1"
    exit 77
}

# Makes the root beside its place and then moves it in, so an interrupted run leaves nothing that looks usable.
make_root() {
    local partial=$monado_root.partial log=$monado_root.log mirror packages
    command -v debootstrap >/dev/null || skip "debootstrap is not installed"
    say "Making a Debian 13 root in $monado_root with: ${monado_root_packages[*]}"
    mirror=$(debian_mirror)
    packages=$(IFS=, && echo "${monado_root_packages[*]}")
    rm -rf --one-file-system "$partial"
    # The namespaces take debootstrap's mounts and processes with them, however it ends. It cannot take a path
    # with a space, so it sees the folder at /mnt.
    mkdir "$partial"
    # shellcheck disable=SC2016 # The inner shell expands these.
    if ! unshare --mount --pid --kill-child sh -ec 'mount --bind "$1" /mnt; shift; cd /; exec "$@"' sh "$partial" \
        debootstrap --variant=minbase --include="$packages" trixie /mnt "$mirror" >"$log" 2>&1; then
        tail -n 20 "$log" >&2
        die "debootstrap failed; see $log and $partial/debootstrap"
    fi
    rm -f "$partial"/var/cache/apt/archives/*.deb
    echo "${monado_root_packages[*]}" >"$partial/$root_stamp"
    rm -f "$monado_root/$root_stamp"
    rm -rf --one-file-system "$monado_root"
    mv "$partial" "$monado_root"
}

# Makes the root if it is missing or has other packages, and keeps others from remaking it until this script ends.
hold_root() {
    local obstacle lock
    if obstacle=$(monado_obstacle); then
        skip "$obstacle"
    fi
    mkdir -p "$cache_dir"
    exec {lock}>"$monado_root.lock"
    flock --shared "$lock"
    until root_is_current; do
        flock --unlock "$lock"
        # Whoever gets the lock first may make the root and go on to use it for long, so look again now and then.
        if flock --exclusive --wait 5 "$lock"; then
            root_is_current || make_root
        fi
        flock --shared "$lock"
    done
}
