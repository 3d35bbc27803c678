/* What the window remembers, apart from its libraries. The keys are in the schema in data/. */
#pragma once

#include <gio/gio.h>

typedef enum {
  CS_STYLE_SYSTEM,
  CS_STYLE_LIGHT,
  CS_STYLE_DARK,
} CsStyle;

/* Once, when @application has registered. It fails if the schema is nowhere to be found. */
gboolean cs_settings_open (GApplication *application, GError **error);
GSettings *cs_settings_get (void);

/* In bytes. */
guint64 cs_settings_get_cache_limit (void);
