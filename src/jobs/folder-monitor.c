#include "src/jobs/folder-monitor.h"

#include "src/platform/process.h"

struct _CsFolderMonitor {
  GObject parent_instance;

  GHashTable *seen; /* The paths that are covered */
  GPtrArray *monitors;
};

G_DEFINE_FINAL_TYPE (CsFolderMonitor, cs_folder_monitor, G_TYPE_OBJECT)

static guint changed_signal;

static void
cs_folder_monitor_finalize (GObject *object)
{
  CsFolderMonitor *self = CS_FOLDER_MONITOR (object);

  for (guint i = 0; i < self->monitors->len; i++)
    g_file_monitor_cancel (g_ptr_array_index (self->monitors, i));
  g_ptr_array_unref (self->monitors);
  g_hash_table_unref (self->seen);
  G_OBJECT_CLASS (cs_folder_monitor_parent_class)->finalize (object);
}

static void
cs_folder_monitor_class_init (CsFolderMonitorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_folder_monitor_finalize;
  changed_signal = g_signal_new ("changed", CS_TYPE_FOLDER_MONITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
cs_folder_monitor_init (CsFolderMonitor *self)
{
  self->seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->monitors = g_ptr_array_new_with_free_func (g_object_unref);
}

CsFolderMonitor *
cs_folder_monitor_new (void)
{
  return g_object_new (CS_TYPE_FOLDER_MONITOR, NULL);
}

static void
on_monitor_changed (CsFolderMonitor *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  g_autofree char *path = g_strdelimit (g_file_get_path (file), G_DIR_SEPARATOR_S, '/');

  if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
    g_signal_emit (self, changed_signal, 0, path);
}

typedef struct {
  CsFolderMonitor *self;
  GFile *folder;
} Watch;

static void
watch_free (gpointer data)
{
  Watch *watch = data;

  g_object_unref (watch->self);
  g_object_unref (watch->folder);
  g_free (watch);
}

static gboolean
start_watching (gpointer data)
{
  const Watch *watch = data;
  GFileMonitor *monitor = g_file_monitor_directory (watch->folder, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor != NULL) {
    g_signal_connect_object (monitor, "changed", G_CALLBACK (on_monitor_changed), watch->self,
                             G_CONNECT_SWAPPED);
    g_ptr_array_add (watch->self->monitors, monitor);
  }
  return G_SOURCE_REMOVE;
}

void
cs_folder_monitor_add (CsFolderMonitor *self, const char *path)
{
  g_autofree char *folder = g_strdup (path);

  if (!g_path_is_absolute (path))
    return;
  while (g_hash_table_add (self->seen, g_strdup (folder))) {
    char *parent;

    if (g_file_test (folder, G_FILE_TEST_IS_DIR)) {
      Watch *watch = g_new (Watch, 1);

      *watch = (Watch){ g_object_ref (self), g_file_new_for_path (folder) };
      cs_process_invoke_for_monitor (start_watching, watch, watch_free);
      return;
    }
    parent = g_path_get_dirname (folder);
    g_free (folder);
    folder = parent;
  }
}
