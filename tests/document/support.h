/* Documents without a window. */
#pragma once

#include "src/commands/shape-commands.h"
#include "tests/importers/support.h"
#include "tests/wait.h"

/* A loaded document for a file, with the sample as its library. */
CsDocument *open_document (const char *path);

/* Waits until its jobs are done. */
void settle_document (CsDocument *document);
void close_document (CsDocument *document);

/* Saves as the window would if it had nothing to ask, and returns the request for its results. */
CsSave *save_document (CsDocument *document);

/* What saving would write, or for an unmodified document what it was read from. */
GBytes *document_bytes (CsDocument *document);

const CsScene *scene_in (CsDocument *document);

/* One random command on the subject's shapes. It may change nothing. */
void edit_shapes_at_random (CsDocument *document, GRand *rand);

/* Undoes every step that @edit makes, and redoes them, checking the bytes at each. */
void assert_history_holds (CsDocument *document, GRand *rand,
                           void (*edit) (CsDocument *document, GRand *rand));

#define assert_bytes(bytes, text) \
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), text, strlen (text))
