/* The application: its command line, its style and its keys. */
#pragma once

#include <gtk/gtk.h>

#define CS_TYPE_APPLICATION (cs_application_get_type ())
G_DECLARE_FINAL_TYPE (CsApplication, cs_application, CS, APPLICATION, GtkApplication)

CsApplication *cs_application_new (void);
