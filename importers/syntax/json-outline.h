/* Where each value of a JSON text starts and ends, which json-glib does not record. Nothing is decoded here.
 *
 * Both functions also refuse the texts that must not reach json-glib: those nested deeply enough to overflow
 * its stack, and those that it accepts though they are not JSON, which could not be patched. On failure they
 * set @line, and the error gives that and the column. */
#pragma once

#include "importers/syntax/ron.h"

/* The places as the tree that CsPatch works on. Returns the root, which is freed with g_free(). */
CsRon *cs_json_outline (CsText text, guint *line, GError **error);

/* Whether cs_json_outline() would succeed. It allocates nothing. */
gboolean cs_json_outline_check (CsText text, guint *line, GError **error);
