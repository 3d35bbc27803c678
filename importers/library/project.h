/* A game's project folder: where its scenes and meshes are. */
#pragma once

#include <glib.h>

/* Whether a file of this name is wanted. */
typedef gboolean (*CsNameFilter) (const char *name);

typedef struct {
  GPtrArray *paths;
  GPtrArray *folders;  /* The root, and the folders that hold any of @paths */
  gboolean is_partial; /* There were too many folders to look through */
} CsProjectFiles;

/* Finds the files that @is_game_file accepts in @root and below. Skips hidden folders, build output and links
 * to folders. */
CsProjectFiles *cs_project_scan (const char *root, CsNameFilter is_game_file);
void cs_project_files_free (CsProjectFiles *files);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsProjectFiles, cs_project_files_free)
