/* The browser's actions: how its list is filtered, sorted and shown. */
#include "src/widgets/browser/browser-private.h"
#include "src/widgets/common/lists.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

static const char *const column_names[CS_N_COLUMNS] = { "number", "description", "use", "boxes",
                                                        "fit",    "health",      "cost" };

static char *
dup_state (const CsBrowser *self, const char *action)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (self->actions), action);

  return g_variant_dup_string (state, NULL);
}

static void
set_state (const CsBrowser *self, const char *action, const char *state)
{
  g_simple_action_set_state (
    G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), action)),
    g_variant_new_string (state));
}

/* Each of these sets its part of the filter, and adds its label to @summary. */
static void
read_status (CsBrowser *self, GString *summary)
{
  g_autofree char *name = dup_state (self, "status");

  self->filter.statuses = 0;
  self->filter.lacks_geometry = g_str_equal (name, "no-part");
  if (self->filter.lacks_geometry)
    cs_facts_add (summary, g_strdup (_ ("Collider with no part")));
  if (g_str_equal (name, "problem")) {
    self->filter.statuses = 1 << CS_STATUS_WARNING | 1 << CS_STATUS_ERROR;
    cs_facts_add (summary, g_strdup (_ ("Any problem")));
  }
  for (CsPartStatus status = 0; status < CS_N_STATUSES; status++) {
    if (g_str_equal (name, cs_part_status_name (status))) {
      self->filter.statuses = 1u << status;
      cs_facts_add (summary, g_strdup (cs_part_status_label (status)));
    }
  }
}

static void
read_fit (CsBrowser *self, GString *summary)
{
  const guint loose = (1 << CS_N_LOOSE_BANDS) - 1, scored = (1 << CS_N_FIT_BANDS) - 1;
  g_autofree char *name = dup_state (self, "fit");
  guint64 band;

  self->filter.fit_bands = 0;
  if (g_ascii_string_to_unsigned (name, 10, 0, CS_N_FIT_BANDS - 1, &band, NULL)) {
    g_autofree char *range = cs_fit_band_dup_label ((guint) band);

    self->filter.fit_bands = 1u << band;
    /* Translators: "Fit 30–39%" */
    cs_facts_add (summary, g_strdup_printf (_ ("Fit %s"), range));
  } else if (g_str_equal (name, "loose")) {
    self->filter.fit_bands = loose;
    cs_facts_add (summary, g_strdup (cs_code_title (CS_CODE_LOOSE_FIT)));
  } else if (g_str_equal (name, "close")) {
    self->filter.fit_bands = scored & ~loose;
    cs_facts_add (summary, g_strdup (_ ("Close fit")));
  }
}

static void
read_connectors (CsBrowser *self, GString *summary)
{
  g_autofree char *name = dup_state (self, "connectors");

  self->filter.connectors = g_str_equal (name, "with")      ? CS_WITH
                            : g_str_equal (name, "without") ? CS_WITHOUT
                                                            : CS_WITH_OR_WITHOUT;
  if (self->filter.connectors != CS_WITH_OR_WITHOUT)
    cs_facts_add (summary,
                  g_strdup (self->filter.connectors == CS_WITH ? _ ("With a .conn") : _ ("Without a .conn")));
}

static void
read_folder (CsBrowser *self, GString *summary)
{
  const CsSearchableCatalog *searchable = cs_library_manager_get_catalog (self->libraries);
  g_autofree char *title = dup_state (self, "folder");

  if (searchable != NULL && *title != '\0' &&
      g_ptr_array_find_with_equal_func (searchable->folders, title, g_str_equal, &self->filter.folder)) {
    cs_facts_add (summary, g_steal_pointer (&title));
  } else {
    self->filter.folder = CS_NO_FOLDER;
    set_state (self, "folder", "");
  }
}

static gboolean
is_on (const CsBrowser *self, const char *action)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (self->actions), action);

  return g_variant_get_boolean (state);
}

static void
read_kinds (CsBrowser *self, GString *summary)
{
  const CsUsage *usage = cs_part_list_get_usage (self->list);
  g_autofree char *category = dup_state (self, "category");
  g_autofree char *models = usage != NULL ? g_filename_display_basename (usage->path) : NULL;

  self->filter.shows_aliases = is_on (self, "aliases");
  self->filter.hides_prints = is_on (self, "hide-prints");
  self->filter.is_used = usage != NULL && is_on (self, "only-used");
  self->filter.category = *category != '\0' ? g_intern_string (category) : NULL;
  if (self->filter.is_used)
    cs_facts_add (summary, g_strdup_printf (_ ("Used in %s"), models));
  cs_facts_add (summary, g_strdup (self->filter.category));
  if (self->filter.hides_prints)
    cs_facts_add (summary, g_strdup (_ ("No prints")));
}

void
cs_browser_apply_filters (CsBrowser *self)
{
  const char *query = gtk_editable_get_text (self->search_entry);
  g_autoptr (GString) summary = g_string_new (NULL);

  if (self->list == NULL)
    return;
  read_status (self, summary);
  read_fit (self, summary);
  read_connectors (self, summary);
  read_folder (self, summary);
  read_kinds (self, summary);
  cs_label_show (self->filter_label, summary->str);
  gtk_widget_set_visible (self->filter_chip, summary->len > 0);
  cs_widget_set_css_class (self->filter_button, "accent", summary->len > 0);

  cs_browser_scroll_to (self, 0);
  cs_part_list_set_filter (self->list, query, self->filter);
  if (*query == '\0')
    cs_list_scroll_later (self->view, cs_part_list_get_first_selected (self->list));
}

void
cs_browser_clear_filters (CsBrowser *self)
{
  set_state (self, "status", "any");
  set_state (self, "fit", "any");
  set_state (self, "connectors", "any");
  set_state (self, "folder", "");
  set_state (self, "category", "");
  for (int i = 0; i < 2; i++)
    g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions),
                                                                            i ? "hide-prints" : "only-used")),
                               g_variant_new_boolean (FALSE));
  gtk_editable_set_text (self->search_entry, "");
  cs_browser_apply_filters (self);
}

gboolean
cs_browser_is_filtered (CsBrowser *self)
{
  return gtk_widget_get_visible (self->filter_chip) || *gtk_editable_get_text (self->search_entry) != '\0';
}

static void
list_choices (GMenu *section, const char *action, const GPtrArray *titles)
{
  g_menu_remove_all (section);
  for (guint i = 0; i < titles->len; i++) {
    const char *title = g_ptr_array_index (titles, i);
    g_autoptr (GString) label = g_string_new (title);
    g_autoptr (GMenuItem) item = NULL;

    if (!g_utf8_validate (title, -1, NULL))
      continue;

    /* In a menu, an underscore would mark the mnemonic. */
    g_string_replace (label, "_", "__", 0);
    item = g_menu_item_new (label->str, NULL);
    g_menu_item_set_action_and_target (item, action, "s", title);
    g_menu_append_item (section, item);
  }
}

void
cs_browser_list_folders (CsBrowser *self)
{
  list_choices (self->folder_section, "browser.folder",
                cs_library_manager_get_catalog (self->libraries)->folders);
  if (self->filter.folder != CS_NO_FOLDER)
    cs_browser_apply_filters (self);
}

void
cs_browser_list_categories (CsBrowser *self)
{
  list_choices (self->category_section, "browser.category",
                cs_library_manager_get_catalog (self->libraries)->categories);
}

void
cs_browser_sort_by (CsBrowser *self, const char *name)
{
  set_state (self, "sort", "");
  g_action_group_activate_action (G_ACTION_GROUP (self->actions), "sort", g_variant_new_string (name));
}

static void
change_filter (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  g_simple_action_set_state (action, state);
  cs_browser_apply_filters (user_data);
}

static void
clear (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_browser_clear_filters (user_data);
}

static void
change_view (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  g_simple_action_set_state (action, state);
  cs_browser_set_grid (user_data, g_str_equal (g_variant_get_string (state, NULL), "grid"));
}

/* Each column starts with what people look for: the most boxes, the loosest fit, the worst health. */
static void
sort (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsBrowser *self = user_data;
  g_autofree char *before = dup_state (self, "sort");
  const char *name = g_variant_get_string (parameter, NULL);

  for (CsColumn column = 0; column < CS_N_COLUMNS; column++) {
    if (!g_str_equal (name, column_names[column]))
      continue;
    self->descending =
      g_str_equal (name, before) ? !self->descending : column >= CS_COLUMN_USE && column != CS_COLUMN_FIT;
    g_simple_action_set_state (action, parameter);
    cs_widget_set_css_class (self->header_box, "descending", self->descending);
    cs_browser_scroll_to (self, 0);
    cs_part_list_set_sort (self->list, column, self->descending);
  }
}

GSimpleActionGroup *
cs_browser_actions_new (CsBrowser *self)
{
  static const GActionEntry entries[] = {
    { .name = "view", .parameter_type = "s", .state = "'list'", .change_state = change_view },
    { .name = "sort", .activate = sort, .parameter_type = "s", .state = "'number'" },
    { .name = "status", .parameter_type = "s", .state = "'any'", .change_state = change_filter },
    { .name = "fit", .parameter_type = "s", .state = "'any'", .change_state = change_filter },
    { .name = "connectors", .parameter_type = "s", .state = "'any'", .change_state = change_filter },
    { .name = "folder", .parameter_type = "s", .state = "''", .change_state = change_filter },
    { .name = "category", .parameter_type = "s", .state = "''", .change_state = change_filter },
    { .name = "hide-prints", .state = "false", .change_state = change_filter },
    { .name = "only-used", .state = "false", .change_state = change_filter },
    { .name = "aliases", .state = "false", .change_state = change_filter },
    { .name = "clear", .activate = clear },
  };
  GSimpleActionGroup *actions = g_simple_action_group_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  return actions;
}
