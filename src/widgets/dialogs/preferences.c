#include "src/widgets/dialogs/preferences.h"

#include "importers/io/cache.h"
#include "src/widgets/common/question.h"
#include "src/widgets/common/settings.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

/* The buttons of a library's row, in their order. */
typedef enum {
  RAISE,
  LOWER,
  REMOVE,
  N_BUTTONS,
} EntryButton;

struct _CsPreferences {
  AdwPreferencesWindow parent_instance;

  GtkListBox *library_box;
  AdwPreferencesGroup *library_group;
  GtkLabel *problem_label;
  GtkWidget *add_button;
  GtkWidget *limit_button;
  AdwActionRow *cache_row;

  CsLibraryManager *libraries;
  GListStore *jobs;
  char *moved;          /* The path of the library whose row is to keep the focus */
  EntryButton moved_by; /* The button of that row that gets the focus */
};

G_DEFINE_FINAL_TYPE (CsPreferences, cs_preferences, ADW_TYPE_PREFERENCES_WINDOW)

static void
on_entry_button_clicked (CsPreferences *self, GtkWidget *button)
{
  GtkWidget *row = gtk_widget_get_ancestor (button, GTK_TYPE_LIST_BOX_ROW);
  guint entry = (guint) gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row));

  g_free (self->moved);
  self->moved =
    g_strdup (g_array_index (cs_library_manager_get_entries (self->libraries), CsLibraryEntry, entry).path);
  self->moved_by = (EntryButton) GPOINTER_TO_INT (g_object_get_data (G_OBJECT (button), "purpose"));
  if (self->moved_by == REMOVE)
    cs_library_manager_remove (self->libraries, entry);
  else
    cs_library_manager_move (self->libraries, entry, self->moved_by == RAISE ? -1 : 1);
}

static char *
describe_entry (const CsLibraryEntry *entry)
{
  guint counts[CS_ROLE_GAME + 1] = { 0 };
  g_autofree char *parts = NULL;
  g_autofree char *colliders = NULL;
  g_autofree char *connectors = NULL;

  if (entry->library == NULL)
    return g_utf8_make_valid (entry->problem != NULL ? entry->problem : "", -1);
  for (guint i = 0; i < entry->library->n_assets; i++)
    counts[entry->library->assets[i].role]++;
  if (counts[CS_ROLE_GAME] > 0)
    return g_strdup_printf (_ ("Scenes and meshes: %u"), counts[CS_ROLE_GAME]);
  if (counts[CS_ROLE_SHADOW] > 0)
    return g_strdup_printf (_ ("LDCad shadow files: %u"), counts[CS_ROLE_SHADOW]);
  parts = cs_format_count (counts[CS_ROLE_PART]);
  connectors = cs_format_count (counts[CS_ROLE_CONNECTORS]);
  colliders = cs_format_count (counts[CS_ROLE_COLLIDER]);
  return g_strdup_printf (_ ("Parts: %s · Colliders: %s · Connector files: %s"), parts, colliders,
                          connectors);
}

static GtkWidget *
entry_texts_new (const CsLibraryEntry *entry)
{
  GtkWidget *texts = gtk_box_new (GTK_ORIENTATION_VERTICAL, 1);
  g_autofree char *path = cs_format_path (entry->path);
  g_autofree char *summary = describe_entry (entry);
  GtkWidget *title = cs_label_new (path, "heading", PANGO_ELLIPSIZE_START);
  GtkWidget *subtitle =
    cs_label_new (summary, entry->library != NULL ? "dim" : "health-error", PANGO_ELLIPSIZE_NONE);

  gtk_widget_set_tooltip_text (title, path);
  gtk_label_set_wrap (GTK_LABEL (subtitle), TRUE);
  gtk_label_set_wrap_mode (GTK_LABEL (subtitle), PANGO_WRAP_WORD_CHAR);
  gtk_box_append (GTK_BOX (texts), title);
  gtk_box_append (GTK_BOX (texts), subtitle);
  gtk_widget_set_hexpand (texts, TRUE);
  return texts;
}

static void
add_entry_row (CsPreferences *self, const CsLibraryEntry *entry, gboolean is_first, gboolean is_last)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *const buttons[N_BUTTONS] = {
    cs_icon_button_new ("go-up-symbolic", _ ("Raise Priority")),
    cs_icon_button_new ("go-down-symbolic", _ ("Lower Priority")),
    cs_icon_button_new ("list-remove-symbolic", _ ("Remove from List")),
  };

  gtk_box_append (GTK_BOX (box), entry_texts_new (entry));
  gtk_widget_set_sensitive (buttons[RAISE], !is_first);
  gtk_widget_set_sensitive (buttons[LOWER], !is_last);
  for (EntryButton i = 0; i < N_BUTTONS; i++) {
    g_object_set_data (G_OBJECT (buttons[i]), "purpose", GINT_TO_POINTER (i));
    g_signal_connect_swapped (buttons[i], "clicked", G_CALLBACK (on_entry_button_clicked), self);
    gtk_box_append (GTK_BOX (box), buttons[i]);
  }
  gtk_list_box_append (self->library_box, g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable",
                                                        FALSE, "focusable", FALSE, NULL));
  if (g_strcmp0 (self->moved, entry->path) == 0 && self->moved_by != REMOVE &&
      !gtk_widget_grab_focus (buttons[self->moved_by]))
    gtk_widget_grab_focus (buttons[self->moved_by == RAISE ? LOWER : RAISE]);
}

static void
update_entries (CsPreferences *self)
{
  const GArray *entries = cs_library_manager_get_entries (self->libraries);
  const char *hint = _ ("Where two libraries have a file of the same name, the upper one is used.");

  /* Shortcuts would go dead if the focus went with its row. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->library_box)) != NULL)
    gtk_widget_grab_focus (self->add_button);
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->library_box, 0)) != NULL;)
    gtk_list_box_remove (self->library_box, GTK_WIDGET (row));
  for (guint i = 0; i < entries->len; i++)
    add_entry_row (self, &g_array_index (entries, CsLibraryEntry, i), i == 0, i + 1 == entries->len);
  g_clear_pointer (&self->moved, g_free);
  gtk_widget_set_visible (GTK_WIDGET (self->library_box), entries->len > 0);
  cs_label_show (self->problem_label, NULL);

  if (!cs_library_manager_is_remembered (self->libraries))
    hint = _ ("These were given on the command line, so changes to the list are not remembered.");
  else if (entries->len == 0)
    hint = _ (
      "No library was found. Add Studio's install folder, its CustomParts, an LDraw folder or complete.zip.");
  adw_preferences_group_set_description (self->library_group, hint);
}

/* Problems are shown here, since this window covers the main one. */
static void
on_failed (CsPreferences *self, const char *message)
{
  cs_label_show (self->problem_label, message);
}

static void
add_library (GtkWindow *window, const char *path, gpointer data)
{
  if (path != NULL)
    cs_library_manager_add_async (CS_PREFERENCES (window)->libraries, path, NULL, NULL, NULL);
}

static void
on_add_folder_clicked (CsPreferences *self)
{
  cs_choose_library_folder (GTK_WINDOW (self), add_library);
}

static void
on_add_zip_clicked (CsPreferences *self)
{
  cs_choose_library_zip (GTK_WINDOW (self), add_library);
}

/* @data is the limit, and then what is used. */
static void
run_trim (gpointer data, CsWork work)
{
  guint64 *bytes = data;

  *bytes = cs_cache_trim (*bytes);
}

static void
finish_trim (gpointer owner, CsJob *job, gpointer data)
{
  const CsPreferences *self = owner;
  g_autofree char *size = g_format_size (*(const guint64 *) data);
  g_autofree char *text = g_strdup_printf (_ ("In use: %s"), size);

  if (self->cache_row != NULL)
    adw_action_row_set_subtitle (self->cache_row, text);
}

static void
trim_cache (CsPreferences *self, guint64 limit)
{
  static const CsJobFuncs funcs = { run_trim, finish_trim, g_free };

  cs_job_start (self->jobs, _ ("Tidying the cache"), &funcs, self, g_memdup2 (&limit, sizeof limit));
}

static void
on_limit_changed (CsPreferences *self)
{
  trim_cache (self, cs_settings_get_cache_limit ());
}

static void
on_clear_clicked (CsPreferences *self)
{
  trim_cache (self, 0);
}

static void
cs_preferences_dispose (GObject *object)
{
  CsPreferences *self = CS_PREFERENCES (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_PREFERENCES);
  g_clear_object (&self->libraries);
  g_clear_object (&self->jobs);
  g_clear_pointer (&self->moved, g_free);
  G_OBJECT_CLASS (cs_preferences_parent_class)->dispose (object);
}

static void
cs_preferences_class_init (CsPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_preferences_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("preferences.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsPreferences, library_box);
  gtk_widget_class_bind_template_child (widget_class, CsPreferences, library_group);
  gtk_widget_class_bind_template_child (widget_class, CsPreferences, problem_label);
  gtk_widget_class_bind_template_child (widget_class, CsPreferences, add_button);
  gtk_widget_class_bind_template_child (widget_class, CsPreferences, limit_button);
  gtk_widget_class_bind_template_child (widget_class, CsPreferences, cache_row);
  gtk_widget_class_bind_template_callback (widget_class, on_add_folder_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_add_zip_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_clear_clicked);
}

static void
cs_preferences_init (CsPreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_settings_bind (cs_settings_get (), "thumbnail-cache-size", self->limit_button, "value",
                   G_SETTINGS_BIND_DEFAULT);
}

CsPreferences *
cs_preferences_new (GtkWindow *parent, CsLibraryManager *libraries, GListStore *jobs)
{
  CsPreferences *self = g_object_new (CS_TYPE_PREFERENCES, NULL);

  cs_dialog_attach (GTK_WINDOW (self), parent);
  self->libraries = g_object_ref (libraries);
  self->jobs = g_object_ref (jobs);
  g_signal_connect_object (libraries, "reloaded", G_CALLBACK (update_entries), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (libraries, "failed", G_CALLBACK (on_failed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_settings_get (), "changed::thumbnail-cache-size", G_CALLBACK (on_limit_changed),
                           self, G_CONNECT_SWAPPED);
  update_entries (self);
  on_limit_changed (self);
  gtk_window_set_focus (GTK_WINDOW (self), self->add_button);
  return self;
}
