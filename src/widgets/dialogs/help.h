/* The windows that explain the program. */
#pragma once

#include <gtk/gtk.h>

void cs_help_show (GtkWindow *parent);
void cs_about_show (GtkWindow *parent);
