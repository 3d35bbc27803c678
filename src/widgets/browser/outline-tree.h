/* A scene's actors as the rows of a tree of its submodels and building steps. */
#pragma once

#include "collision/analysis/analysis.h"
#include "collision/verify/review.h"

typedef enum {
  CS_ROW_ACTOR,
  CS_ROW_SUBMODEL,
  CS_ROW_FLEXIBLE, /* A flexible part, whose segments have no rows */
  CS_ROW_STEP,     /* A heading over what one step adds */
} CsOutlineRowKind;

typedef struct {
  CsOutlineRowKind kind;
  guint index; /* Of the actor or the group, or the number of the step */
  guint depth;
  guint first_actor; /* The actors that the row stands for */
  guint n_actors;
} CsOutlineRow;

typedef struct {
  const char *const *words; /* From cs_search_words() */
  gboolean problems_only;
  float tolerance;
  const CsReview *review; /* If not NULL, its findings are the problems */
} CsOutlineFilter;

/* Starts out as all zeros. */
typedef struct {
  CsAnalysis *analysis; /* May be NULL */
  GArray *rows;         /* CsOutlineRow */
  GByteArray *open;     /* For each group, whether it is. While there is a filter, all are */
  guint *n_matches;     /* For each actor and the end, how many before it pass the filter; NULL with none */
} CsOutlineTree;

void cs_outline_tree_clear (CsOutlineTree *tree);

/* Lists the actors of @analysis, which may be NULL. With @is_new, its submodels start out closed. */
void cs_outline_tree_set (CsOutlineTree *tree, CsAnalysis *analysis, CsOutlineFilter filter, gboolean is_new);

/* Lists the rows again, after a change to @open. */
void cs_outline_tree_rebuild (CsOutlineTree *tree);

gboolean cs_outline_tree_is_open (const CsOutlineTree *tree, guint group);

/* Opens the submodels around @actor, and returns whether the rows have to be rebuilt. */
gboolean cs_outline_tree_open_around (CsOutlineTree *tree, guint actor);

/* The position of the row of @actor, or CS_NO_INDEX if it has none now. */
guint cs_outline_tree_find (const CsOutlineTree *tree, guint actor);

static inline CsOutlineRow
cs_outline_tree_get_row (const CsOutlineTree *tree, guint position)
{
  return g_array_index (tree->rows, CsOutlineRow, position);
}
