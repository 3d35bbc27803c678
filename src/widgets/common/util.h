/* Small things that several widgets need. Text from files only ever goes into plain labels, never markup. */
#pragma once

#include "collision/fit/score.h"
#include "collision/health/health.h"

#include <adwaita.h>

#define CS_RESOURCE(name) "/org/colliderscope/Colliderscope/" name

const char *cs_health_icon_name (CsHealth health);

/* Gives @image the icon of @health, in its colour. */
void cs_image_set_health (GtkImage *image, CsHealth health);

/* Whether the windows are drawn light on dark. */
gboolean cs_style_is_dark (void);

/* Calls @func with @object whenever that changes, for as long as @object lives. */
void cs_style_watch (GCallback func, gpointer object);

void cs_widget_set_css_class (GtkWidget *widget, const char *name, gboolean present);
void cs_widget_remove_children (GtkWidget *widget);

/* Sets the accessible name of @widget. */
void cs_widget_set_label (GtkWidget *widget, const char *label);

/* Does nothing if that is its tooltip already, since GTK would ask the display where the pointer is. */
void cs_widget_set_tooltip (GtkWidget *widget, const char *text);

/* A flat button that shows an icon, and has @label as its tooltip and accessible name. */
GtkWidget *cs_icon_button_new (const char *icon_name, const char *label);

/* A label at the start of its space, with one style class or none. */
GtkWidget *cs_label_new (const char *text, const char *css_class, PangoEllipsizeMode ellipsize);

/* Shows @text, which need not be valid UTF-8; or for NULL hides the label. */
void cs_label_show (GtkLabel *label, const char *text);

/* Makes @button show a decimal point in every language, as all other numbers have. It takes a comma too. */
void cs_spin_button_use_point (GtkSpinButton *button);

/* Lets @drop_down shrink below the width of its longest string. */
void cs_drop_down_ellipsize (GtkDropDown *drop_down);

/* A count with the locale's grouping: "22,995". */
char *cs_format_count (guint count);

/* "Reach 98.5% · breach 0% · 12 boxes" */
char *cs_format_score (CsFitScore score);

/* A path as valid UTF-8, with the home folder as "~". */
char *cs_format_path (const char *path);

void cs_action_map_enable (GActionMap *map, const char *name, gboolean enabled);

/* Takes over @fact, which may be NULL or empty, and appends it to a line of facts: "3001 · Red · step 2". */
void cs_facts_add (GString *facts, char *fact);
