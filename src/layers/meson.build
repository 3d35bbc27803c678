# Each folder of sources is a layer, which its meson.build has added to `layers` after those that it uses:
#
#   uses          the layers below it that it may call. What those use, it may use too
#   sources       its C files
#   dependencies  the outside libraries that it is the first to need
#   c_args, link_whole, resources
#
# Each becomes a static library. The build fails if one includes a header of a layer that it does not use, and
# if it does not link with those layers alone.

check_includes = find_program('check-includes.py')

layer_deps = {}  # By name: the layer and all below it, linked whole
layer_headers = {}  # The same, to compile against
layer_libs = {}
layers_below = {}

foreach name, layer : layers
  below = []
  foreach used : layer['uses']
    foreach other : layers_below[used] + [used]
      below += other in below ? [] : [other]
    endforeach
  endforeach
  layers_below += {name: below}

  outside = []
  libs = []
  foreach other : below + [name]
    outside += layers[other].get('dependencies', [])
    libs += layer_libs.get(other, [])
  endforeach

  if layer['sources'].length() > 0
    lib = static_library(
      name.underscorify(),
      layer['sources'],
      layer.get('resources', []),
      c_args: [strict_args, layer.get('c_args', [])],
      link_whole: layer.get('link_whole', []),
      dependencies: outside,
      gnu_symbol_visibility: 'hidden',
      include_directories: top_include,
      implicit_include_directories: false,
    )
    layer_libs += {name: lib}
    libs += lib
    custom_target(
      name.underscorify() + '-includes',
      output: name.underscorify() + '.checked',
      command: [check_includes, '@OUTPUT@', meson.project_source_root(), name, below],
      depends: lib,
      build_by_default: true,
    )
  endif

  layer_headers += {name: declare_dependency(dependencies: outside, include_directories: top_include)}
  layer_deps += {name: declare_dependency(link_whole: libs, dependencies: [layer_headers[name], tsan_dep])}
  executable(name.underscorify() + '-links', 'empty.c', dependencies: layer_deps[name])
endforeach
