# shellcheck shell=sh
# TAP for the tests that are scripts, and what they expect of an installed copy. A script that reads this is started
# again in tests/sandbox, with the options in sandbox_options.

here=$(cd "$(dirname "$0")" && pwd)
root=${here%/tests*}

# shellcheck disable=SC2086
[ -n "${COLLIDERSCOPE_SANDBOX:-}" ] || exec "$root/tests/sandbox" ${sandbox_options:-} "$here/${0##*/}" "$@"
scratch=$COLLIDERSCOPE_SANDBOX
unset COLLIDERSCOPE_SANDBOX

suite=${here##*/}
id=org.colliderscope.Colliderscope
count=0 failures=0

# Debian's modules are for Debian's interpreter, which need not be the first on the path.
python=$(command -v /usr/bin/python3 || command -v python3)
trap 'exit 130' HUP INT TERM

# check NAME COMMAND...: any step of COMMAND that fails is a failure, and shows its trace. Status 77 is a skip.
check () {
  name=$1
  shift
  count=$((count + 1))
  (
    set -ex
    "$@"
  ) >"$scratch/log" 2>&1
  # Within a condition, the shell would ignore -e.
  outcome=$?
  if [ $outcome = 0 ]; then
    echo "ok $count /$suite/$name"
  elif [ $outcome = 77 ]; then
    echo "ok $count /$suite/$name # SKIP$(sed -n 's/^ok .*# SKIP//p' "$scratch/log")"
  else
    failures=$((failures + 1))
    echo "not ok $count /$suite/$name"
    tail -n 60 "$scratch/log" | sed 's/^/# /'
  fi
}

# skip NAME REASON
skip () {
  count=$((count + 1))
  echo "ok $count /$suite/$1 # SKIP $2"
}

finish () {
  echo "1..$count"
  exit $((failures > 0))
}

# Becomes a user with no settings and no libraries, in an empty folder.
go_away () {
  HOME=$(mktemp -d "$scratch/home-XXXXXX")
  cd "$HOME" || return
}

# has_every_file PREFIX
has_every_file () {
  for file in "applications/$id.desktop" "metainfo/$id.metainfo.xml" "mime/packages/$id.xml" \
    "glib-2.0/schemas/$id.gschema.xml" "icons/hicolor/scalable/apps/$id.svg" \
    "icons/hicolor/symbolic/apps/$id-symbolic.svg" colliderscope/collider_diagnostics_showcase.scn.ron \
    doc/colliderscope/README.md doc/colliderscope/docs/command-line.md; do
    test -s "$1/share/$file"
  done
  for program in colliderscope colliderscope-cli; do
    test -x "$1/bin/$program"
    ls "$1/share/man/man1/$program.1"* "$1/share/bash-completion/completions/$program" \
      "$1"/share/zsh/*/"_$program" "$1/share/fish/vendor_completions.d/$program.fish"
  done
  # shellcheck disable=SC2013
  for language in $(sed 's/#.*//' "$root/po/LINGUAS"); do
    test -s "$1/share/locale/$language/LC_MESSAGES/colliderscope.mo"
  done
  diff -r "$root/data/sample" "$1/share/colliderscope/sample"
}

# checks_exports_and_renders PREFIX
checks_exports_and_renders () {
  cli=$1/bin/colliderscope-cli sample=$1/share/colliderscope/sample
  go_away

  status=0
  "$cli" check -l "$sample" >findings || status=$?
  test $status = 1
  grep 'flaw-out.*protrudes\|protrudes.*flaw-out' findings

  "$cli" export -l "$sample" 3005 -o 3005COL.ldr
  test "$(grep -c '^1 4 .* box.dat' 3005COL.ldr)" = "$(grep -c '^9 0 ' "$sample/collider/3005.col")"

  "$cli" render -l "$sample" 3005 --size 320x200 -o 3005.png
  head -c 4 3005.png | grep -q PNG
}

# opens_a_part PREFIX
opens_a_part () {
  "$root/tests/sandbox" --display "$here/open-window" "$1"
}

# needs_no_display LIBRARY
needs_no_display () {
  ldd "$1" >"$scratch/linked"
  grep -q libglib "$scratch/linked"
  test "$(grep -ci 'gtk\|adwaita\|epoxy\|libE\?GL\.\|libX11' "$scratch/linked")" = 0
}

# builds_the_c_example PREFIX
builds_the_c_example () {
  go_away
  PKG_CONFIG_PATH=$(dirname "$(find "$1/lib" "$1/lib64" -maxdepth 3 -name colliderscope.pc 2>/dev/null)")
  export PKG_CONFIG_PATH
  # shellcheck disable=SC2046
  cc -std=c99 -Wall -Wextra -pedantic -Werror "$1/share/doc/colliderscope/examples/check-model.c" \
    $(pkg-config --cflags --libs colliderscope) -o check-model
  LD_LIBRARY_PATH=$(pkg-config --variable=libdir colliderscope) ./check-model "$1/share/colliderscope/sample/crane.ldr" |
    grep falls-apart
}
