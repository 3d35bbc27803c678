#include "importers/io/text.h"
#include "src/widgets/browser/browser-private.h"
#include "src/widgets/browser/part-item.h"
#include "src/widgets/common/lists.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE (CsBrowser, cs_browser, GTK_TYPE_BOX)

static guint part_chosen_signal;

void
cs_browser_scroll_to (CsBrowser *self, guint position)
{
  if (position < g_list_model_get_n_items (G_LIST_MODEL (self->list)))
    gtk_widget_activate_action (self->view, "list.scroll-to-item", "u", position);
}

static void
choose (CsBrowser *self, guint position)
{
  if (position >= g_list_model_get_n_items (G_LIST_MODEL (self->list)))
    return;
  gtk_widget_activate_action (self->view, "list.select-item", "(ubb)", position, FALSE, FALSE);
  cs_browser_scroll_to (self, position);
}

/* A number typed in full wins over the longer numbers and the descriptions that contain it. */
static void
on_search_activated (CsBrowser *self)
{
  g_autofree char *typed = g_strstrip (g_strdup (gtk_editable_get_text (self->search_entry)));
  guint position = cs_part_list_find (self->list, typed);

  if (position == GTK_INVALID_LIST_POSITION)
    position = cs_part_list_get_first_selected (self->list);
  position = position != GTK_INVALID_LIST_POSITION ? position : 0;
  choose (self, position);

  /* The keys that follow are meant for the part. */
  if (cs_part_list_get_part (self->list, position) != NULL)
    cs_list_focus_later (self->view, position);
}

static gboolean
on_search_key_pressed (CsBrowser *self, guint keyval)
{
  guint position;

  if (keyval != GDK_KEY_Down && keyval != GDK_KEY_Up)
    return GDK_EVENT_PROPAGATE;
  position = cs_part_list_get_first_selected (self->list);
  if (position == GTK_INVALID_LIST_POSITION)
    choose (self, 0);
  else
    choose (self, keyval == GDK_KEY_Down ? position + 1 : position - 1);
  return GDK_EVENT_STOP;
}

static gboolean
on_key_pressed (CsBrowser *self, guint keyval)
{
  self->is_stepping = cs_key_moves_in_list (keyval);
  return GDK_EVENT_PROPAGATE;
}

static void
on_key_released (CsBrowser *self)
{
  self->is_stepping = FALSE;
}

static void
fill_item (GtkWidget *owner, GtkWidget *item, guint position)
{
  const CsBrowser *self = CS_BROWSER (owner);

  cs_part_list_hurry (self->list, position);
  cs_part_item_show (CS_PART_ITEM (item), self->list, position, self->thumbnails);
}

static void
refill (CsBrowser *self)
{
  if (self->list != NULL)
    cs_list_refill (self->view);
}

static void
on_row_setup (CsBrowser *self, GtkListItem *item)
{
  static const CsRowFuncs funcs = { cs_part_item_new_row, fill_item };

  gtk_list_item_set_activatable (item, FALSE);
  cs_list_item_set_row (item, &funcs, GTK_WIDGET (self), self->list_view);
}

static void
on_tile_setup (CsBrowser *self, GtkListItem *item)
{
  static const CsRowFuncs funcs = { cs_part_item_new_tile, fill_item };

  gtk_list_item_set_activatable (item, FALSE);
  cs_list_item_set_row (item, &funcs, GTK_WIDGET (self), self->grid_view);
}

static void
copy_numbers (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_auto (GStrv) names = cs_part_list_dup_selected (CS_BROWSER (widget)->list);
  g_autofree char *text = NULL;

  for (char **name = names; *name != NULL; name++) {
    g_autofree char *whole = *name;

    *name = cs_name_with_suffix (whole, "");
  }
  text = g_strjoinv ("\n", names);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
}

static void
update_files (CsBrowser *self)
{
  CsFileRow *const rows[CS_N_ATTACHMENT_KINDS] = { self->part_file, self->collider_file,
                                                   self->connector_file };
  const CsPart *part = cs_part_list_get_chosen (self->list);
  const char *other = self->located;

  for (CsAttachmentKind kind = 0; kind < CS_N_ATTACHMENT_KINDS; kind++) {
    const char *path = part != NULL && part->files[kind] != NULL ? part->files[kind]->path : NULL;
    gboolean is_located = g_strcmp0 (path, self->located) == 0;

    cs_file_row_set_path (rows[kind], path, is_located);
    other = is_located ? NULL : other;
  }
  cs_file_row_set_path (self->other_file, other, TRUE);
}

static void
update_empty_page (CsBrowser *self)
{
  const CsSearchableCatalog *searchable = cs_library_manager_get_catalog (self->libraries);
  gboolean is_whole = searchable != NULL && !searchable->is_partial;
  const char *title = _ ("Nothing Matches");
  const char *text = _ ("Every word must occur in a number or a description.");

  if (!is_whole && cs_library_manager_is_loading (self->libraries)) {
    title = _ ("Reading the Libraries…");
    text = searchable != NULL ? _ ("Descriptions can be searched in a moment.") : "";
  } else if (!is_whole) {
    title = _ ("Reading Was Cancelled");
    text = _ ("Press F5 to read the libraries again.");
  } else if (*gtk_editable_get_text (self->search_entry) == '\0') {
    text = cs_library_check_is_running (cs_library_manager_get_check (self->libraries))
             ? _ ("The library is still being checked.")
             : _ ("No part passes the filters. One whose collider has just been mended no longer does.");
  }
  gtk_label_set_text (self->empty_title, title);
  gtk_label_set_text (self->empty_text, text);
  gtk_widget_set_visible (self->clear_button, searchable != NULL);
  gtk_widget_set_visible (self->empty_page, g_list_model_get_n_items (G_LIST_MODEL (self->list)) == 0);
}

/* Generating for a whole library is not offered until the list has been narrowed. */
static void
update_regenerate_button (CsBrowser *self)
{
  guint count = cs_browser_is_filtered (self) ? cs_part_list_count_generable (self->list) : 0;
  g_autofree char *number = cs_format_count (count);
  g_autofree char *label = g_strdup_printf (
    self->filter.statuses == 1 << CS_STATUS_NO_COLLIDER
      ? g_dngettext (GETTEXT_PACKAGE, "Generate %s Collider…", "Generate %s Colliders…", count)
      : g_dngettext (GETTEXT_PACKAGE, "Regenerate %s Collider…", "Regenerate %s Colliders…", count),
    number);

  cs_label_show (self->regenerate_label, label);
  gtk_widget_set_visible (self->regenerate_button, count > 0);
}

static void
on_list_changed (CsBrowser *self)
{
  const CsSearchableCatalog *searchable = cs_library_manager_get_catalog (self->libraries);
  guint n_shown = g_list_model_get_n_items (G_LIST_MODEL (self->list));
  guint n_parts = searchable != NULL ? searchable->catalog->n_parts : 0;
  g_autofree char *shown = cs_format_count (n_shown);
  g_autofree char *total = cs_format_count (n_parts);
  g_autofree char *text =
    n_shown == n_parts
      ? g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s asset", "%s assets", n_parts), total)
      : g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s of %s asset", "%s of %s assets", n_parts), shown,
                         total);

  cs_label_show (self->count_label, text);
  refill (self);
  update_regenerate_button (self);
  update_empty_page (self);
}

static void
on_chosen (CsBrowser *self, guint part)
{
  g_clear_pointer (&self->located, g_free);
  update_files (self);
  g_signal_emit (self, part_chosen_signal, 0,
                 cs_library_manager_get_catalog (self->libraries)->catalog->parts[part].name,
                 self->is_stepping);
}

/* Aliases are known by their descriptions, so the list has just lost them, and the selected part has moved.
 */
static void
on_described (CsBrowser *self)
{
  cs_browser_list_categories (self);
  cs_list_scroll_later (self->view, cs_part_list_get_first_selected (self->list));
}

/* A game's project needs no parts. */
static const char *
choose_notice (const CsBrowser *self)
{
  const CsCatalog *catalog = cs_library_manager_get_catalog (self->libraries)->catalog;
  gboolean has_parts = FALSE;

  for (guint i = 0; i < catalog->n_parts && !has_parts; i++)
    has_parts = !cs_part_is_game_file (&catalog->parts[i]);
  if (cs_library_manager_is_sample (self->libraries))
    return _ ("This is the built-in sample. Add your Studio or LDraw folder to see your own parts.");
  if (has_parts && cs_library_index_find (catalog->index, "stud.dat") == NULL)
    return _ ("LDraw's primitives are missing, so parts are incomplete and cannot be scored. Add Studio's "
              "ldraw folder or LDraw's complete.zip.");
  return NULL;
}

static void
on_reloaded (CsBrowser *self)
{
  const char *notice = choose_notice (self);

  cs_label_show (self->notice_label, notice);
  gtk_widget_set_visible (self->notice, notice != NULL);
  cs_browser_list_folders (self);
  cs_browser_list_categories (self);
  cs_browser_recall_usage (self);
  update_files (self);
}

/* GTK would enter the view at its first item, and select that. */
static gboolean
cs_browser_focus (GtkWidget *widget, GtkDirectionType direction)
{
  CsBrowser *self = CS_BROWSER (widget);
  gboolean was_outside = gtk_widget_get_focus_child (self->view) == NULL, has_moved;

  cs_part_list_hold_selection (self->list, was_outside);
  has_moved = GTK_WIDGET_CLASS (cs_browser_parent_class)->focus (widget, direction);
  cs_part_list_hold_selection (self->list, FALSE);
  if (was_outside && gtk_widget_get_focus_child (self->view) != NULL) {
    cs_browser_scroll_to (self, cs_part_list_get_first_selected (self->list));
    cs_list_focus_selected (self->view);
  }
  return has_moved;
}

static void
cs_browser_dispose (GObject *object)
{
  CsBrowser *self = CS_BROWSER (object);

  if (self->list != NULL)
    g_object_set (self->view, "model", NULL, NULL);
  cs_job_cancel (g_steal_pointer (&self->usage_job));
  g_clear_object (&self->jobs);
  g_clear_object (&self->list);
  g_clear_object (&self->actions);
  g_clear_object (&self->thumbnails);
  g_clear_object (&self->libraries);
  g_clear_pointer (&self->located, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_BROWSER);
  G_OBJECT_CLASS (cs_browser_parent_class)->dispose (object);
}

static void
cs_browser_class_init (CsBrowserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_browser_dispose;
  widget_class->focus = cs_browser_focus;
  part_chosen_signal = g_signal_new ("part-chosen", CS_TYPE_BROWSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                     G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);
  gtk_widget_class_install_action (widget_class, "parts.copy", NULL, copy_numbers);

  g_signal_new ("failed", CS_TYPE_BROWSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);

  g_type_ensure (CS_TYPE_FILE_ROW);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("browser.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, search_entry);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, filter_button);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, folder_section);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, filter_chip);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, filter_label);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, notice);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, notice_label);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, header_box);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, list_view);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, grid_view);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, view_stack);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, empty_page);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, empty_title);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, empty_text);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, clear_button);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, count_label);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, regenerate_button);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, regenerate_label);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, part_file);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, collider_file);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, connector_file);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, other_file);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, row_popover);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, category_section);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_key_released);
  gtk_widget_class_bind_template_callback (widget_class, cs_browser_apply_filters);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, cs_browser_clear_filters);
  gtk_widget_class_bind_template_callback (widget_class, on_search_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_tile_setup);
}

static void
cs_browser_init (CsBrowser *self)
{
  self->filter.folder = CS_NO_FOLDER;
  self->actions = cs_browser_actions_new (self);
  cs_browser_add_usage_actions (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_list_leave_on_tab (self->list_view);
  cs_list_leave_on_tab (self->grid_view);
  cs_list_add_menu (self->list_view, self->row_popover);
  cs_list_add_menu (self->grid_view, self->row_popover);
  cs_style_watch (G_CALLBACK (refill), self);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (refill), NULL);
  self->view = self->list_view;
}

void
cs_browser_set_libraries (CsBrowser *self, CsLibraryManager *libraries, GListStore *jobs)
{
  self->libraries = g_object_ref (libraries);
  self->jobs = g_object_ref (jobs);
  self->list = cs_part_list_new (libraries);
  self->thumbnails = cs_thumbnails_new (jobs, libraries);
  g_object_set (self->view, "model", self->list, NULL);
  g_signal_connect_object (self->thumbnails, "changed", G_CALLBACK (refill), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (libraries, "notify::loading", G_CALLBACK (update_empty_page), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (libraries, "reloaded", G_CALLBACK (on_reloaded), self, G_CONNECT_SWAPPED);

  g_signal_connect_object (libraries, "described", G_CALLBACK (on_described), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->list, "refreshed", G_CALLBACK (on_list_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->list, "chosen", G_CALLBACK (on_chosen), self, G_CONNECT_SWAPPED);
  if (cs_library_manager_get_catalog (libraries) != NULL) {
    on_reloaded (self);
    on_list_changed (self);
  }
}

GActionGroup *
cs_browser_get_actions (CsBrowser *self)
{
  return G_ACTION_GROUP (self->actions);
}

CsPartList *
cs_browser_get_list (CsBrowser *self)
{
  return self->list;
}

void
cs_browser_set_grid (CsBrowser *self, gboolean grid)
{
  GtkWidget *view = grid ? self->grid_view : self->list_view;
  gboolean had_focus = gtk_widget_get_focus_child (self->view) != NULL;

  if (view == self->view)
    return;

  /* Shortcuts would go dead if the focus went with its item. */
  if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
  g_object_set (self->view, "model", NULL, NULL);
  g_object_set (view, "model", self->list, NULL);
  self->view = view;
  gtk_widget_set_visible (self->header_box, !grid);
  gtk_stack_set_visible_child (self->view_stack, gtk_widget_get_parent (view));
  if (had_focus)
    cs_list_focus_later (view, cs_part_list_get_first_selected (self->list));
  else
    cs_list_scroll_later (view, cs_part_list_get_first_selected (self->list));
}

void
cs_browser_focus_search (CsBrowser *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
  gtk_editable_select_region (self->search_entry, 0, -1);
}

void
cs_browser_show_part (CsBrowser *self, const char *name)
{
  guint position = cs_part_list_find (self->list, name);

  /* When the list itself has opened the part, the user may have selected more since. */
  if (gtk_selection_model_is_selected (GTK_SELECTION_MODEL (self->list), position))
    return;
  g_clear_pointer (&self->located, g_free);
  cs_part_list_select (self->list, name);
  cs_list_scroll_later (self->view, cs_part_list_find (self->list, name));
  update_files (self);
}

void
cs_browser_locate (CsBrowser *self, const char *name, const char *path)
{
  const CsSearchableCatalog *searchable = cs_library_manager_get_catalog (self->libraries);

  cs_part_list_select (self->list, name);
  if (name != NULL && cs_catalog_find (searchable->catalog, name) != G_MAXUINT &&
      cs_part_list_find (self->list, name) == GTK_INVALID_LIST_POSITION)
    cs_browser_clear_filters (self);
  cs_list_scroll_later (self->view, cs_part_list_find (self->list, name));
  g_free (self->located);
  self->located = g_strdup (path);
  update_files (self);
}
