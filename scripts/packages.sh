# shellcheck shell=bash disable=SC2034
# Every Debian package that the project uses. The names are the same in Debian 12 and 13.

build_packages=(
    g++ cmake ninja-build ccache
    libopenxr-dev libeigen3-dev nlohmann-json3-dev libfmt-dev libcli11-dev libjs-dygraphs
    libstb-dev fonts-dejavu-core libvulkan-dev libgl-dev libegl-dev
)
packaging_packages=(dpkg-dev file)
test_packages=(libgtest-dev libgmock-dev binutils libbenchmark-dev valgrind python3 python3-jsonschema)
test_packages+=(chromium chromium-driver python3-selenium)
test_packages+=("${packaging_packages[@]}" git groff-base bash-completion zsh)
lint_packages=(git clang-format-19 clang-tidy-22 shellcheck python3 flake8 mypy)
test_packages+=(librapidcheck-dev mesa-vulkan-drivers libopengl-dev libegl-mesa0 libgl1-mesa-dri)
sanitizer_packages=(clang libclang-rt-dev llvm)
yardstick_packages=(python3-numpy)
windows_packages=(g++-mingw-w64-x86-64-posix g++-mingw-w64-i686-posix wine wine64 xvfb libglx-mesa0)
plot_packages=(python3-matplotlib)

# What this machine needs to make and enter the Monado tests' Debian 13 root, and what goes inside it.
monado_host_packages=(debootstrap mount)
monado_root_packages=(
    monado-service libopenxr1-monado libopenxr-utils openxr-layer-corevalidation
    mesa-vulkan-drivers vulkan-validationlayers xvfb iproute2 bubblewrap python3 python3-numpy python3-pil
    qt6-quick3d-examples qml6-module-qtquick3d-xr qml6-module-qtquick3d-helpers qml6-module-qtqml-workerscript
    blender libgl1-mesa-dri libglx-mesa0 libegl-mesa0
)
