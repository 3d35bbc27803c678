/* Members of a zip file, read in any order and from any thread. Nothing is ever extracted to disk. */
#pragma once

#include <gio/gio.h>

typedef struct CsZip CsZip;

CsZip *cs_zip_open (const char *path, GError **error);
void cs_zip_free (CsZip *zip);

/* The names directly in @folder ("" for the top), which belong to @zip; NULL if there is no such folder. */
const GPtrArray *cs_zip_list (const CsZip *zip, const char *folder);

/* Like cs_file_read(). An encrypted member gives G_IO_ERROR_PERMISSION_DENIED. */
GBytes *cs_zip_read (CsZip *zip, const char *member, gsize head, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsZip, cs_zip_free)
