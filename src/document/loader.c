#include "src/document/loader.h"

#include "importers/io/zip.h"
#include "src/library/boxed-types.h"

/* Long enough for an editor to finish writing, and for the stale colours to be seen. */
#define RELOAD_DELAY_MS 700

struct _CsLoader {
  GObject parent_instance;

  GListStore *jobs;
  CsLibraryIndex *index;
  gboolean fills;
  gboolean fills_connectors;
  CsFormatOptions options; /* Those that apply to every target */

  char *password;           /* The last that was given. It is never written anywhere */
  gboolean is_password_new; /* It was given for the current request */

  CsTarget open;
  CsLoadRequest next;    /* Its target's name is NULL if there is none */
  GCancellable *loading; /* Of the load that is under way; may be NULL */
  CsFolderMonitor *monitor;
  guint reload_source;
};

G_DEFINE_FINAL_TYPE (CsLoader, cs_loader, G_TYPE_OBJECT)

typedef enum {
  PROP_INDEX = 1,
  PROP_FILLS,
  PROP_PART,
  PROP_FILE,
  PROP_LOADING,
} Property;

static GParamSpec *properties[PROP_LOADING + 1];
static guint loaded_signal;
static guint file_changed_signal;
static guint failed_signal;
static guint password_needed_signal;

static void
notify (CsLoader *self, Property property)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

static void
cs_loader_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CsLoader *self = CS_LOADER (object);

  switch ((Property) id) {
  case PROP_INDEX:
    g_value_set_boxed (value, self->index);
    break;
  case PROP_FILLS:
    g_value_set_boolean (value, self->fills);
    break;
  case PROP_PART:
    g_value_set_string (value, cs_loader_get_part (self));
    break;
  case PROP_FILE:
    g_value_set_string (value, cs_loader_get_file (self));
    break;
  case PROP_LOADING:
    g_value_set_boolean (value, self->loading != NULL);
    break;
  }
}

static void
cs_loader_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CsLoader *self = CS_LOADER (object);

  switch (id) {
  case PROP_INDEX:
    cs_loader_set_index (self, g_value_get_boxed (value));
    break;
  case PROP_FILLS:
    cs_loader_set_fills (self, g_value_get_boolean (value));
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
cs_loader_finalize (GObject *object)
{
  CsLoader *self = CS_LOADER (object);

  g_clear_handle_id (&self->reload_source, g_source_remove);
  g_clear_object (&self->monitor);
  g_object_unref (self->jobs);
  g_clear_pointer (&self->index, cs_library_index_unref);
  g_free (self->password);
  g_free (self->open.name);
  g_free (self->next.target.name);
  G_OBJECT_CLASS (cs_loader_parent_class)->finalize (object);
}

static void
cs_loader_class_init (CsLoaderClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = cs_loader_finalize;
  object_class->get_property = cs_loader_get_property;
  object_class->set_property = cs_loader_set_property;

  properties[PROP_INDEX] = g_param_spec_boxed ("index", NULL, NULL, CS_TYPE_LIBRARY_INDEX, CS_PARAM_WRITABLE);
  properties[PROP_FILLS] = g_param_spec_boolean ("fills", NULL, NULL, TRUE, CS_PARAM_WRITABLE);
  properties[PROP_PART] = g_param_spec_string ("part", NULL, NULL, NULL, CS_PARAM_READ_ONLY);
  properties[PROP_FILE] = g_param_spec_string ("file", NULL, NULL, NULL, CS_PARAM_READ_ONLY);
  properties[PROP_LOADING] = g_param_spec_boolean ("loading", NULL, NULL, FALSE, CS_PARAM_READ_ONLY);
  g_object_class_install_properties (object_class, G_N_ELEMENTS (properties), properties);

  loaded_signal = g_signal_new ("loaded", CS_TYPE_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                2, G_TYPE_POINTER, G_TYPE_POINTER);
  file_changed_signal = g_signal_new ("file-changed", CS_TYPE_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                      G_TYPE_NONE, 1, G_TYPE_STRING);
  failed_signal = g_signal_new ("failed", CS_TYPE_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                1, G_TYPE_STRING);
  password_needed_signal = g_signal_new ("password-needed", CS_TYPE_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                         NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void
cs_loader_init (CsLoader *self)
{
  self->fills = TRUE;
}

CsLoader *
cs_loader_new (GListStore *jobs)
{
  CsLoader *self = g_object_new (CS_TYPE_LOADER, NULL);

  self->jobs = g_object_ref (jobs);
  return self;
}

/* Returns the outcome on the task of @request, or with no task emits "failed" for an error. Frees what
 * @request holds. @error may be NULL. */
static void
conclude (CsLoader *self, CsLoadRequest *request, const GError *error)
{
  g_autoptr (GTask) task = request->task;

  g_free (request->target.name);
  g_clear_pointer (&request->recovery, cs_recovery_free);
  if (task != NULL && error != NULL)
    g_task_return_error (task, g_error_copy (error));
  else if (task != NULL)
    g_task_return_boolean (task, TRUE);
  else if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_signal_emit (self, failed_signal, 0, error->message);
}

static CsLoadRequest
take_request (CsLoader *self)
{
  CsLoadRequest request = self->next;

  self->next = (CsLoadRequest){ 0 };
  return request;
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CsLoader) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (CsLoaded) loaded = cs_load_finish (result, &error);
  CsLoadRequest request;

  /* Another load has taken its place. */
  if (g_task_get_cancellable (G_TASK (result)) != self->loading)
    return;

  g_clear_object (&self->loading);
  if (error != NULL && error->domain == CS_PASSWORD_ERROR && cs_loader_has_request (self) &&
      g_signal_has_handler_pending (self, password_needed_signal, 0, FALSE)) {
    notify (self, PROP_LOADING);
    g_signal_emit (self, password_needed_signal, 0, self->is_password_new);
    return;
  }

  request = take_request (self);
  if (loaded != NULL && request.target.name != NULL)
    g_clear_handle_id (&self->reload_source, g_source_remove);
  if (loaded != NULL)
    g_signal_emit (self, loaded_signal, 0, loaded, request.target.name != NULL ? &request : NULL);
  notify (self, PROP_LOADING);
  notify (self, PROP_PART);
  conclude (self, &request, error);
}

static void
stop_loading (CsLoader *self)
{
  g_autoptr (GCancellable) loading = g_steal_pointer (&self->loading);

  g_cancellable_cancel (loading);
}

void
cs_loader_reload (CsLoader *self)
{
  const CsLoadRequest *next = &self->next;
  const CsTarget *target = next->target.name != NULL ? &next->target : &self->open;
  GCancellable *callers = next->task != NULL ? g_task_get_cancellable (next->task) : NULL;
  CsImport import = { .index = self->index,
                      .detail = CS_DETAIL_FULL,
                      .fill = self->fills,
                      .fill_connectors = self->fills_connectors,
                      .to_verify = TRUE,
                      .password = self->password,
                      .options = self->options };

  if (self->index == NULL || target->name == NULL)
    return;

  g_clear_handle_id (&self->reload_source, g_source_remove);
  stop_loading (self);
  self->loading = g_cancellable_new ();
  if (g_cancellable_is_cancelled (callers))
    g_cancellable_cancel (self->loading);
  else if (callers != NULL)
    g_signal_connect_object (callers, "cancelled", G_CALLBACK (g_cancellable_cancel), self->loading,
                             G_CONNECT_SWAPPED);

  if (next->recovery != NULL &&
      cs_save_file_is_scene (&g_array_index (next->recovery->save->files, CsSaveFile, 0)))
    import.contents = g_array_index (next->recovery->save->files, CsSaveFile, 0).contents;
  cs_load_async (self->jobs, *target, import, self->loading, on_loaded, g_object_ref (self));
  notify (self, PROP_LOADING);
}

static gboolean
on_reload_due (gpointer user_data)
{
  CsLoader *self = user_data;

  self->reload_source = 0;
  if (self->next.target.name == NULL)
    cs_loader_reload (self);
  return G_SOURCE_REMOVE;
}

void
cs_loader_reload_later (CsLoader *self)
{
  g_clear_handle_id (&self->reload_source, g_source_remove);
  self->reload_source = g_timeout_add (RELOAD_DELAY_MS, on_reload_due, self);
}

static void
on_file_changed (CsLoader *self, const char *path)
{
  g_signal_emit (self, file_changed_signal, 0, path);
}

void
cs_loader_accept (CsLoader *self, const CsLoaded *loaded)
{
  cs_target_set (&self->open, loaded->target);
  g_set_object (&self->monitor, loaded->monitor);
  g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_file_changed), self, G_CONNECT_SWAPPED);
  notify (self, PROP_FILE);
}

gboolean
cs_loader_has_request (CsLoader *self)
{
  return self->next.target.name != NULL;
}

const CsTarget *
cs_loader_get_open (CsLoader *self)
{
  return &self->open;
}

void
cs_loader_set_open_probe (CsLoader *self, CsProbeSpec spec)
{
  self->open.probe = spec;
}

void
cs_loader_set_target_probe (CsLoader *self, CsProbeSpec spec)
{
  (cs_loader_has_request (self) ? &self->next.target : &self->open)->probe = spec;
}

CsLibraryIndex *
cs_loader_get_index (CsLoader *self)
{
  return self->index;
}

void
cs_loader_set_index (CsLoader *self, CsLibraryIndex *index)
{
  cs_library_index_ref (index);
  g_clear_pointer (&self->index, cs_library_index_unref);

  g_object_freeze_notify (G_OBJECT (self));
  self->index = index;
  cs_loader_reload (self);
  notify (self, PROP_INDEX);
  g_object_thaw_notify (G_OBJECT (self));
}

void
cs_loader_cancel (CsLoader *self)
{
  g_autoptr (GError) error = NULL;
  CsLoadRequest request = take_request (self);

  if (request.target.name == NULL)
    return;

  stop_loading (self);
  error = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED, request.target.name);
  conclude (self, &request, error);
  notify (self, PROP_LOADING);
  notify (self, PROP_PART);
}

void
cs_loader_request (CsLoader *self, CsLoadRequest request)
{
  request.target.name = g_strdup (request.target.name);
  g_object_freeze_notify (G_OBJECT (self));
  cs_loader_cancel (self);
  self->next = request;
  self->is_password_new = FALSE;
  cs_loader_reload (self);
  notify (self, PROP_PART);
  g_object_thaw_notify (G_OBJECT (self));
}

const CsTarget *
cs_loader_get_target (CsLoader *self)
{
  return self->next.target.name != NULL ? &self->next.target : &self->open;
}

const char *
cs_loader_get_part (CsLoader *self)
{
  return cs_loader_get_target (self)->kind == CS_TARGET_PART ? cs_loader_get_target (self)->name : NULL;
}

const char *
cs_loader_get_file (CsLoader *self)
{
  return self->open.kind == CS_TARGET_FILE ? self->open.name : NULL;
}

gboolean
cs_loader_has_target (CsLoader *self)
{
  return cs_loader_get_target (self)->name != NULL;
}

void
cs_loader_set_fills (CsLoader *self, gboolean fills)
{
  if (!fills == !self->fills)
    return;
  self->fills = fills;
  cs_loader_reload (self);
  notify (self, PROP_FILLS);
}

void
cs_loader_set_fills_connectors (CsLoader *self, gboolean fills)
{
  self->fills_connectors = fills;
}

void
cs_loader_set_password (CsLoader *self, const char *password)
{
  g_free (self->password);
  self->password = g_strdup (password);
  self->is_password_new = TRUE;
  cs_loader_reload (self);
}

void
cs_loader_read_with_option (CsLoader *self, const char *name)
{
  CsTarget target = self->open;

  target.options = cs_format_options_with (target.options, name, TRUE);
  cs_loader_request (self, (CsLoadRequest){ .target = target });
}

void
cs_loader_set_option (CsLoader *self, const char *name, gboolean on)
{
  self->options = cs_format_options_with (self->options, name, on);
  self->open.options = cs_format_options_with (self->open.options, name, FALSE);
  cs_loader_reload (self);
}

CsFormatOptions
cs_loader_get_options (CsLoader *self)
{
  return self->options;
}
