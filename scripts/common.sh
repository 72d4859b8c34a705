# shellcheck shell=bash
# What the scripts share: where things are, and how to get what is missing from Debian.

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
cache_dir=${XDG_CACHE_HOME:-$HOME/.cache}/barehand
sdk_dir=$cache_dir/openxr-sdk
# Scores a build on recorded hands. It is no part of the repository, and may be absent.
# shellcheck disable=SC2034
yardstick_dir=$source_dir/../shared/yardstick
# debootstrap and chroot live here, which not every root shell searches.
PATH=$PATH:/usr/sbin:/sbin

# shellcheck source=scripts/packages.sh
source "$source_dir/scripts/packages.sh"

say() {
    printf '==> %s\n' "$*" >&2
}

die() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
    exit 1
}

# Prints the comment that opens the running script, and exits, if the argument asks for help.
offer_help() {
    if [[ ${1-} == -h || ${1-} == --help ]]; then
        sed -n '2,/^[^#]/s/^# \?//p' "$0"
        exit 0
    fi
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        die "this needs root, and there is no sudo. Run as root: $*"
    fi
}

# Prints the project's files that match the patterns, each ended by a zero byte.
project_files() {
    local file
    git ls-files -z --cached --others --exclude-standard -- "$@" | while IFS= read -rd '' file; do
        [[ ! -f $file ]] || printf '%s\0' "$file"
    done
}

# Needs build/ and build/windows/ to have been built, and changes nothing in them.
run_clang_tidy() {
    project_files '*.cpp' '*.h' | xargs -0 /usr/bin/python3 scripts/tidy.py --build build --build build/windows
}

missing_packages() {
    local package
    for package in "$@"; do
        if ! dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -qx installed; then
            echo "$package"
        fi
    done
}

# Prints the address of the Debian mirror that apt uses.
debian_mirror() {
    # shellcheck disable=SC2016 # apt expands the field.
    local query=(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian') mirror
    if [[ -z $("${query[@]}") ]]; then
        as_root apt-get -qq update >&2
    fi
    mirror=$("${query[@]}" | sed -n 1p)
    [[ -n $mirror ]] || die "apt's sources name no Debian mirror"
    # Debian's cloud images name a file that lists mirrors, which only apt can follow.
    if [[ $mirror == mirror+file:* ]]; then
        mirror=$(awk '/^[a-z]/ { print $1; exit }' "${mirror#mirror+file:}")
    fi
    echo "$mirror"
}

lacks_sdk_headers() {
    grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release && [[ ! -d $sdk_dir ]]
}

# Debian 12 has OpenXR 1.0 only. Unpacks Debian 13's headers into the cache, with an apt state of their own so
# that the system stays as it is.
fetch_sdk_headers() (
    mirror=$(debian_mirror) || exit
    mkdir -p "$cache_dir"
    scratch=$(mktemp -d)
    unpacked=$(mktemp -d "$sdk_dir.XXXXXX")
    trap 'rm -rf "$scratch" "$unpacked"' EXIT
    cd "$scratch" || exit
    mkdir -p lists/partial cache
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >sources.list
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$scratch/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch/cache" -o Dir::State::status=/dev/null
        -o APT::Default-Release=trixie -o Acquire::Languages=none -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" --error-on=any update
    "${apt[@]}" download libopenxr-dev
    dpkg-deb --extract libopenxr-dev_*.deb "$unpacked"
    # Only the headers: the package's CMake files point at a loader that is not here.
    mkdir "$unpacked/sdk"
    mv "$unpacked/usr/include" "$unpacked/sdk"
    mv --no-target-directory "$unpacked/sdk" "$sdk_dir" || [[ -d $sdk_dir ]]
)

# Says what is missing, of these packages and the OpenXR headers, and then installs it.
install_missing() {
    command -v apt-get >/dev/null ||
        die "this script is for Debian 12 and 13; docs/design/development.md tells how to build elsewhere"
    local missing
    mapfile -t missing < <(missing_packages "$@")
    if ((${#missing[@]})); then
        say "Will install with apt-get, as root: ${missing[*]}"
    fi
    if lacks_sdk_headers; then
        say "Will unpack Debian 13's OpenXR 1.1 headers into $sdk_dir"
    fi

    if ((${#missing[@]})); then
        # One dead third-party source fails the update; the install says so if it matters.
        as_root apt-get -qq update || true
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get -qq -o DPkg::Lock::Timeout=300 install --no-install-recommends "${missing[@]}" >&2
    fi
    if lacks_sdk_headers; then
        fetch_sdk_headers
    fi
}

# build FOLDER [CMAKE_OPTION...] [-- TARGET...] configures and builds. A folder that exists keeps its generator.
build() (
    folder=$1
    options=()
    while shift && (($#)) && [[ $1 != -- ]]; do
        options+=("$1")
    done
    # With these, other checkouts share ccache's results.
    export CCACHE_BASEDIR=$source_dir CCACHE_NOHASHDIR=1
    say "Building in $folder"
    CMAKE_GENERATOR=Ninja CMAKE_INCLUDE_PATH=$sdk_dir/include cmake -S "$source_dir" -B "$folder" \
        --log-level=WARNING -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "${options[@]}" >&2
    cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" ${2:+--target "${@:2}"} >&2
)

build_for_windows() {
    local toolchain=(--toolchain "$source_dir/scripts/mingw-w64.cmake")
    # 32-bit apps need only the layer. The zip takes it as it is, so it is stripped here.
    build "$source_dir/build/windows-32" "${toolchain[@]}" -DMINGW_MACHINE=i686 -DBUILD_TESTING=OFF \
        -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" -DCMAKE_MODULE_LINKER_FLAGS_RELEASE=-s -- barehand_layer
    build "$source_dir/build/windows" "${toolchain[@]}" -DBAREHAND_WERROR=ON \
        "-DBAREHAND_LAYER_32=$source_dir/build/windows-32/lib/barehand/barehand_layer.dll"
}
