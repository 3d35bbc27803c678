/* Members of a zip file, read in any order and from any thread. Nothing is ever extracted to disk. */
#pragma once

#include <gio/gio.h>

#define CS_PASSWORD_ERROR (cs_password_error_quark ())

typedef enum {
  CS_PASSWORD_ERROR_NEEDED,
  CS_PASSWORD_ERROR_WRONG,
} CsPasswordError;

GQuark cs_password_error_quark (void);

typedef struct CsZip CsZip;

CsZip *cs_zip_open (const char *path, GError **error);
void cs_zip_free (CsZip *zip);

/* Sets the password for encrypted members, before any is read. NULL and "" are none. */
void cs_zip_set_password (CsZip *zip, const char *password);

/* The names directly in @folder ("" for the top), which belong to @zip; NULL if there is no such folder. */
const GPtrArray *cs_zip_list (const CsZip *zip, const char *folder);

/* Like cs_file_read(). An encrypted member gives a CS_PASSWORD_ERROR, unless the password is right. */
GBytes *cs_zip_read (CsZip *zip, const char *member, gsize head, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsZip, cs_zip_free)
