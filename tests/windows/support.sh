# shellcheck shell=sh
# A new Wine prefix for the script that reads this, and the package unpacked into it.
# shellcheck source-path=SCRIPTDIR

# A prefix has a link to /, through which a Windows program may write or delete anything that its user may.
sandbox_options='--display --unprivileged'
. "$(dirname "$0")/../install/support.sh"

packages=$root/build-package
data=${COLLIDERSCOPE_TEST_DATA:-}
unset COLLIDERSCOPE_TEST_DATA
go_away

# GLib for Windows would look for its schemas there, and not beside the program.
unset XDG_DATA_DIRS XDG_CONFIG_DIRS

# Wine is to make no menu entries for this system, and to fetch neither .NET nor a web browser.
export WINEPREFIX="$scratch/prefix" WINEDEBUG=-all WINEDLLOVERRIDES='winemenubuilder.exe,mscoree,mshtml='
drive=$WINEPREFIX/drive_c
user=$drive/users/$(id -un)
bin="$drive/Mes pièces/Colliderscope/bin"

# The server and its services stay up, since starting them takes seconds.
trap 'wineserver --kill; wineserver --wait' EXIT
mkdir "$WINEPREFIX"
wineserver --persistent
wine cmd /c exit >/dev/null 2>&1
unzip -q "$packages"/colliderscope-*-windows.zip -d "$drive/Mes pièces" || exit 2

cli () {
  wine "$bin/colliderscope-cli.exe" "$@"
}

# check_real NAME COMMAND...: a check that needs the real data.
check_real () {
  if [ -n "$data" ]; then
    check "$@"
  else
    skip "$1" 'COLLIDERSCOPE_TEST_DATA is not set'
  fi
}
