# Assimp is loaded when it is first needed, so only its headers are used here.
assimp_deps = []
assimp_args = []
if assimp_dep.found()
  assimp_major = assimp_dep.version().split('.')[0]
  assimp_names = {'darwin': 'libassimp.@0@.dylib', 'windows': 'libassimp-@0@.dll'}
  assimp_name = assimp_names.get(host_machine.system(), 'libassimp.so.@0@').format(assimp_major)
  assimp_args = '-DCS_ASSIMP_LIBRARY="@0@"'.format(assimp_name)
  assimp_deps = [
    assimp_dep.partial_dependency(includes: true, compile_args: true),
    dependency('gmodule-no-export-2.0', include_type: 'system'),
  ]
endif

layers += {
  'importers/mesh': {
    'uses': ['importers/format', 'importers/syntax'],
    'dependencies': [assimp_deps],
    'c_args': assimp_args,
    'sources': files(
      '3mf.c',
      'assimp.c',
      'gltf.c',
      'obj.c',
      'stl.c',
    ),
  },
}
