/* One request to save some files, as it goes to a worker and comes back. It writes nothing until every file
 * has a place, and none would replace what the user has not seen. The files that it finds a place for are
 * written all or none, and those in CustomParts go into its ledger. */
#pragma once

#include "collision/scene/scene.h"
#include "importers/format/output.h"
#include "importers/library/custom-parts.h"
#include "src/document/install.h"

typedef enum {
  CS_OVERWRITE_ASK, /* Write nothing, and list the files that are in the way */
  CS_OVERWRITE_REPLACE,
  CS_OVERWRITE_SKIP,
} CsOverwriteMode;

typedef struct {
  char *name;            /* Of the part or the scene */
  CsAttachmentKind kind; /* Of a part's file */
  char *path;            /* NULL if it has no file yet */
  char *geometry; /* The path of its part's geometry; may be NULL. A part that no library has keeps its files
                     beside that */
  CsScene *level; /* NULL for a part's file. A level or a model is turned into the contents on the worker */
  GBytes *contents;
  GBytes *expected; /* What the file held when it was read; may be NULL */
  gboolean placed;  /* It has been given a path beside its part, or in the CustomParts folder */
  gboolean written;
  gboolean is_generated; /* From the shape of its part whose hash is @shape, and not edited since */
  guint64 shape;
} CsSaveFile;

/* Whether @file, which may be from a recovery, is that of a scene and not of one of its parts. */
gboolean cs_save_file_is_scene (const CsSaveFile *file);

/* Counted by reference. */
typedef struct {
  GArray *files; /* CsSaveFile */
  CsLibraryIndex *index;
  char *custom_parts;    /* Where colliders go that have no file, or a protected one; may be NULL */
  gboolean lacks_ledger; /* The user chose a folder inside that, so no ledger is started beside theirs */
  CsOverwriteMode existing;

  /* The results of the last run. */
  CsSaveFile *needs_path;   /* The first file that has no path, or a protected one; may be NULL */
  gboolean has_lost_folder; /* That file has a path, but its folder is no longer there */
  CsCustomParts suggestion; /* A folder to offer as @custom_parts when a path is needed */
  gboolean used_custom_parts;
  GPtrArray *in_the_way; /* The paths of the files that have changed on disk */
  char *failure;         /* Why the first file that failed could not be written; may be NULL */
  guint n_written;
  CsWrite *write;  /* Of the files that were given a path; may be NULL */
  CsOutput output; /* What a level's file could not hold */
  char *outranked; /* A library that comes before @custom_parts, and has one of the same colliders */
} CsSave;

/* @index may be NULL if it is never run. */
CsSave *cs_save_new (CsLibraryIndex *index);
CsSave *cs_save_ref (CsSave *save);
void cs_save_unref (CsSave *save);

/* Copies the strings, and adds references to the bytes. */
void cs_save_add (CsSave *save, const char *name, CsAttachmentKind kind, const char *path, GBytes *contents,
                  GBytes *expected);
void cs_save_add_level (CsSave *save, CsScene *level, const char *path, GBytes *expected);

/* Answers a run that set @needs_path: @path is a file for a level, and else a CustomParts folder. */
void cs_save_redirect (CsSave *save, const char *path);

/* Works out the contents that are not known yet. */
gboolean cs_save_prepare (CsSave *save, GError **error);

/* Saves the files, and sets the results. It waits on the disk. */
void cs_save_run (CsSave *save, CsProgress *progress);

/* Whether the last run wrote nothing, because the user has to choose a place or allow a replacement first. */
gboolean cs_save_needs_answer (const CsSave *save);

/* Runs @save as a job. The result is a new reference to @save, which tells how far it got, also when
 * cancelled. */
void cs_save_run_async (CsSave *save, GListStore *jobs, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data);
CsSave *cs_save_run_finish (GAsyncResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSave, cs_save_unref)
