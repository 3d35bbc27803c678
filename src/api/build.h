/* The inside of ColliderscopeBuild. A build is the model that it was loaded from, its base, and the parts as
 * they are now, on a workbench. Tests go by the workbench. A verdict goes by the text that the two make
 * together, so it is that of the file which the caller would save. */
#pragma once

#include "collision/workbench/workbench.h"
#include "importers/ldraw/file.h"
#include "src/api/parts.h"

struct ColliderscopeBuild {
  ColliderscopeParts *parts;
  GPtrArray *warnings;
  char *password;

  GMutex lock; /* For all that follows. The functions below expect it to be held */
  ColliderscopeId next_id;

  /* All NULL if it started out empty. */
  CsScene *base;
  GBytes *base_text;
  GArray *base_ids; /* For each actor of the base, ascending */

  /* It is set up on first use, since a model that is only verified needs none. */
  CsWorkbench *bench;
  CsBuildCache *base_types;
  CsLdrawFile *base_file; /* Read when a name is first sought that the base does not place */
  CsBuildCache *contacts;
  GHashTable *base_stock; /* From the folded names of the base's parts to CsStockPart */
  GHashTable *stock;      /* From names as the caller spells them to CsStockPart, borrowed */

  CsScene *model; /* The text as it is now, read; NULL after a change */
};

/* Takes the lock until the end of the scope, unless @build is NULL. */
#define CS_LOCK_BUILD(build) \
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = (build) != NULL ? g_mutex_locker_new (&(build)->lock) : NULL

CsWorkbench *cs_api_get_bench (ColliderscopeBuild *build);

/* Starts afresh from @base, which was read from @text. It adds references to all three. */
void cs_api_set_base (ColliderscopeBuild *build, CsScene *base, GBytes *text, GArray *ids);

/* Fails if the build has no text to change or to write. */
bool cs_api_check_editable (const ColliderscopeBuild *build, ColliderscopeError **error);

/* A new array of the ids of all parts, ascending. */
GArray *cs_api_list_ids (const ColliderscopeBuild *build);

/* The index of @id in such an array, or CS_NO_INDEX. */
guint cs_find_id (const GArray *ids, ColliderscopeId id);
bool cs_fail_unknown_id (ColliderscopeError **error, ColliderscopeId id);

/* Makes @actor of @model, which is a version of the base, what its name means from now on. */
void cs_api_stock_part (ColliderscopeBuild *build, CsScene *model, const CsActor *actor,
                        const CsPartType *type);

/* Sets @part to the one called @name, with no place yet. A part that the base has goes before the libraries'.
 */
bool cs_api_find_stock (ColliderscopeBuild *build, const char *name, CsBenchPart *part,
                        ColliderscopeError **error);

/* Gives @part the pose, as cs_read_pose() does. */
bool cs_pose_part (CsBenchPart *part, const double position[3], const double rotation[9],
                   ColliderscopeError **error);

/* Reads @text as a later version of the base, or with a @path as the file there. */
CsScene *cs_api_read (const ColliderscopeBuild *build, GBytes *text, const char *path,
                      ColliderscopeTask *task, ColliderscopeError **error);

/* Fails because @model, which was read so, does not have the parts that it should. */
bool cs_fail_read_back (ColliderscopeError **error, const CsScene *model);

/* The text as it is now, read. It belongs to @build, and has an actor for each of its parts. */
CsScene *cs_api_get_model (ColliderscopeBuild *build, ColliderscopeTask *task, ColliderscopeError **error);

/* Fails unless the text of @model may be saved at @path. */
bool cs_check_save_path (const CsScene *model, const char *path, ColliderscopeError **error);

typedef enum {
  CS_SAVING_WHOLE,    /* Only where the file would have all its parts */
  CS_SAVING_ANYWHERE, /* For `fix`, which checks what it has written and tells what that lacks */
} CsSaving;

bool cs_api_save (ColliderscopeBuild *build, const char *path, CsSaving saving, ColliderscopeError **error);
