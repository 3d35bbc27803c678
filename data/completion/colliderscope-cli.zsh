#compdef colliderscope-cli

if ((CURRENT == 2)); then
  local -a commands=(
    'list:list the parts that match every word'
    'info:show what a part or a file holds'
    'check:report what is wrong, by default in the whole library'
    "report:write the library's health as a spreadsheet or a web page"
    "export:convert to the format of a file's extension"
    "render:draw the viewport's picture"
    'collide:list the parts of a model whose colliders overlap'
    'verify:say whether a model can be built'
    'fix:make every repair to a model that is safe'
    'generate:write a collider for each part'
    'import:make an LDraw part of a mesh'
    "install:put parts into Studio's CustomParts"
    'uninstall:take back what was written to CustomParts'
    'bsp:show the depth and the splits of the BSP tree'
  )
  _arguments '(- :)'{-h,--help}'[show the commands]' '(- :)--version[print the version]' \
    ':command:{_describe command commands}'
  return
fi

local target='target:_files -g "*.(#i)(col|conn|dat|part|ldr|mpd|io|ntsn|scn.ron|ase|3do|ntmd|ntmh|gltf|glb|obj)(-.)"'
local planes='--no-auto-planes[build a BSP tree from clippers and polygons alone]'
local fill="--generate[fill in the colliders that a model's parts lack]"
local submodel='--submodel=[take this submodel of the file as the main one]:name:'
local connectors="--connectors[add the parts' connectors]"
local tolerance='--tolerance=[pass over overlaps that are less deep than this]:depth:'
local -a output=('(-o --output)'{-o+,--output=})
local -a specs=(
  '*'{-l+,--library=}'[use this folder or zip, and no saved library]:library:_files -g "*.(#i)(zip|csl)(-.)"'
  '--json[print the result as JSON]'
  '--threads=[use this many threads]:threads:'
  '--older[read an .ntsn as the engine did before February 2024]'
  '(- : *)'{-h,--help}'[show the options]'
)

case $words[2] in
  list) specs+=('*:word:') ;;
  info) specs+=(":$target" $planes $fill $submodel $connectors) ;;
  check) specs+=('--used-in=[take only the parts of this model or folder of models, the most used first]:used-in:_files' '--fit[also score each collider against its part]' "*:$target") ;;
  report)
    specs+=(
      '--used-in=[take only the parts of this model or folder of models, the most used first]:used-in:_files'
      '*:word:'
      ${^output}'[write to this file]:report:_files -g "*.(#i)(csv|html)(-.)"'
      '--pictures=[give this many parts a picture, worst first]:parts:'
    )
    ;;
  export)
    specs+=(
      ":$target" $planes $fill $submodel
      ${^output}'[write to this file]:file:_files -g "*.(#i)(ldr|col|conn|ntsn|scn.ron|ase|3do)(-.)"'
      '--overlay[add the part itself, transparent]'
      '--avian[write a .scn.ron with only the types that Bevy and Avian know]'
      "--handle=[write a .3do's collision volumes under this handle]:name:"
    )
    ;;
  render)
    specs+=(
      '--dark[draw in the dark style]'
      '--exploded[move the boxes of a part apart]'
      '--xray[draw the parts and the boxes see-through]'
      '--section=[cut across this axis, in the middle or at a position]:section:'
      ":$target" $planes $fill $submodel $tolerance $connectors
      ${^output}'[write to this file]:picture:_files -g "*.(#i)png(-.)"'
      '--size=[the size in pixels]:size (WxH):'
      '--view=[what to draw]:view:(part collider overlay fit stress bsp)'
    )
    ;;
  collide) specs+=('--explain[say which clashes are real, and which real overlaps the colliders miss]' ":$target" $planes $fill $submodel $tolerance) ;;
  verify)
    specs+=(
      '--load=[rest a weight on this part, counted from 0]:load:'
      '*:model:_files -g "*.(#i)(ldr|mpd|io)(-.)"' $submodel
      ${^output}'[also write a report to this file]:report:_files -g "*.(#i)(csv|html)(-.)"'
      '--pictures=[give this many findings a picture, worst first]:findings:'
      '--strict[exit with 1 for a warning too]'
    )
    ;;
  fix)
    specs+=(
      ':model:_files -g "*.(#i)(ldr|mpd)(-.)"' $submodel
      ${^output}'[write to this file]:model:_files -g "*.(#i)(ldr|mpd)(-.)"'
      '--strict[exit with 1 for a warning too]'
    )
    ;;
  generate)
    specs+=(
      '*:part:_files -g "*.(#i)(dat|part)(-.)"'
      ${^output}'[write NAME.col files to this folder]:folder:_files -/'
      '(*)--missing[take every part whose collider is absent or empty]'
      '--connectors[write NAME.conn files, and no colliders]'
      '--replace[replace files in the folder]'
      '--inset=[stay this far under the surface]:length (LDU):'
      '--detail=[how small a feature gets a box]:detail:(coarse normal fine)'
      '--max-boxes=[keep only the most useful boxes of each part]:boxes:'
    )
    ;;
  import)
    specs+=(
      ':mesh:_files -g "*.(#i)(stl|3mf|obj|gltf|glb)(-.)"'
      ${^output}'[write to this file]:part:_files -g "*.(#i)dat(-.)"'
      '--unit=[the unit of the mesh]:unit:(mm cm m in ldu)'
      '--up=[the axis that is up]:axis:(x y z)'
    )
    ;;
  install)
    specs+=(
      '*:part:_files -g "*.(#i)(dat|part)(-.)"'
      '--to=[the CustomParts folder]:folder:_files -/'
      '--replace[replace files without asking]'
    )
    ;;
  uninstall)
    specs+=(
      '*:part:_files -g "*.(#i)(dat|part)(-.)"'
      '--to=[the CustomParts folder]:folder:_files -/'
      '--edited[also take back the files that you have edited]'
    )
    ;;
  bsp) specs+=(":$target" $planes) ;;
  *) return 1 ;;
esac

shift words
((CURRENT--))
_arguments -S $specs
