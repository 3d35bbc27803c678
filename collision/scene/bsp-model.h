/* The polygons and the BSP tree of a trackside object of Grand Prix Legends, in metres. Its collision volumes
 * are not here: they are the shapes of its scene's first actor. */
#pragma once

#include "collision/bsp/bsp.h"
#include "collision/scene/diagnostic.h"

/* Counted by reference, and not changed once it is shared. */
typedef struct {
  CsSoup soup;      /* As authored, clippers included */
  guint n_vertices; /* As its file lists them */
  CsAabb bounds;    /* Of what is drawn; never empty */

  CsBsp *bsp;         /* NULL if it is beyond the limits. One that was read from a file has no nodes */
  GPtrArray *handles; /* The names of a .3do's handles, which are its trees other than the main one */
} CsBspModel;

CsBspModel *cs_bsp_model_new (void);
void cs_bsp_model_free (CsBspModel *model);

/* Sets the bounds from the soup. */
void cs_bsp_model_measure (CsBspModel *model);

/* Adds to @problems what would trouble the game: an origin far from the object, or a tree that is missing,
 * too deep or split too often. cs_bsp_check() checks only a tree. */
void cs_bsp_model_check (const CsBspModel *model, const char *file, CsDiagnostics *problems);
void cs_bsp_check (const CsBsp *bsp, const char *file, CsDiagnostics *problems);

/* A newly allocated, translated message that a tree of @depth is too deep. */
char *cs_bsp_describe_excess (guint depth);

/* A translated sentence on why cs_bsp_new() built no tree. */
const char *cs_bsp_explain_limits (void);
