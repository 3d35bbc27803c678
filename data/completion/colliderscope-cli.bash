# shellcheck shell=bash disable=SC2034,SC2207

_colliderscope_cli () {
  local cur prev words cword split
  _init_completion -s || return

  local options='--library --json --threads --older --help' choices='' outputs=''
  local targets='col|conn|dat|part|ldr|mpd|io|ntsn|scn.ron|ase|3do|ntmd|ntmh|gltf|glb|obj'

  case ${words[1]} in
    list) targets= ;;
    info) options+=' --no-auto-planes --generate --submodel --connectors' ;;
    check) options+=' --used-in --fit' ;;
    report) options+=' --used-in --output --pictures' targets='' outputs='csv|html' ;;
    export)
      options+=' --no-auto-planes --generate --submodel --output --overlay --avian --handle'
      outputs='ldr|col|conn|ntsn|scn.ron|ase|3do'
      ;;
    render)
      options+=' --dark --exploded --xray --section --no-auto-planes --generate --submodel --output --size --view --tolerance --connectors'
      outputs=png
      ;;
    collide) options+=' --explain --no-auto-planes --generate --submodel --tolerance' ;;
    verify) options+=' --load --submodel --output --pictures --strict' targets='ldr|mpd|io' outputs='csv|html' ;;
    fix) options+=' --submodel --output --strict' targets='ldr|mpd' outputs='ldr|mpd' ;;
    generate) options+=' --output --missing --replace --inset --detail --max-boxes --connectors' targets='dat|part' ;;
    import) options+=' --output --unit --up' targets='stl|3mf|obj|gltf|glb' outputs=dat ;;
    install) options+=' --to --replace' targets='dat|part' ;;
    uninstall) options+=' --to --edited' targets='dat|part' ;;
    bsp) options+=' --no-auto-planes' ;;
  esac

  if ((cword == 1)); then
    choices='list info check report export render collide verify fix generate import install uninstall bsp'
    [[ $cur != -* ]] || choices='--help --version'
  else
    case $prev in
      -l | --library) _filedir '@(zip|csl)' ;;
      --to) _filedir -d ;;
      --used-in) _filedir '@(ldr|mpd|io)' ;;
      -o | --output) if [[ $outputs ]]; then _filedir "@($outputs)"; else _filedir -d; fi ;;
      --view) choices='part collider overlay fit stress bsp' ;;
      --unit) choices='mm cm m in ldu' ;;
      --up) choices='x y z' ;;
      --detail) choices='coarse normal fine' ;;
      --threads | --pictures | --submodel | --handle | --size | --section | --tolerance | --inset | --max-boxes) ;;
      *) if [[ $cur == -* ]]; then choices=$options; elif [[ $targets ]]; then _filedir "@($targets)"; fi ;;
    esac
  fi
  [[ ! $choices ]] || COMPREPLY=($(compgen -W "$choices" -- "$cur"))
}

complete -F _colliderscope_cli colliderscope-cli
