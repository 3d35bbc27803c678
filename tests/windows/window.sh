# shellcheck shell=sh
# Driving the window with the pointer. Under Wine, GTK finds no keyboard layout, so keys do nothing.

screenshots=$packages/screenshots

# eventually COMMAND...: waits up to a minute for it to succeed.
eventually () {
  tries=120
  until "$@"; do
    [ $((tries -= 1)) -gt 0 ] || return
    sleep 0.5
  done
}

has_title () {
  xdotool search --onlyvisible --name "$1"
}

has_no_window () {
  ! has_title Colliderscope
}

close_window () {
  wine taskkill /f /im colliderscope.exe
  eventually has_no_window
}

# open_window PROGRAM [ARGUMENT...]: it fills the screen, and is closed when the check ends.
open_window () {
  wine "$@" &
  trap close_window EXIT
  eventually has_title Colliderscope
  sleep 2
  xdotool search --onlyvisible --name Colliderscope windowmove 0 0 windowsize 1280 800
  sleep 2
}

# click X Y
click () {
  xdotool mousemove "$1" "$2" sleep 0.3 click 1 sleep 2
}

# has_green NAME: prints 1 if over a tenth of the view is green, and else 0. The screenshot is kept under NAME.
has_green () {
  import -window root "$screenshots/$1.png"
  convert "$screenshots/$1.png" -crop 560x560+340+120 -sample 140x140 -fx 'g > r + 0.15 && g > b + 0.1' \
    -format '%[fx:mean > 0.1]' info:
}

shows_green_boxes () {
  test "$(has_green "$1")" = 1
}

shows_no_green_boxes () {
  test "$(has_green "$1")" = 0
}
