/* A tree of files: a folder, a zip, or resources that are compiled in. Members are named by their path from
 * the top, with forward slashes. Every function is thread-safe. */
#pragma once

#include "importers/io/file.h"

typedef enum {
  CS_STORE_FOLDER,
  CS_STORE_ZIP,
  CS_STORE_RESOURCE,
} CsStoreKind;

typedef struct CsStore CsStore;

/* @path is a folder, a zip file, or a resource folder after CS_RESOURCE_SCHEME. */
CsStore *cs_store_open (const char *path, GError **error);
void cs_store_free (CsStore *store);

CsStoreKind cs_store_get_kind (const CsStore *store);
const char *cs_store_get_path (const CsStore *store);

/* The names in @folder ("" for the top), in no order. Gives G_IO_ERROR_NOT_DIRECTORY for a file. */
GPtrArray *cs_store_list (const CsStore *store, const char *folder, GError **error);

/* Like cs_file_read(). */
GBytes *cs_store_read (const CsStore *store, const char *member, gsize head, GError **error);

/* @folder and @name as one member's name. Either may be empty. */
char *cs_store_join (const char *folder, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsStore, cs_store_free)
