/* A tree of files: a folder, a zip, or resources that are compiled in. Members are named by their path from
 * the top, with forward slashes. Every function is thread-safe. */
#pragma once

#include "importers/io/file.h"

typedef enum {
  CS_FILE_TREE_FOLDER,
  CS_FILE_TREE_ZIP,
  CS_FILE_TREE_RESOURCE,
} CsFileTreeKind;

typedef struct CsFileTree CsFileTree;

/* @path is a folder, a zip file, or a resource folder after CS_RESOURCE_SCHEME. */
CsFileTree *cs_file_tree_open (const char *path, GError **error);
void cs_file_tree_free (CsFileTree *tree);

/* As cs_zip_set_password(), for a tree that is a zip. */
void cs_file_tree_set_password (CsFileTree *tree, const char *password);

CsFileTreeKind cs_file_tree_get_kind (const CsFileTree *tree);
const char *cs_file_tree_get_path (const CsFileTree *tree);

/* The names in @folder ("" for the top), in no order. Gives G_IO_ERROR_NOT_DIRECTORY for a file. */
GPtrArray *cs_file_tree_list (const CsFileTree *tree, const char *folder, GError **error);

/* Like cs_file_read(). */
GBytes *cs_file_tree_read (const CsFileTree *tree, const char *member, gsize head, GError **error);

/* @folder and @name as one member's name. Either may be empty. */
char *cs_file_tree_join (const char *folder, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFileTree, cs_file_tree_free)
