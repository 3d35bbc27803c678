# Whether the command is one of the arguments. With no arguments, whether there is a command yet.
function __colliderscope_cli_is
    set -l words (commandline -opc)
    set -q words[2]; or return 1
    not set -q argv[1]; or contains -- $words[2] $argv
end

set -l first complete -c colliderscope-cli -n 'not __colliderscope_cli_is' -f
$first -a list -d 'List the parts that match every word'
$first -a info -d 'Show what a part or a file holds'
$first -a check -d 'Report what is wrong, by default in the whole library'
$first -a report -d "Write the library's health as a spreadsheet or a web page"
$first -a export -d "Convert to the format of a file's extension"
$first -a render -d "Draw the viewport's picture"
$first -a collide -d 'List the parts of a model whose colliders overlap'
$first -a verify -d 'Say whether a model can be built'
$first -a fix -d 'Make every repair to a model that is safe'
$first -a generate -d 'Write a collider for each part'
$first -a import -d 'Make an LDraw part of a mesh'
$first -a install -d "Put parts into Studio's CustomParts"
$first -a uninstall -d 'Take back what was written to CustomParts'
$first -a bsp -d 'Show the depth and the splits of the BSP tree'
$first -l version -d 'Print the version'
complete -c colliderscope-cli -s h -l help -d 'Show the commands or the options'

set -l when complete -c colliderscope-cli -n
$when __colliderscope_cli_is -s l -l library -rF -d 'Use this folder or zip, and no saved library'
$when __colliderscope_cli_is -l json -d 'Print the result as JSON'
$when __colliderscope_cli_is -l threads -x -d 'Use this many threads'
$when __colliderscope_cli_is -l older -d 'Read an .ntsn as the engine did before February 2024'
$when '__colliderscope_cli_is list report' -f
$when '__colliderscope_cli_is info export render collide bsp' -l no-auto-planes \
    -d 'Build a BSP tree from clippers and polygons alone'
$when '__colliderscope_cli_is info export render collide' -l generate -d "Fill in the colliders that a model's parts lack"
$when '__colliderscope_cli_is info export render collide verify fix' -l submodel -x -d 'Take this submodel as the main one'
$when '__colliderscope_cli_is render collide' -l tolerance -x -d 'Pass over overlaps that are less deep than this'
$when '__colliderscope_cli_is report export render verify fix import' -s o -l output -rF -d 'Write to this file'
$when '__colliderscope_cli_is report' -l pictures -x -d 'Give this many parts a picture, worst first'
$when '__colliderscope_cli_is verify' -l pictures -x -d 'Give this many findings a picture, worst first'
$when '__colliderscope_cli_is import' -l unit -x -a 'mm cm m in ldu' -d 'The unit of the mesh'
$when '__colliderscope_cli_is import' -l up -x -a 'x y z' -d 'The axis that is up'
$when '__colliderscope_cli_is verify fix' -l strict -d 'Exit with 1 for a warning too'
$when '__colliderscope_cli_is export' -l overlay -d 'Add the part itself, transparent'
$when '__colliderscope_cli_is export' -l avian -d 'Write a .scn.ron with only the types that Bevy and Avian know'
$when '__colliderscope_cli_is export' -l handle -x -d "Write a .3do's collision volumes under this handle"
$when '__colliderscope_cli_is render' -l size -x -d 'The size in pixels, as WxH'
$when '__colliderscope_cli_is check' -l fit -d 'Also score each collider against its part'
$when '__colliderscope_cli_is render' -l view -xa 'part collider overlay fit stress bsp' -d 'What to draw'
$when '__colliderscope_cli_is generate' -s o -l output -xa '(__fish_complete_directories)' \
    -d 'Write NAME.col files to this folder'
$when '__colliderscope_cli_is info render' -l connectors -d "Add the parts' connectors"
$when '__colliderscope_cli_is install uninstall' -l to -xa '(__fish_complete_directories)' -d 'The CustomParts folder'
$when '__colliderscope_cli_is uninstall' -l edited -d 'Also take back the files that you have edited'
$when '__colliderscope_cli_is generate' -l connectors -d 'Write NAME.conn files, and no colliders'
$when '__colliderscope_cli_is generate' -l missing -d 'Take every part whose collider is absent or empty'
$when '__colliderscope_cli_is generate install' -l replace -d 'Replace files in the folder'
$when '__colliderscope_cli_is generate' -l inset -x -d 'Stay this many LDU under the surface'
$when '__colliderscope_cli_is generate' -l detail -xa 'coarse normal fine' -d 'How small a feature gets a box'
$when '__colliderscope_cli_is generate' -l max-boxes -x -d 'Keep only the most useful boxes of each part'
$when '__colliderscope_cli_is render' -l section -x -d 'Cut across this axis, in the middle or at a position'
$when '__colliderscope_cli_is render' -l xray -d 'Draw the parts and the boxes see-through'
$when '__colliderscope_cli_is render' -l exploded -d 'Move the boxes of a part apart'
$when '__colliderscope_cli_is render' -l dark -d 'Draw in the dark style'
$when '__colliderscope_cli_is collide' -l explain -d 'Say which clashes are real, and which real overlaps the colliders miss'
$when '__colliderscope_cli_is check report' -l used-in -r -F -d 'Take only the parts of this model or folder of models, the most used first'
$when '__colliderscope_cli_is verify' -l load -x -d 'Rest a weight on this part, counted from 0'
