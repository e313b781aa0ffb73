# What the other scripts share.

BUILD_PACKAGES=(gcc libc6-dev "libasound2t64|libasound2" libudev1)
DESKTOP_PACKAGES=(libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
    libwayland-client0 libfontconfig1)
VIRTUAL_DISPLAY_PACKAGES=(xvfb xdotool)

is_installed() {
    local names
    IFS='|' read -ra names <<<"$1"
    [[ $(dpkg-query --show --showformat='${db:Status-Abbrev}' "${names[@]}" 2>/dev/null) == *ii* ]]
}

# Installs the packages that are missing, on Debian and Ubuntu. `a|b` is satisfied by either.
need() {
    if ! command -v apt-get >/dev/null; then
        echo "note: this system has no apt-get, so nothing is installed; see docs/install.md" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]} > 0)); then
        echo "Installing: ${missing[*]}" >&2
        ((EUID == 0)) || as_root=(sudo)
        "${as_root[@]}" apt-get update --quiet
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get satisfy --quiet --yes --no-install-recommends "${missing[@]}"
    fi
}

# Builds the checkout at $1, and prints the program's path.
build_game() (
    cd "$1"
    cargo build --release --locked --message-format json-render-diagnostics |
        sed -n 's/.*"executable":"\([^"]*\)".*/\1/p'
)
