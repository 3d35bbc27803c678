/* Generates a collider: few boxes that lie inside a part's plastic and come close to all its surface. Lengths
 * are in LDU. docs/generator.md describes the method. */
#pragma once

#include "collision/base/progress.h"
#include "collision/scene/collider-desc.h"

/* Studio's colliders stay this far under the surface. */
#define CS_FIT_STUDIO_INSET 1.5f
#define CS_FIT_MAX_INSET 10.0f

typedef enum {
  CS_FIT_COARSE,
  CS_FIT_NORMAL,
  CS_FIT_FINE,
  CS_N_FIT_DETAILS,
} CsFitDetail;

typedef struct {
  float inset; /* How far the boxes stay under the surface */
  CsFitDetail detail;
  guint max_boxes; /* 0 for as many as the detail calls for */
} CsFitSettings;

#define CS_FIT_DEFAULTS ((CsFitSettings){ CS_FIT_STUDIO_INSET, CS_FIT_NORMAL, 0 })

/* A new description of the boxes, those of one size together, rounded as a .col has them. A mesh that
 * encloses nothing gets none. The result depends on nothing but the faces' corners, the studs and @settings.
 * Returns NULL if cancelled. */
CsColliderDesc *cs_fit_boxes (const CsMesh *mesh, CsFitSettings settings, const CsProgress *progress);

/* The name of @detail as on the command line, such as "coarse". */
const char *cs_fit_detail_name (CsFitDetail detail);
