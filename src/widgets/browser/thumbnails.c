#include "src/widgets/browser/thumbnails.h"

#include "src/widgets/common/settings.h"

#include <glib/gi18n-lib.h>

/* Far more than fit on a screen. */
#define MAX_KEPT 400

typedef struct {
  GdkTexture *texture; /* NULL for a part that cannot be drawn */
  guint epoch;
  GList link; /* In the order of use. Its data is the part's name */
} Entry;

typedef struct {
  CsThumbnailer *thumbnailer;
  CsLibraryIndex *index;
  char *name;
  CsThumbnailStyle style;
  guint epoch;
  GdkTexture *texture;
} Drawing;

struct _CsThumbnails {
  GObject parent_instance;

  GListStore *jobs;
  CsLibraryManager *libraries;
  CsThumbnailer *thumbnailer;
  CsThumbnailStyle style;
  guint epoch; /* Goes up whenever any picture may have changed */
  GHashTable *entries;
  GQueue by_use; /* The latest first */

  gboolean is_drawing;
  char *wanted;
  guint wanted_position;
  guint start_source;
};

G_DEFINE_FINAL_TYPE (CsThumbnails, cs_thumbnails, G_TYPE_OBJECT)

static guint changed_signal;

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  g_clear_object (&entry->texture);
  g_free (entry->link.data);
  g_free (entry);
}

static void
keep (CsThumbnails *self, const Drawing *drawing)
{
  Entry *entry = g_hash_table_lookup (self->entries, drawing->name);

  if (entry == NULL) {
    entry = g_new0 (Entry, 1);
    entry->link.data = g_strdup (drawing->name);
    g_hash_table_insert (self->entries, entry->link.data, entry);
    g_queue_push_head_link (&self->by_use, &entry->link);
  }
  g_set_object (&entry->texture, drawing->texture);
  entry->epoch = drawing->epoch;
  if (self->by_use.length > MAX_KEPT)
    g_hash_table_remove (self->entries, g_queue_pop_tail_link (&self->by_use)->data);
}

static void
run_drawing (gpointer data, CsWork work)
{
  Drawing *drawing = data;
  g_autoptr (GBytes) png = cs_thumbnailer_get (drawing->thumbnailer, drawing->index, drawing->name,
                                               drawing->style, work.progress, NULL);

  drawing->texture = png != NULL ? gdk_texture_new_from_bytes (png, NULL) : NULL;
}

/* One that fails or is cancelled is not tried again until the libraries are read again. */
static void
finish_drawing (gpointer owner, CsJob *job, gpointer data)
{
  CsThumbnails *self = owner;

  self->is_drawing = FALSE;
  keep (self, data);
  g_signal_emit (self, changed_signal, 0);
}

static void
free_drawing (gpointer data)
{
  Drawing *drawing = data;

  cs_library_index_unref (drawing->index);
  g_free (drawing->name);
  g_clear_object (&drawing->texture);
  g_free (drawing);
}

static gboolean
on_start_due (gpointer user_data)
{
  static const CsJobFuncs funcs = { run_drawing, finish_drawing, free_drawing };
  CsThumbnails *self = user_data;
  Drawing drawing = {
    .thumbnailer = self->thumbnailer,
    .index = cs_library_index_ref (cs_library_manager_get_catalog (self->libraries)->catalog->index),
    .name = g_steal_pointer (&self->wanted),
    .style = self->style,
    .epoch = self->epoch,
  };

  self->start_source = 0;
  self->is_drawing = TRUE;
  cs_job_start (self->jobs, _ ("Drawing a thumbnail"), &funcs, self, g_memdup2 (&drawing, sizeof drawing));
  return G_SOURCE_REMOVE;
}

static void
want (CsThumbnails *self, const char *name, guint position)
{
  if (self->is_drawing || (self->wanted != NULL && self->wanted_position < position))
    return;
  g_free (self->wanted);
  self->wanted = g_strdup (name);
  self->wanted_position = position;
  if (self->start_source == 0)
    self->start_source = g_idle_add_full (G_PRIORITY_DEFAULT, on_start_due, self, NULL);
}

GdkTexture *
cs_thumbnails_ask (CsThumbnails *self, const char *name, guint position, CsThumbnailStyle style)
{
  Entry *entry = g_hash_table_lookup (self->entries, name);

  if (style.scale != self->style.scale || style.dark != self->style.dark ||
      !cs_format_options_equal (style.options, self->style.options)) {
    self->style = style;
    self->epoch++;
  }
  if (entry == NULL || entry->epoch != self->epoch)
    want (self, name, position);
  if (entry == NULL)
    return NULL;
  g_queue_unlink (&self->by_use, &entry->link);
  g_queue_push_head_link (&self->by_use, &entry->link);
  return entry->texture;
}

static void
on_reloaded (CsThumbnails *self)
{
  self->epoch++;
  g_signal_emit (self, changed_signal, 0);
}

static void
cs_thumbnails_finalize (GObject *object)
{
  CsThumbnails *self = CS_THUMBNAILS (object);

  g_clear_handle_id (&self->start_source, g_source_remove);
  g_free (self->wanted);
  g_hash_table_unref (self->entries);
  cs_thumbnailer_free (self->thumbnailer);
  g_object_unref (self->libraries);
  g_object_unref (self->jobs);
  G_OBJECT_CLASS (cs_thumbnails_parent_class)->finalize (object);
}

static void
cs_thumbnails_class_init (CsThumbnailsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_thumbnails_finalize;
  changed_signal =
    g_signal_new ("changed", CS_TYPE_THUMBNAILS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
cs_thumbnails_init (CsThumbnails *self)
{
  self->thumbnailer = cs_thumbnailer_new ();
  self->entries = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_entry);
}

CsThumbnails *
cs_thumbnails_new (GListStore *jobs, CsLibraryManager *libraries)
{
  CsThumbnails *self = g_object_new (CS_TYPE_THUMBNAILS, NULL);

  self->jobs = g_object_ref (jobs);
  self->libraries = g_object_ref (libraries);
  g_signal_connect_object (libraries, "reloaded", G_CALLBACK (on_reloaded), self, G_CONNECT_SWAPPED);
  return self;
}
