/* The menu of the files that were opened last. */
#include "src/widgets/common/settings.h"
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

#define KEY "recent-files"
#define MAX_RECENT 10
#define MAX_FOLDER_CHARS 40

/* In a menu, an underscore would mark the mnemonic. */
static char *
make_label (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *folder = cs_format_path (parent);
  glong excess = MAX (g_utf8_strlen (folder, -1) - MAX_FOLDER_CHARS, 0);
  GString *label = g_string_new (NULL);

  g_string_printf (label, "%s — %s%s", name, excess > 0 ? "…" : "",
                   g_utf8_offset_to_pointer (folder, excess));
  g_string_replace (label, "_", "__", 0);
  return g_string_free (label, FALSE);
}

static void
update_menu (CsWindow *self)
{
  g_auto (GStrv) uris = g_settings_get_strv (cs_settings_get (), KEY);

  if (self->closed)
    return;
  g_menu_remove_all (self->recent_section);
  for (guint i = 0; uris[i] != NULL; i++) {
    g_autofree char *path = g_filename_from_uri (uris[i], NULL, NULL);
    g_autofree char *label = path != NULL ? make_label (path) : NULL;
    g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

    g_menu_item_set_action_and_target (item, "win.open-recent", "s", uris[i]);
    if (path != NULL)
      g_menu_append_item (self->recent_section, item);
  }
  if (*uris == NULL)
    g_menu_append (self->recent_section, _ ("No Recent Files"), "win.clear-recent");
  cs_action_map_enable (G_ACTION_MAP (self), "clear-recent", *uris != NULL);
}

static void
open_recent (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (parameter, NULL));

  cs_window_open_file (user_data, file);
}

static void
clear_recent (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  g_settings_reset (cs_settings_get (), KEY);
}

void
cs_window_add_recent_actions (CsWindow *self)
{
  static const GActionEntry entries[] = {
    { .name = "open-recent", .activate = open_recent, .parameter_type = "s" },
    { .name = "clear-recent", .activate = clear_recent },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (cs_settings_get (), "changed::" KEY, G_CALLBACK (update_menu), self,
                           G_CONNECT_SWAPPED);
  update_menu (self);
}

/* The desktop's privacy settings may forbid a history. */
void
cs_window_note_recent (CsWindow *self)
{
  const char *path = cs_loader_get_file (cs_document_get_loader (self->document));
  g_autofree char *uri =
    path != NULL && g_path_is_absolute (path) ? g_filename_to_uri (path, NULL, NULL) : NULL;
  g_auto (GStrv) before = NULL;
  const char *after[MAX_RECENT + 1] = { uri };
  gboolean allowed;

  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-recent-files-enabled", &allowed, NULL);
  if (uri == NULL || !allowed)
    return;
  before = g_settings_get_strv (cs_settings_get (), KEY);
  for (guint i = 0, count = 1; before[i] != NULL && count < MAX_RECENT; i++) {
    if (!g_str_equal (before[i], uri))
      after[count++] = before[i];
  }
  g_settings_set_strv (cs_settings_get (), KEY, after);
}
