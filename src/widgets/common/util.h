/* Small things that several widgets need. Text from files only ever goes into plain labels, never markup. */
#pragma once

#include "collision/fit/score.h"
#include "collision/health/health.h"

#include <gtk/gtk.h>

#define CS_RESOURCE(name) "/org/colliderscope/Colliderscope/" name

const char *cs_health_icon_name (CsHealth health);

/* Gives @image the icon of @health, in its colour. */
void cs_image_set_health (GtkImage *image, CsHealth health);

/* Whether the widget is drawn light on dark. */
gboolean cs_widget_is_dark (GtkWidget *widget);

void cs_widget_set_css_class (GtkWidget *widget, const char *name, gboolean present);
void cs_widget_remove_children (GtkWidget *widget);

/* Sets the accessible name of @widget. */
void cs_widget_set_label (GtkWidget *widget, const char *label);

/* A flat button that shows an icon, and has @label as its tooltip and accessible name. */
GtkWidget *cs_icon_button_new (const char *icon_name, const char *label);

/* A label at the start of its space, with one style class or none. */
GtkWidget *cs_label_new (const char *text, const char *css_class, PangoEllipsizeMode ellipsize);

/* Shows @text, which need not be valid UTF-8; or for NULL hides the label. */
void cs_label_show (GtkLabel *label, const char *text);

/* Lets @drop_down shrink below the width of its longest string. */
void cs_drop_down_ellipsize (GtkDropDown *drop_down);

/* A count with the locale's grouping: "22,995". */
char *cs_format_count (guint count);

/* "Reach 98.5% · breach 0% · 12 boxes" */
char *cs_format_score (CsFitScore score);

/* A path as valid UTF-8, with the home folder as "~". */
char *cs_format_path (const char *path);

void cs_action_map_enable (GActionMap *map, const char *name, gboolean enabled);
