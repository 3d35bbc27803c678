/* What a trackside object has beyond its actors. Its collision volumes are the shapes of its first actor. */
#pragma once

#include "collision/bsp/bsp.h"
#include "collision/scene/diagnostic.h"

/* Counted by reference, and not changed once it is shared. */
typedef struct {
  CsSoup soup;      /* As authored, clippers included */
  guint n_vertices; /* As its file lists them */
  CsAabb bounds;    /* Of what is drawn; never empty */

  CsBsp *bsp;         /* NULL if it is beyond the limits. One that was read from a file has no nodes */
  GPtrArray *handles; /* The names of a .3do's further roots */
} CsBspModel;

CsBspModel *cs_bsp_model_new (void);
CsBspModel *cs_bsp_model_ref (CsBspModel *model);
void cs_bsp_model_unref (CsBspModel *model);

/* Sets the bounds from the soup. */
void cs_bsp_model_measure (CsBspModel *model);

/* Adds what the game would make of its place and its tree. */
void cs_bsp_model_check (const CsBspModel *model, const char *file, CsDiagnostics *problems);
void cs_bsp_check (const CsBsp *bsp, const char *file, CsDiagnostics *problems);

/* Says that a tree of @depth is too deep. */
char *cs_bsp_describe_excess (guint depth);

/* A translated sentence on why cs_bsp_new() built no tree. */
const char *cs_bsp_explain_limits (void);
