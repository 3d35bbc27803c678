#include "src/widgets/dialogs/source-picker.h"

#include "importers/io/text.h"
#include "importers/library/layout.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

struct _CsSourcePicker {
  GtkBox parent_instance;

  GtkEditable *part_entry;
  GtkDropDown *collider_menu;
  GtkStringList *labels;

  CsLibraryIndex *index;
  CsScene *open;
  char *part;
  GPtrArray *libraries; /* Borrowed, for each item of the menu. NULL for the first, and the generated one */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (CsSourcePicker, cs_source_picker, GTK_TYPE_BOX)

static guint changed_signal;

static void
add_choice (CsSourcePicker *self, const char *label, CsLibrary *library)
{
  gtk_string_list_take (self->labels, g_utf8_make_valid (label, -1));
  g_ptr_array_add (self->libraries, library);
}

/* Returns the position of the second library that has a collider for the part, or else of the generated one.
 */
static guint
list_choices (CsSourcePicker *self)
{
  g_autofree char *name = cs_name_with_suffix (self->part, cs_attachment_suffix (CS_ATTACHMENT_COLLIDER));
  g_autofree char *key = cs_text_fold_string (name);

  gtk_string_list_splice (self->labels, 0, self->libraries->len, NULL);
  g_ptr_array_set_size (self->libraries, 0);
  add_choice (self, _ ("Collider in use"), NULL);
  for (guint i = 0; i < self->index->n_libraries; i++) {
    if (g_hash_table_contains (self->index->libraries[i]->by_key, key))
      add_choice (self, self->index->libraries[i]->title, self->index->libraries[i]);
  }
  add_choice (self, _ ("Generated"), NULL);
  return MIN (2, self->libraries->len - 1);
}

void
cs_source_picker_set_part (CsSourcePicker *self, const char *part, gboolean alternative)
{
  g_autofree char *number =
    cs_name_has_suffix (part, ".dat") ? cs_name_with_suffix (part, "") : g_strdup (part);
  guint other;

  g_free (self->part);
  self->part = g_strconcat (number, ".dat", NULL);
  gtk_editable_set_text (self->part_entry, number);
  self->updating = TRUE;
  other = list_choices (self);
  gtk_drop_down_set_selected (self->collider_menu, alternative ? other : 0);
  self->updating = FALSE;
}

static void
on_part_typed (CsSourcePicker *self)
{
  g_autofree char *before = self->updating ? NULL : cs_name_with_suffix (self->part, "");
  g_autofree char *typed =
    self->updating ? NULL : g_strstrip (g_strdup (gtk_editable_get_text (self->part_entry)));

  if (self->updating || *typed == '\0' || g_str_equal (typed, before))
    return;
  cs_source_picker_set_part (self, typed, FALSE);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_collider_chosen (CsSourcePicker *self)
{
  if (!self->updating)
    g_signal_emit (self, changed_signal, 0);
}

static void
cs_source_picker_dispose (GObject *object)
{
  CsSourcePicker *self = CS_SOURCE_PICKER (object);

  self->updating = TRUE;
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_SOURCE_PICKER);
  g_clear_pointer (&self->index, cs_library_index_unref);
  g_clear_pointer (&self->open, cs_scene_unref);
  g_clear_pointer (&self->part, g_free);
  g_clear_pointer (&self->libraries, g_ptr_array_unref);
  G_OBJECT_CLASS (cs_source_picker_parent_class)->dispose (object);
}

static void
cs_source_picker_class_init (CsSourcePickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_source_picker_dispose;
  changed_signal =
    g_signal_new ("changed", CS_TYPE_SOURCE_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("source-picker.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsSourcePicker, part_entry);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePicker, collider_menu);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePicker, labels);
  gtk_widget_class_bind_template_callback (widget_class, on_part_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_collider_chosen);
}

static void
cs_source_picker_init (CsSourcePicker *self)
{
  self->updating = TRUE;
  self->libraries = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_drop_down_ellipsize (self->collider_menu);
}

void
cs_source_picker_set_libraries (CsSourcePicker *self, CsLibraryIndex *index, CsScene *open)
{
  self->index = cs_library_index_ref (index);
  cs_scene_set (&self->open, open);
}

CsPairSource
cs_source_picker_get_source (CsSourcePicker *self)
{
  guint choice = gtk_drop_down_get_selected (self->collider_menu);
  CsLibrary *library = g_ptr_array_index (self->libraries, choice);
  gboolean is_open =
    self->open != NULL && library == NULL && g_ascii_strcasecmp (self->open->name, self->part) == 0;

  return (CsPairSource){ self->part, is_open ? self->open : NULL, library,
                         choice == self->libraries->len - 1 };
}

const char *
cs_source_picker_get_label (CsSourcePicker *self)
{
  return gtk_string_list_get_string (self->labels, gtk_drop_down_get_selected (self->collider_menu));
}
