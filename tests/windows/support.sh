# shellcheck shell=sh
# A new Wine prefix for the script that reads this, and the package unpacked into it. It needs an X server.
# shellcheck source-path=SCRIPTDIR
. "$(dirname "$0")/../install/support.sh"

packages=$root/build-package
data=${COLLIDERSCOPE_TEST_DATA:-}
unset COLLIDERSCOPE_TEST_DATA
go_away

# Wine is to make no menu entries for this system, and to fetch neither .NET nor a web browser.
export WINEPREFIX="$scratch/prefix" WINEDEBUG=-all WINEDLLOVERRIDES='winemenubuilder.exe,mscoree,mshtml='
export DISPLAY="${WINDOWS_TEST_DISPLAY:?is set by tests/windows/run}"
unset DBUS_SESSION_BUS_ADDRESS
drive=$WINEPREFIX/drive_c
user=$drive/users/$(id -un)
bin="$drive/Mes pièces/Colliderscope/bin"

# The server and its services stay up, since starting them takes seconds.
trap 'wineserver --kill; wineserver --wait; rm -rf "$scratch"' EXIT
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
