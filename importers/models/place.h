/* Turns the lines of a model whose parts are loaded into actors and groups. */
#pragma once

#include "collision/scene/scene.h"
#include "importers/ldraw/node.h"

/* What all placements of one part have in common. */
typedef struct {
  char *name;
  /* Holds the attachments. Its mesh is NULL until the whole model is known to be within the limit. */
  CsActor actor;
  CsLdrawNode *node;   /* May be NULL */
  gboolean is_section; /* It is meant as one of the many segments of a hose, a cable or a string */
} CsPiece;

/* A model block, with its names resolved once for all the times that it is placed. */
typedef struct {
  const CsPiece **pieces;   /* For each name; NULL for a submodel, and for what is left out */
  GHashTable *n_placements; /* From the node of each submodel that it places to how often it does */
  CsMesh *loose;            /* May be NULL */
} CsSubmodel;

/* Adds all that @root places to @scene, depth first. @submodels has a CsSubmodel for the node of each. */
void cs_ldraw_place (CsScene *scene, const CsLdrawNode *root, GHashTable *submodels,
                     const CsPaletteChain *colors);
