/* The user's models, by which the browser filters and sorts. */
#include "src/widgets/browser/browser-private.h"
#include "src/widgets/common/question.h"
#include "src/widgets/common/settings.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsLibraryIndex *index;
  char *path;
  gboolean was_chosen; /* Just now, and not in an earlier run */
  CsUsage *usage;
  GError *error;
} Reading;

static void
run_reading (gpointer data, CsWork work)
{
  Reading *reading = data;

  reading->usage =
    cs_usage_new ((CsImport){ .index = reading->index, .work = work }, reading->path, &reading->error);
}

static void
use (CsBrowser *self, CsUsage *usage)
{
  cs_part_list_set_usage (self->list, usage);
  cs_action_map_enable (G_ACTION_MAP (self->actions), "only-used", usage != NULL);
  cs_action_map_enable (G_ACTION_MAP (self->actions), "forget-models", usage != NULL);
  cs_browser_apply_filters (self);
}

static void
finish_reading (gpointer owner, CsJob *job, gpointer data)
{
  CsBrowser *self = owner;
  const Reading *reading = data;

  if (job != self->usage_job)
    return;
  self->usage_job = NULL;
  if (reading->usage == NULL) {
    if (!cs_job_is_cancelled (job))
      g_signal_emit_by_name (self, "failed", reading->error->message);
    return;
  }
  use (self, reading->usage);
  if (!reading->was_chosen)
    return;
  g_settings_set (cs_settings_get (), "models", "^ay", reading->path);
  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "only-used",
                                      g_variant_new_boolean (TRUE));
  cs_browser_sort_by (self, "use");
  if (reading->usage->problems.len > 0) {
    g_autofree char *text =
      g_strdup_printf (_ ("Models that could not be read: %u. %s"), reading->usage->problems.len,
                       reading->usage->problems.items[0]->message);

    g_signal_emit_by_name (self, "failed", text);
  }
}

static void
free_reading (gpointer data)
{
  Reading *reading = data;

  cs_library_index_unref (reading->index);
  g_clear_pointer (&reading->usage, cs_usage_unref);
  g_clear_error (&reading->error);
  g_free (reading->path);
  g_free (reading);
}

static void
read_models (CsBrowser *self, const char *path, gboolean was_chosen)
{
  static const CsJobFuncs funcs = { run_reading, finish_reading, free_reading };
  const CsSearchableCatalog *searchable = cs_library_manager_get_catalog (self->libraries);
  Reading *reading;

  if (searchable == NULL)
    return;
  reading = g_new (Reading, 1);
  *reading = (Reading){ .index = cs_library_index_ref (searchable->catalog->index),
                        .path = g_strdup (path),
                        .was_chosen = was_chosen };
  cs_job_cancel (self->usage_job);
  self->usage_job = cs_job_start (self->jobs, _ ("Reading your models"), &funcs, self, reading);
}

void
cs_browser_recall_usage (CsBrowser *self)
{
  g_autofree char *path = NULL;

  g_settings_get (cs_settings_get (), "models", "^ay", &path);
  if (*path != '\0' && self->usage_job == NULL && cs_part_list_get_usage (self->list) == NULL)
    read_models (self, path, FALSE);
}

void
cs_browser_use_models (CsBrowser *self, const char *path)
{
  read_models (self, path, TRUE);
}

static void
on_chosen (GtkWindow *window, const char *path, gpointer self)
{
  if (path != NULL)
    cs_browser_use_models (self, path);
}

static void
choose_models (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gboolean is_folder = g_str_equal (g_variant_get_string (parameter, NULL), "folder");
  GtkFileChooser *chooser =
    cs_choose (GTK_WINDOW (gtk_widget_get_root (self)),
               is_folder ? _ ("Choose a Folder of Models") : _ ("Choose a Model"),
               is_folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_OPEN,
               _ ("_Choose"), on_chosen, self, NULL);

  if (!is_folder)
    cs_chooser_add_filter (chooser, _ ("Models"), (const char *[]){ ".ldr", ".mpd", ".io", NULL });
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
forget_models (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_settings_reset (cs_settings_get (), "models");
  use (self, NULL);
}

void
cs_browser_add_usage_actions (CsBrowser *self)
{
  static const GActionEntry entries[] = {
    { .name = "choose-models", .activate = choose_models, .parameter_type = "s" },
    { .name = "forget-models", .activate = forget_models },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries), self);
  cs_action_map_enable (G_ACTION_MAP (self->actions), "only-used", FALSE);
  cs_action_map_enable (G_ACTION_MAP (self->actions), "forget-models", FALSE);
}
