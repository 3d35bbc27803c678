#include "src/widgets/common/util.h"

#include "collision/math/decimal.h"
#include "importers/catalog/catalog.h"
#include "importers/io/text.h"
#include "importers/library/library.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <string.h>

const char *
cs_health_icon_name (CsHealth health)
{
  static const char *const names[CS_N_HEALTHS] = {
    "cs-none-symbolic",     "cs-solid-symbolic",   "cs-trigger-symbolic",
    "cs-inactive-symbolic", "cs-warning-symbolic", "cs-error-symbolic",
  };

  return names[health];
}

void
cs_image_set_health (GtkImage *image, CsHealth health)
{
  g_autofree char *css_class = g_strconcat ("health-", cs_health_name (health), NULL);

  if (gtk_widget_has_css_class (GTK_WIDGET (image), css_class))
    return;

  gtk_image_set_from_icon_name (image, cs_health_icon_name (health));
  gtk_widget_set_css_classes (GTK_WIDGET (image), (const char *[]){ css_class, NULL });
}

gboolean
cs_style_is_dark (void)
{
  return adw_style_manager_get_dark (adw_style_manager_get_default ());
}

void
cs_style_watch (GCallback func, gpointer object)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", func, object, G_CONNECT_SWAPPED);
}

void
cs_widget_set_css_class (GtkWidget *widget, const char *name, gboolean present)
{
  if (present)
    gtk_widget_add_css_class (widget, name);
  else
    gtk_widget_remove_css_class (widget, name);
}

void
cs_widget_remove_children (GtkWidget *widget)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (widget)) != NULL;)
    gtk_widget_unparent (child);
}

void
cs_widget_set_label (GtkWidget *widget, const char *label)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

void
cs_widget_set_tooltip (GtkWidget *widget, const char *text)
{
  if (g_strcmp0 (text, gtk_widget_get_tooltip_text (widget)) != 0)
    gtk_widget_set_tooltip_text (widget, text);
}

GtkWidget *
cs_icon_button_new (const char *icon_name, const char *label)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon_name);

  gtk_button_set_has_frame (GTK_BUTTON (button), FALSE);
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_widget_set_tooltip_text (button, label);
  cs_widget_set_label (button, label);
  return button;
}

GtkWidget *
cs_label_new (const char *text, const char *css_class, PangoEllipsizeMode ellipsize)
{
  GtkWidget *label =
    g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", ellipsize, NULL);

  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);
  return label;
}

void
cs_label_show (GtkLabel *label, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);

  if (!g_str_equal (valid, gtk_label_get_text (label)))
    gtk_label_set_text (label, valid);
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

static void
set_up_string (GtkListItemFactory *factory, GtkListItem *item, gpointer ellipsize)
{
  gtk_list_item_set_child (item, cs_label_new ("", NULL, (PangoEllipsizeMode) GPOINTER_TO_INT (ellipsize)));
}

static void
bind_string (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static GtkListItemFactory *
string_factory_new (PangoEllipsizeMode ellipsize)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_string), GINT_TO_POINTER (ellipsize));
  g_signal_connect (factory, "bind", G_CALLBACK (bind_string), NULL);
  return factory;
}

void
cs_drop_down_ellipsize (GtkDropDown *drop_down)
{
  g_autoptr (GtkListItemFactory) button = string_factory_new (PANGO_ELLIPSIZE_MIDDLE);
  g_autoptr (GtkListItemFactory) list = string_factory_new (PANGO_ELLIPSIZE_NONE);

  gtk_drop_down_set_list_factory (drop_down, list);
  gtk_drop_down_set_factory (drop_down, button);
}

char *
cs_format_count (guint count)
{
  const struct lconv *numbers = localeconv ();

  /* The C locale has no separator, and speaks English. */
  g_autofree char *separator = *numbers->thousands_sep == '\0' && *numbers->decimal_point == '.'
                                 ? g_strdup (",")
                                 : g_locale_to_utf8 (numbers->thousands_sep, -1, NULL, NULL, NULL);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%u", count);
  for (gssize i = (gssize) text->len - 3; i > 0 && separator != NULL; i -= 3)
    g_string_insert (text, i, separator);
  return g_string_free (text, FALSE);
}

char *
cs_format_score (CsFitScore score)
{
  g_autofree char *count = cs_format_count (score.n_boxes);

  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Fit %u%% · walls %u%% · breach %.1f%% · %s box",
                                       "Fit %u%% · walls %u%% · breach %.1f%% · %s boxes", score.n_boxes),
                          cs_share_percent (score.reach), cs_share_percent (score.walls), 100 * score.breach,
                          count);
}

char *
cs_format_path (const char *path)
{
  const char *home = g_get_home_dir ();
  g_autofree char *shortened = NULL;

  if (cs_file_is_within (path, CS_SAMPLE_PATH))
    shortened = g_strconcat (_ ("Sample"), path + strlen (CS_SAMPLE_PATH), NULL);
  else if (strlen (home) > 1 && cs_file_is_within (path, home))
    shortened = g_strconcat ("~", path + strlen (home), NULL);
  return g_filename_display_name (shortened != NULL ? shortened : path);
}

void
cs_action_map_enable (GActionMap *map, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)), enabled);
}

void
cs_facts_add (GString *facts, char *fact)
{
  if (fact != NULL && *fact != '\0')
    g_string_append_printf (facts, "%s%s", facts->len > 0 ? " · " : "", fact);
  g_free (fact);
}

static gboolean
on_spin_output (GtkSpinButton *button)
{
  gtk_editable_set_text (
    GTK_EDITABLE (button),
    cs_decimal ((float) gtk_spin_button_get_value (button), (int) gtk_spin_button_get_digits (button)).text);
  return TRUE;
}

static int
on_spin_input (GtkSpinButton *button, double *value)
{
  CsText text = cs_text_from_string (gtk_editable_get_text (GTK_EDITABLE (button)));
  float number;

  *value = cs_text_take_floats (&text, &number, 1) == 1 && isfinite (number)
             ? number
             : gtk_spin_button_get_value (button);
  return TRUE;
}

void
cs_spin_button_use_point (GtkSpinButton *button)
{
  gtk_spin_button_set_numeric (button, FALSE);
  g_signal_connect (button, "output", G_CALLBACK (on_spin_output), NULL);
  g_signal_connect (button, "input", G_CALLBACK (on_spin_input), NULL);
  on_spin_output (button);
}
