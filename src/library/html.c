#include "src/library/html.h"

#include "src/render/theme.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

static const char *const health_signs[CS_N_HEALTHS] = { "○", "✔", "◇", "⊖", "▲", "✖" };

void
cs_html_append_text (GString *out, const char *before, const char *text, const char *after)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *escaped = g_markup_escape_text (valid, -1);

  g_string_append (out, before);
  g_string_append (out, escaped);
  g_string_append (out, after);
}

void
cs_html_begin (GString *out, const char *title)
{
  g_autoptr (GBytes) style = g_resources_lookup_data ("/org/colliderscope/Colliderscope/report.css", 0, NULL);

  /* Translators: the code of your language, for a web page. */
  cs_html_append_text (out, "<!DOCTYPE html>\n<html lang=\"", C_ ("language code", "en"), "\">\n");
  g_string_append (out, "<head>\n<meta charset=\"utf-8\"/>\n"
                        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
                        "<meta http-equiv=\"Content-Security-Policy\" "
                        "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\"/>\n");
  cs_html_append_text (out, "<title>", title, "</title>\n<style>\n");
  g_string_append (out, g_bytes_get_data (style, NULL));
  for (CsHealth health = 0; health < CS_N_HEALTHS; health++)
    g_string_append_printf (out, ".%s { color: #%06x; }\n", cs_health_name (health),
                            cs_health_color (health) >> 8);
  g_string_append (out, "</style>\n</head>\n");
  cs_html_append_text (out, "<body>\n<h1>", title, "</h1>\n");
}

/* A health always has a word beside its colour, for readers who cannot tell the colours apart. */
void
cs_html_append_health (GString *out, CsHealth health, const char *word)
{
  g_string_append_printf (out, "<span class=\"%s\" aria-hidden=\"true\">%s</span>", cs_health_name (health),
                          health_signs[health]);
  cs_html_append_text (out, "&#160;", word, "");
}

void
cs_html_append_headings (GString *out, const char *const *headings)
{
  g_string_append (out, "<table>\n<tr>");
  for (; *headings != NULL; headings++)
    cs_html_append_text (out, "<th>", *headings, "</th>");
  g_string_append (out, "</tr>\n");
}

void
cs_html_append_image (GString *out, GBytes *png, const char *description, int width, int height)
{
  g_autofree char *encoded = g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png));

  cs_html_append_text (out, "<img alt=\"", description, "\"");
  g_string_append_printf (out, " width=\"%d\" height=\"%d\" src=\"data:image/png;base64,%s\"/>", width,
                          height, encoded);
}

void
cs_html_end (GString *out)
{
  g_string_append (out, "</body>\n</html>\n");
}
