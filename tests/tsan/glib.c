/* Tells ThreadSanitizer what GLib's own synchronisation does. GLib is not instrumented and locks with
 * futexes, so otherwise everything that is handed from one thread to another would look like a race.
 * The linker's --wrap sends the project's calls here. */
#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>

#define WRAP(name) __typeof__ (name) __real_##name, __wrap_##name

WRAP (g_mutex_lock);
WRAP (g_mutex_unlock);
WRAP (g_cond_wait);
WRAP (g_once_init_enter);
WRAP (g_once_init_leave);
WRAP (g_async_queue_push);
WRAP (g_async_queue_try_pop);
WRAP (g_atomic_rc_box_release_full);
WRAP (g_task_new);
WRAP (g_task_run_in_thread);
WRAP (g_task_return_boolean);
WRAP (g_task_return_error);

void
__wrap_g_mutex_lock (GMutex *mutex)
{
  __real_g_mutex_lock (mutex);
  __tsan_acquire (mutex);
}

void
__wrap_g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  __real_g_mutex_unlock (mutex);
}

void
__wrap_g_cond_wait (GCond *cond, GMutex *mutex)
{
  __tsan_release (mutex);
  __real_g_cond_wait (cond, mutex);
  __tsan_acquire (mutex);
}

gboolean
__wrap_g_once_init_enter (volatile void *location)
{
  gboolean is_first = __real_g_once_init_enter (location);

  __tsan_acquire ((void *) location);
  return is_first;
}

void
__wrap_g_once_init_leave (volatile void *location, gsize result)
{
  __tsan_release ((void *) location);
  __real_g_once_init_leave (location, result);
}

void
__wrap_g_async_queue_push (GAsyncQueue *queue, gpointer data)
{
  __tsan_release (data);
  __real_g_async_queue_push (queue, data);
}

gpointer
__wrap_g_async_queue_try_pop (GAsyncQueue *queue)
{
  gpointer data = __real_g_async_queue_try_pop (queue);

  if (data != NULL)
    __tsan_acquire (data);
  return data;
}

static _Thread_local GDestroyNotify pending_clear;

static void
acquire_and_clear (gpointer block)
{
  __tsan_acquire (block);
  if (pending_clear != NULL)
    pending_clear (block);
}

void
__wrap_g_atomic_rc_box_release_full (gpointer block, GDestroyNotify clear)
{
  __tsan_release (block);
  pending_clear = clear;
  __real_g_atomic_rc_box_release_full (block, acquire_and_clear);
}

static void
acquire_and_finish (GObject *source, GAsyncResult *task, gpointer user_data)
{
  GAsyncReadyCallback callback = (GAsyncReadyCallback) g_object_get_data (G_OBJECT (task), "tsan-callback");

  __tsan_acquire (task);
  if (callback != NULL)
    callback (source, task, user_data);
}

GTask *
__wrap_g_task_new (gpointer source, GCancellable *cancellable, GAsyncReadyCallback callback,
                   gpointer user_data)
{
  GTask *task = __real_g_task_new (source, cancellable, acquire_and_finish, user_data);

  g_object_set_data (G_OBJECT (task), "tsan-callback", (gpointer) callback);
  return task;
}

static void
acquire_and_run (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  __tsan_acquire (task);
  ((GTaskThreadFunc) g_object_get_data (G_OBJECT (task), "tsan-func")) (task, source, data, cancellable);
}

void
__wrap_g_task_run_in_thread (GTask *task, GTaskThreadFunc func)
{
  g_object_set_data (G_OBJECT (task), "tsan-func", (gpointer) func);
  __tsan_release (task);
  __real_g_task_run_in_thread (task, acquire_and_run);
}

void
__wrap_g_task_return_boolean (GTask *task, gboolean result)
{
  __tsan_release (task);
  __real_g_task_return_boolean (task, result);
}

void
__wrap_g_task_return_error (GTask *task, GError *error)
{
  __tsan_release (task);
  __real_g_task_return_error (task, error);
}

/* What uninstrumented libraries do under their own locks cannot be judged. */
const char *
__tsan_default_options (void)
{
  return "ignore_noninstrumented_modules=1:halt_on_error=1:exitcode=99:report_thread_leaks=0";
}
