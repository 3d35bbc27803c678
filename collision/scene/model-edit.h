/* Moving and removing what a model places. An edit is to one line of the model's file, so it changes every
 * placement of the submodel that has the line. */
#pragma once

#include "collision/scene/scene.h"

typedef struct {
  guint line;
  gboolean is_removed;
  CsTransform motion; /* In the space of the line's submodel. It follows the line's own matrix */
} CsLineEdit;

/* Counted by reference, and not changed once it is shared. */
struct CsModelEdits {
  GArray *lines; /* CsLineEdit, in the order in which they were made */
  CsGroup *groups;
  CsScenery *scenery; /* It borrows the meshes from the scene as it was read */
};

CsModelEdits *cs_model_edits_ref (CsModelEdits *edits);
void cs_model_edits_unref (CsModelEdits *edits);

/* The transform from the space of the group at @index, plus one, to the world; the identity for 0. */
CsTransform cs_model_get_space (const CsScene *model, guint index);

/* A copy of @model with @lines, an array of CsLineEdit for distinct lines, carried out. */
CsScene *cs_model_edit (CsScene *model, const GArray *lines);
