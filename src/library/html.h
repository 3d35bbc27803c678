/* The pieces of a report's web page, which needs no other file and runs no script. */
#pragma once

#include "collision/health/health.h"

/* All up to and including the heading @title, and all after the contents. */
void cs_html_begin (GString *out, const char *title);
void cs_html_end (GString *out);

/* Appends @text, escaped, between two pieces of markup. */
void cs_html_append_text (GString *out, const char *before, const char *text, const char *after);

/* Appends the sign of @health, and @word. */
void cs_html_append_health (GString *out, CsHealth health, const char *word);

/* Opens a table with the NULL-terminated @headings. */
void cs_html_append_headings (GString *out, const char *const *headings);

void cs_html_append_image (GString *out, GBytes *png, const char *description, int width, int height);
