/* Generates the colliders or the connectors of many parts. */
#pragma once

#include "collision/fit/fit.h"
#include "collision/scene/scene.h"
#include "importers/catalog/catalog.h"

/* What to generate for a part. */
typedef struct {
  CsAttachmentKind kind; /* Its collider, or its connectors */
  CsFitSettings fit;     /* For a collider */
} CsRecipe;

/* A new attachment for @part, or NULL if cancelled. A print gets the collider that its plain part in @index
 * would. */
CsAttachment *cs_generate_attachment (CsLibraryIndex *index, const CsActor *part, CsRecipe recipe,
                                      const CsProgress *progress);

/* Whether enough of @mesh could be read to keep what was @generated from it. A file made from half a part
 * would hide for good that the part has no proper one. */
gboolean cs_generated_is_trustworthy (const CsMesh *mesh, const CsAttachment *generated);

typedef struct {
  /* Whether the part at this position is to be loaded at all. May be NULL. */
  gboolean (*wants) (guint part, gpointer user_data);

  /* Receives the part as an actor, with its present attachments, and the generated one. Both are borrowed. */
  void (*done) (guint part, const CsActor *actor, CsAttachment *generated, gpointer user_data);

  /* Called instead of @done for a part that cannot be opened. */
  void (*failed) (guint part, const GError *error, gpointer user_data);
} CsGenerateFuncs;

/* Generates what @recipe says for each of @parts, and calls @funcs on any thread, in no fixed order. A part
 * that has only a name is opened with cs_import_target(). Memory does not grow with the number of parts.
 * Returns FALSE if cancelled. */
gboolean cs_generate_parts (CsLibraryIndex *index, const CsPart *parts, guint n_parts, CsRecipe recipe,
                            CsWork work, const CsGenerateFuncs *funcs, gpointer user_data);
