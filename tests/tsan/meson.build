# Every program links this. It is empty unless the build is for ThreadSanitizer.
tsan_lib = static_library('tsan-glib', 'glib.c', dependencies: gio_dep, build_by_default: false)
tsan_dep = declare_dependency()

if get_option('b_sanitize').contains('thread')
  wraps = []
  foreach name : [
    'async_queue_push',
    'async_queue_try_pop',
    'atomic_rc_box_release_full',
    'cond_wait',
    'mutex_lock',
    'mutex_unlock',
    'once_init_enter',
    'once_init_leave',
    'task_new',
    'task_return_boolean',
    'task_return_error',
    'task_run_in_thread',
  ]
    wraps += '-Wl,--wrap=g_' + name
  endforeach
  tsan_dep = declare_dependency(link_whole: tsan_lib, link_args: wraps, dependencies: gio_dep)
endif
