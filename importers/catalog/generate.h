/* Generates the colliders of many parts. */
#pragma once

#include "collision/fit/fit.h"
#include "collision/scene/scene.h"
#include "importers/catalog/catalog.h"

typedef struct {
  /* Whether the part at this position is to be loaded at all. May be NULL. */
  gboolean (*wants) (guint part, gpointer user_data);

  /* Gets the part as an actor, with the collider that it has now, and the generated one. */
  void (*done) (guint part, const CsActor *actor, CsColliderDesc *generated, gpointer user_data);

  /* Only for a target that cannot be opened. */
  void (*failed) (guint part, const GError *error, gpointer user_data);
} CsGenerateFuncs;

/* Calls @funcs on any thread, in no fixed order. A part that has nothing but a name is a target, as for
 * cs_import_target(). Memory does not grow with their number. Returns FALSE if cancelled. */
gboolean cs_generate_parts (CsLibraryIndex *index, const CsPart *parts, guint n_parts, CsFitSettings settings,
                            CsWork work, const CsGenerateFuncs *funcs, gpointer user_data);
