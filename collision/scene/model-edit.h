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

/* A line that places an actor or a submodel, in one placement of the submodel that has it. */
typedef struct {
  const char *file;
  guint line;
  guint parent; /* The group that it is in, as in CsActor */
  guint n_actors;
} CsModelLine;

static inline CsModelLine
cs_model_line_of_actor (const CsActor *actor)
{
  return (CsModelLine){ actor->file, actor->line, actor->group, 1 };
}

static inline CsModelLine
cs_model_line_of_group (const CsGroup *group)
{
  return (CsModelLine){ group->file, group->line, group->parent, group->n_actors };
}

/* The line of the one at @position of the ascending @actors, or of the outermost submodel that starts with it
 * and has only actors of them. */
CsModelLine cs_model_line_of_actors (const CsScene *model, const GArray *actors, guint position);

/* NULL if @line can be edited; else a translated sentence on why not. */
char *cs_model_explain_line (const CsScene *model, CsModelLine line);

/* A new array of CsLineEdit that has @edit. */
GArray *cs_line_edits_new_one (CsLineEdit edit);

/* If one of @lines is in a submodel that is placed more than once, a translated sentence that says so; else
 * NULL. */
char *cs_model_describe_reach (const CsScene *model, const GArray *lines);

/* A new array that has for each actor of @model whether @lines remove it. */
gboolean *cs_model_find_removed (const CsScene *model, const GArray *lines);

/* A copy of @model with @lines, an array of CsLineEdit for distinct lines, carried out. */
CsScene *cs_model_edit (CsScene *model, const GArray *lines);
