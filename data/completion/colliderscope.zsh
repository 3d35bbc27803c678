#compdef colliderscope

_arguments -S \
  '*'{-l+,--library=}'[use this folder or zip, and no saved library]:library:_files -g "*.(#i)zip(-.)"' \
  '(- :)--version[print the version]' \
  '(- :)'{-h,--help}'[show the options]' \
  '(- :)--help-all[show all options]' \
  '(- :)--help-gapplication[show the options of GApplication]' \
  '::target:_files -g "*.(#i)(col|conn|dat|part|ldr|mpd|io|ntsn|scn.ron|ase|3do|ntmd|ntmh|gltf|glb|obj|zip)(-.)"'
