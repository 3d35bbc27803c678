#include "src/widgets/browser/browser.h"

#include "src/widgets/browser/file-row.h"
#include "src/widgets/browser/part-row.h"
#include "src/widgets/browser/part-tile.h"
#include "src/widgets/common/lists.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

struct _CsBrowser {
  GtkBox parent_instance;

  GtkEditable *search_entry;
  GtkDropDown *folder_filter;
  GtkDropDown *health_filter;
  GtkDropDown *presence_filter;
  GtkStringList *folder_names;
  GtkWidget *header_box;
  GtkWidget *list_view;
  GtkWidget *grid_view;
  GtkStack *view_stack;
  GtkLabel *number_heading;
  GtkLabel *boxes_heading;
  GtkWidget *empty_page;
  GtkLabel *empty_title;
  GtkLabel *empty_text;
  GtkWidget *clear_button;
  GtkLabel *count_label;
  CsFileRow *part_file;
  CsFileRow *collider_file;
  CsFileRow *other_file;

  GtkWidget *headers[CS_N_COLUMNS];
  CsLibraryManager *libraries;
  CsPartList *list;
  CsThumbnails *thumbnails;
  GtkWidget *view; /* The list or the grid, whichever is shown. Only it has the model */
  CsColumn column;
  gboolean descending;
  char *located;
};

G_DEFINE_FINAL_TYPE (CsBrowser, cs_browser, GTK_TYPE_BOX)

static guint part_chosen_signal;

static void
scroll_to (CsBrowser *self, guint position)
{
  if (position < g_list_model_get_n_items (G_LIST_MODEL (self->list)))
    gtk_widget_activate_action (self->view, "list.scroll-to-item", "u", position);
}

static void
apply_filter (CsBrowser *self)
{
  /* In the order of the menu in browser.ui. */
  static const guint healths[] = {
    0,
    1 << CS_HEALTH_WARNING | 1 << CS_HEALTH_ERROR,
    1 << CS_HEALTH_ERROR,
    1 << CS_HEALTH_WARNING,
    1 << CS_HEALTH_INACTIVE,
    1 << CS_HEALTH_SOLID,
  };
  guint folder = gtk_drop_down_get_selected (self->folder_filter);
  CsPartFilter filter = {
    .folder = folder > 0 && folder != GTK_INVALID_LIST_POSITION ? folder - 1 : CS_NO_FOLDER,
    .healths = healths[gtk_drop_down_get_selected (self->health_filter)],
    .presence = (CsPresence) gtk_drop_down_get_selected (self->presence_filter),
  };

  if (self->list == NULL)
    return;
  scroll_to (self, 0);
  cs_part_list_set_filter (self->list, gtk_editable_get_text (self->search_entry), filter);
  if (*gtk_editable_get_text (self->search_entry) == '\0')
    cs_list_scroll_later (self->view, cs_part_list_get_first_selected (self->list));
}

static void
clear_filters (CsBrowser *self)
{
  gtk_editable_set_text (self->search_entry, "");
  gtk_drop_down_set_selected (self->folder_filter, 0);
  gtk_drop_down_set_selected (self->health_filter, 0);
  gtk_drop_down_set_selected (self->presence_filter, 0);
}

static void
update_headers (CsBrowser *self)
{
  for (CsColumn i = 0; i < CS_N_COLUMNS; i++) {
    GtkWidget *arrow = gtk_widget_get_last_child (gtk_button_get_child (GTK_BUTTON (self->headers[i])));

    gtk_widget_set_visible (arrow, i == self->column);
    gtk_image_set_from_icon_name (GTK_IMAGE (arrow),
                                  self->descending ? "pan-down-symbolic" : "pan-up-symbolic");
  }
}

/* Most boxes and worst health are what people look for, so those two start from the top. */
static void
on_header_clicked (CsBrowser *self, GtkWidget *header)
{
  for (CsColumn i = 0; i < CS_N_COLUMNS; i++) {
    if (self->headers[i] == header) {
      self->descending = i == self->column ? !self->descending : i >= CS_COLUMN_BOXES;
      self->column = i;
    }
  }
  update_headers (self);
  scroll_to (self, 0);
  cs_part_list_set_sort (self->list, self->column, self->descending);
}

static void
choose (CsBrowser *self, guint position)
{
  if (position >= g_list_model_get_n_items (G_LIST_MODEL (self->list)))
    return;
  gtk_widget_activate_action (self->view, "list.select-item", "(ubb)", position, FALSE, FALSE);
  scroll_to (self, position);
}

/* A number typed in full wins over the longer numbers and the descriptions that contain it. */
static void
on_search_activated (CsBrowser *self)
{
  g_autofree char *typed = g_strstrip (g_strdup (gtk_editable_get_text (self->search_entry)));
  guint position = cs_part_list_find (self->list, typed);

  if (position == GTK_INVALID_LIST_POSITION)
    position = cs_part_list_get_first_selected (self->list);
  choose (self, position != GTK_INVALID_LIST_POSITION ? position : 0);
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

static void
on_row_setup (CsBrowser *self, GtkListItem *item)
{
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, cs_part_row_new (self->list, item, self->headers));
}

static void
on_tile_setup (CsBrowser *self, GtkListItem *item)
{
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, cs_part_tile_new (self->list, item, self->thumbnails));
}

static void
update_files (CsBrowser *self)
{
  const CsPart *part = cs_part_list_get_chosen (self->list);
  const char *geometry = part != NULL && part->files[CS_ATTACHMENT_GEOMETRY] != NULL
                           ? part->files[CS_ATTACHMENT_GEOMETRY]->path
                           : NULL;
  const char *collider = part != NULL && part->files[CS_ATTACHMENT_COLLIDER] != NULL
                           ? part->files[CS_ATTACHMENT_COLLIDER]->path
                           : NULL;
  gboolean is_geometry = g_strcmp0 (geometry, self->located) == 0;
  gboolean is_collider = g_strcmp0 (collider, self->located) == 0;

  cs_file_row_set_path (self->part_file, geometry, is_geometry);
  cs_file_row_set_path (self->collider_file, collider, is_collider);
  cs_file_row_set_path (self->other_file, is_geometry || is_collider ? NULL : self->located, TRUE);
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
             : _ ("The filters hide everything.");
  }
  gtk_label_set_text (self->empty_title, title);
  gtk_label_set_text (self->empty_text, text);
  gtk_widget_set_visible (self->clear_button, searchable != NULL);
  gtk_widget_set_visible (self->empty_page, g_list_model_get_n_items (G_LIST_MODEL (self->list)) == 0);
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

  gtk_label_set_text (self->count_label, text);
  update_empty_page (self);
}

static void
on_chosen (CsBrowser *self, guint part)
{
  g_clear_pointer (&self->located, g_free);
  update_files (self);
  g_signal_emit (self, part_chosen_signal, 0,
                 cs_library_manager_get_catalog (self->libraries)->catalog->parts[part].name);
}

/* A game's project has neither part numbers nor only boxes. */
static void
update_headings (CsBrowser *self)
{
  const CsCatalog *catalog = cs_library_manager_get_catalog (self->libraries)->catalog;
  gboolean has_parts = FALSE;

  for (guint i = 0; i < catalog->n_parts && !has_parts; i++)
    has_parts = !cs_part_is_game_file (&catalog->parts[i]);
  gtk_label_set_text (self->number_heading, has_parts ? _ ("Number") : _ ("Kind"));
  gtk_label_set_text (self->boxes_heading, has_parts ? _ ("Boxes") : _ ("Shapes"));
  if (!has_parts)
    gtk_drop_down_set_selected (self->presence_filter, CS_PRESENCE_ANY);
  gtk_widget_set_visible (GTK_WIDGET (self->presence_filter), has_parts);
}

/* The folder that was chosen stays so, if it is still there. */
static void
on_reloaded (CsBrowser *self)
{
  const GPtrArray *folders = cs_library_manager_get_catalog (self->libraries)->folders;
  g_autofree char *chosen = g_strdup (
    gtk_string_list_get_string (self->folder_names, gtk_drop_down_get_selected (self->folder_filter)));
  guint n_before = g_list_model_get_n_items (G_LIST_MODEL (self->folder_names)) - 1;
  gboolean same = n_before == folders->len;

  for (guint i = 0; same && i < folders->len; i++)
    same =
      g_str_equal (gtk_string_list_get_string (self->folder_names, i + 1), g_ptr_array_index (folders, i));
  if (same)
    return;

  gtk_drop_down_set_selected (self->folder_filter, 0);
  gtk_string_list_splice (self->folder_names, 1, n_before, NULL);
  for (guint i = 0; i < folders->len; i++) {
    gtk_string_list_append (self->folder_names, g_ptr_array_index (folders, i));
    if (g_strcmp0 (chosen, g_ptr_array_index (folders, i)) == 0)
      gtk_drop_down_set_selected (self->folder_filter, i + 1);
  }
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
    scroll_to (self, cs_part_list_get_first_selected (self->list));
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
  g_clear_object (&self->list);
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
                                     G_TYPE_NONE, 1, G_TYPE_STRING);

  g_type_ensure (CS_TYPE_FILE_ROW);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("browser.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, search_entry);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, folder_filter);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, health_filter);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, presence_filter);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, folder_names);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, header_box);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, list_view);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, grid_view);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, view_stack);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, number_heading);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, boxes_heading);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, empty_page);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, empty_title);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, empty_text);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, clear_button);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, count_label);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, part_file);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, collider_file);
  gtk_widget_class_bind_template_child (widget_class, CsBrowser, other_file);
  gtk_widget_class_bind_template_callback (widget_class, apply_filter);
  gtk_widget_class_bind_template_callback (widget_class, clear_filters);
  gtk_widget_class_bind_template_callback (widget_class, on_header_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_tile_setup);
}

static void
cs_browser_init (CsBrowser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->headers[0] = gtk_widget_get_first_child (self->header_box);
  for (CsColumn i = 1; i < CS_N_COLUMNS; i++)
    self->headers[i] = gtk_widget_get_next_sibling (self->headers[i - 1]);
  update_headers (self);
  cs_drop_down_ellipsize (self->folder_filter);
  cs_drop_down_ellipsize (self->health_filter);
  cs_drop_down_ellipsize (self->presence_filter);
  cs_list_leave_on_tab (self->list_view);
  cs_list_leave_on_tab (self->grid_view);
  self->view = self->list_view;
}

void
cs_browser_set_libraries (CsBrowser *self, CsLibraryManager *libraries, GListStore *jobs)
{
  self->libraries = g_object_ref (libraries);
  self->list = cs_part_list_new (libraries);
  self->thumbnails = cs_thumbnails_new (jobs, libraries);
  g_object_set (self->view, "model", self->list, NULL);
  g_signal_connect_object (libraries, "reloaded", G_CALLBACK (update_headings), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (libraries, "notify::loading", G_CALLBACK (update_empty_page), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (libraries, "reloaded", G_CALLBACK (on_reloaded), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (libraries, "reloaded", G_CALLBACK (update_files), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->list, "refreshed", G_CALLBACK (on_list_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->list, "chosen", G_CALLBACK (on_chosen), self, G_CONNECT_SWAPPED);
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
  cs_list_scroll_later (self->view, position);
  update_files (self);
}

void
cs_browser_locate (CsBrowser *self, const char *name, const char *path)
{
  const CsSearchableCatalog *searchable = cs_library_manager_get_catalog (self->libraries);

  if (name != NULL && cs_catalog_find (searchable->catalog, name) != G_MAXUINT &&
      cs_part_list_find (self->list, name) == GTK_INVALID_LIST_POSITION)
    clear_filters (self);
  cs_part_list_select (self->list, name);
  cs_list_scroll_later (self->view, cs_part_list_find (self->list, name));
  g_free (self->located);
  self->located = g_strdup (path);
  update_files (self);
}
