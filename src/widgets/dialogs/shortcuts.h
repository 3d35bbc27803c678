/* The window that lists the keys. */
#pragma once

#include <gtk/gtk.h>

void cs_shortcuts_show (GtkWindow *parent);
