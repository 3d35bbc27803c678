#include "src/widgets/libraries-popover.h"

#include "src/widgets/util.h"

#include <glib/gi18n-lib.h>

struct _CsLibrariesPopover {
  GtkPopover parent_instance;

  GtkBox *shelf_box;
  GtkLabel *hint_label;
  GtkWidget *add_button;
  CsCollection *collection;
};

G_DEFINE_FINAL_TYPE (CsLibrariesPopover, cs_libraries_popover, GTK_TYPE_POPOVER)

static guint
shelf_of (GtkWidget *button)
{
  guint position = 0;

  for (GtkWidget *row = gtk_widget_get_parent (button); (row = gtk_widget_get_prev_sibling (row)) != NULL;)
    position++;
  return position;
}

static void
on_raise_clicked (CsLibrariesPopover *self, GtkWidget *button)
{
  cs_collection_raise (self->collection, shelf_of (button));
}

static void
on_remove_clicked (CsLibrariesPopover *self, GtkWidget *button)
{
  cs_collection_remove (self->collection, shelf_of (button));
}

static char *
describe_shelf (const CsShelf *shelf)
{
  guint counts[CS_ROLE_GAME + 1] = { 0 };
  g_autofree char *parts = NULL;
  g_autofree char *colliders = NULL;

  if (shelf->library == NULL)
    return g_utf8_make_valid (shelf->problem != NULL ? shelf->problem : "", -1);
  for (guint i = 0; i < shelf->library->n_assets; i++)
    counts[shelf->library->assets[i].role]++;
  if (counts[CS_ROLE_GAME] > 0)
    return g_strdup_printf (_ ("Scenes and meshes: %u"), counts[CS_ROLE_GAME]);
  parts = cs_format_count (counts[CS_ROLE_PART]);
  colliders = cs_format_count (counts[CS_ROLE_COLLIDER]);
  return g_strdup_printf (_ ("Parts: %s · Colliders: %s"), parts, colliders);
}

static GtkWidget *
shelf_row_new (CsLibrariesPopover *self, const CsShelf *shelf, gboolean is_first)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
  GtkBox *texts = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 1));
  g_autofree char *path = cs_format_path (shelf->path);
  g_autofree char *summary = describe_shelf (shelf);
  GtkWidget *labels[] = {
    cs_label_new (path, "heading", PANGO_ELLIPSIZE_START),
    cs_label_new (summary, shelf->library != NULL ? "dim" : "error", PANGO_ELLIPSIZE_NONE),
  };
  GtkWidget *raise_button = cs_icon_button_new ("go-up-symbolic", _ ("Raise Priority"));
  GtkWidget *remove_button = cs_icon_button_new ("list-remove-symbolic", _ ("Remove from List"));

  gtk_label_set_wrap (GTK_LABEL (labels[1]), TRUE);
  gtk_label_set_wrap_mode (GTK_LABEL (labels[1]), PANGO_WRAP_WORD_CHAR);
  for (guint i = 0; i < G_N_ELEMENTS (labels); i++) {
    gtk_label_set_max_width_chars (GTK_LABEL (labels[i]), 42);
    gtk_box_append (texts, labels[i]);
  }
  gtk_widget_set_tooltip_text (labels[0], path);
  gtk_widget_set_hexpand (GTK_WIDGET (texts), TRUE);
  gtk_widget_set_sensitive (raise_button, !is_first);
  g_signal_connect_swapped (raise_button, "clicked", G_CALLBACK (on_raise_clicked), self);
  g_signal_connect_swapped (remove_button, "clicked", G_CALLBACK (on_remove_clicked), self);
  gtk_box_append (row, GTK_WIDGET (texts));
  gtk_box_append (row, raise_button);
  gtk_box_append (row, remove_button);
  return GTK_WIDGET (row);
}

static void
update (CsLibrariesPopover *self)
{
  const GArray *shelves = cs_collection_get_shelves (self->collection);
  const char *hint = _ ("Where two libraries have a file of the same name, the upper one is used.");

  /* Shortcuts would go dead if the focus went with its row. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->shelf_box)) != NULL)
    gtk_widget_grab_focus (self->add_button);
  cs_widget_remove_children (GTK_WIDGET (self->shelf_box));
  for (guint i = 0; i < shelves->len; i++)
    gtk_box_append (self->shelf_box, shelf_row_new (self, &g_array_index (shelves, CsShelf, i), i == 0));
  gtk_widget_set_visible (GTK_WIDGET (self->shelf_box), shelves->len > 0);

  if (!cs_collection_is_remembered (self->collection))
    hint = _ ("These were given on the command line, so changes to the list are not remembered.");
  else if (shelves->len == 0)
    hint = _ (
      "No library was found. Add Studio's install folder, its CustomParts, an LDraw folder or complete.zip.");
  gtk_label_set_text (self->hint_label, hint);
}

static void
cs_libraries_popover_dispose (GObject *object)
{
  g_clear_object (&CS_LIBRARIES_POPOVER (object)->collection);
  gtk_widget_dispose_template (GTK_WIDGET (object), CS_TYPE_LIBRARIES_POPOVER);
  G_OBJECT_CLASS (cs_libraries_popover_parent_class)->dispose (object);
}

static void
cs_libraries_popover_class_init (CsLibrariesPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_libraries_popover_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("libraries-popover.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsLibrariesPopover, shelf_box);
  gtk_widget_class_bind_template_child (widget_class, CsLibrariesPopover, hint_label);
  gtk_widget_class_bind_template_child (widget_class, CsLibrariesPopover, add_button);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
cs_libraries_popover_init (CsLibrariesPopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_libraries_popover_set_collection (CsLibrariesPopover *self, CsCollection *collection)
{
  self->collection = g_object_ref (collection);
  g_signal_connect_object (collection, "reloaded", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}
