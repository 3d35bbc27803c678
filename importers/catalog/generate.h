/* Generates the colliders of many parts. */
#pragma once

#include "collision/fit/fit.h"
#include "collision/scene/scene.h"
#include "importers/catalog/catalog.h"

typedef struct {
  /* Whether the part at this position is to be loaded at all. May be NULL. */
  gboolean (*wants) (guint part, gpointer user_data);

  /* Receives the part as an actor, with its present collider, and the generated one. Both are borrowed. */
  void (*done) (guint part, const CsActor *actor, CsColliderDesc *generated, gpointer user_data);

  /* Called instead of @done for a part that cannot be opened. */
  void (*failed) (guint part, const GError *error, gpointer user_data);
} CsGenerateFuncs;

/* Generates a collider for each of @parts, and calls @funcs on any thread, in no fixed order. A part that has
 * only a name is opened with cs_import_target(). Memory does not grow with the number of parts. Returns FALSE
 * if cancelled. */
gboolean cs_generate_parts (CsLibraryIndex *index, const CsPart *parts, guint n_parts, CsFitSettings settings,
                            CsWork work, const CsGenerateFuncs *funcs, gpointer user_data);
