# MinGW's GCC misaligns 32-byte values on the stack, so it must not use the instructions that rely on that.
avx2_args = ['-mavx2', '-DCS_LANES_AVX2', is_windows ? '-Wa,-muse-unaligned-vector-move' : []]
has_avx2 = host_machine.cpu_family() == 'x86_64' and cc.has_argument('-mavx2')
simd_args = [has_avx2 ? '-DCS_HAVE_AVX2' : [], cc.get_supported_arguments('-Wno-psabi')]

# Geometry. It knows no scene, no files and no language.
subdir('base')
subdir('math')
subdir('shapes')
subdir('query')
subdir('bsp')
subdir('joints')
subdir('surface')
subdir('plastic')
subdir('detect')
subdir('build')

# Scenes, and what is worked out about them.
subdir('scene')
subdir('health')
subdir('fit')
subdir('verify')
subdir('statics')
subdir('workbench')
subdir('analysis')
