# shellcheck shell=bash disable=SC2034,SC2207

_colliderscope () {
  local cur prev words cword split
  _init_completion -s || return

  if [[ $prev == -l || $prev == --library ]]; then
    _filedir zip
  elif [[ $cur == -* ]]; then
    COMPREPLY=($(compgen -W '--library --version --help --help-all --help-gapplication' -- "$cur"))
  else
    _filedir '@(col|conn|dat|part|ldr|mpd|io|ntsn|scn.ron|ase|3do|ntmd|ntmh|gltf|glb|obj|zip)'
  fi
}

complete -F _colliderscope colliderscope
