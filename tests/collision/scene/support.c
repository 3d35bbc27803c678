#include "tests/collision/scene/support.h"

const char *
summarize (const CsDiagnostics *diagnostics)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < diagnostics->len; i++)
    g_string_append_printf (text, "%s%s:%u", i > 0 ? " " : "", cs_code_name (diagnostics->items[i]->code),
                            diagnostics->items[i]->line);
  return g_intern_string (text->str);
}
