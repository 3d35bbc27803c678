/* One LDraw or Studio library: which files it has, by the names that other files know them by. */
#pragma once

#include "collision/scene/element.h"
#include "importers/io/file-tree.h"
#include "importers/library/project.h"

/* The library that is compiled into both programs. */
#define CS_SAMPLE_PATH CS_RESOURCE_SCHEME "/org/colliderscope/Colliderscope/sample"

typedef enum {
  CS_ROLE_PART,
  CS_ROLE_PRIMITIVE, /* Or a subpart: geometry that is no part by itself */
  CS_ROLE_MODEL,
  CS_ROLE_COLLIDER,
  CS_ROLE_CONNECTORS,
  CS_ROLE_SHADOW, /* A file of the LDCad shadow library, which has the name of the geometry that it adds to */
  CS_ROLE_GAME,   /* A scene or a mesh of a game's project. Its name starts with the project's folder */
} CsRole;

/* The kind of attachment that a file with @role is to a part. */
static inline CsAttachmentKind
cs_role_get_kind (CsRole role)
{
  return role == CS_ROLE_COLLIDER     ? CS_ATTACHMENT_COLLIDER
         : role == CS_ROLE_CONNECTORS ? CS_ATTACHMENT_CONNECTORS
                                      : CS_ATTACHMENT_GEOMETRY;
}

typedef struct CsLibrary CsLibrary;
typedef struct CsAsset CsAsset;

/* A file in a library. It and its strings belong to the library. */
struct CsAsset {
  const CsLibrary *library; /* NULL for a file on disk that is in no library */
  const char *path;         /* Absolute. In a zip, the zip's path and then the member's */
  const char *name;         /* The end of the path, as a reference would give it: "s/3001s01.dat" */
  const char *key;          /* The name, folded by cs_text_fold_name() */
  CsRole role;
  const CsAsset *next; /* The next file with this key, in a folder of lower priority; or NULL */
};

/* Counted by reference, and never changed: to see new files, open it again. */
struct CsLibrary {
  CsFileTree *tree;
  char *root; /* The path of the folder that holds parts/ or collider/ */
  char *title;
  CsAsset *assets;
  guint n_assets;
  GHashTable *by_key;
  GHashTable *shadows; /* By key too. These files are not in @by_key, so they hide no geometry */
  GPtrArray *folders;  /* The paths of the folders that were scanned */
  GPtrArray *warnings; /* Messages about folders that could not be scanned */
  GStringChunk *strings;
};

/* Opens what a user picked: an install, its ldraw/ folder, one of the folders in that, a flat folder of .dat
 * and .col files, or a zip of any of these; or else a game's project folder, if it has files that
 * @is_game_file accepts. If it is none of them, the error says what was looked for. */
CsLibrary *cs_library_open (const char *path, CsNameFilter is_game_file, GError **error);

/* The library whose root is exactly @path, which may well hold nothing. */
CsLibrary *cs_library_open_root (const char *path, GError **error);

/* The library whose root is @folder in @tree. Takes over @tree. */
CsLibrary *cs_library_new (CsFileTree *tree, const char *folder);

/* The library root for the files in @folder: the folder above if @folder is parts/, collider/ or the like,
 * and otherwise @folder itself. */
char *cs_library_root_of (const char *folder);

CsLibrary *cs_library_ref (CsLibrary *library);
void cs_library_unref (CsLibrary *library);

/* Whether it has LDraw's own primitives, as a folder of custom parts does not. */
static inline gboolean
cs_library_is_whole_ldraw (const CsLibrary *library)
{
  return g_hash_table_contains (library->by_key, "stud.dat");
}

/* Whether a file of this name would be indexed. */
gboolean cs_library_wants_file (const char *name);

/* The bytes of the file, or its first @head bytes, undecoded. CS_READ_ALL reads all of it. */
GBytes *cs_asset_read_raw (const CsAsset *asset, gsize head, GError **error);

/* The text of the file, or of its first @head bytes, as by cs_text_decode(). */
GBytes *cs_asset_read (const CsAsset *asset, gsize head, GError **error);

/* Of @asset and the files beside it whose names differ from its own only in case, the one called @name, which
 * is in UTF-8. Without such a one it is @asset. */
const CsAsset *cs_asset_find_spelling (const CsAsset *asset, const char *name);

/* The path from the library's root to the folder that holds @asset: "UnOfficial/parts". */
char *cs_asset_dup_folder (const CsAsset *asset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLibrary, cs_library_unref)
