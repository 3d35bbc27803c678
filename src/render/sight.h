/* What a camera sees of a surface: whether it is in view, how finely, and whether it is in the way. */
#pragma once

#include "src/render/camera.h"
#include "src/render/picture.h"

typedef struct {
  CsTransform pose;
  float half_height; /* Half the view's height at the eye */
  float spread;      /* How much half the view's height grows with each unit of depth */
  float nearest;     /* The depth from which all is drawn */
  float aspect;
  float tolerance;
  CsAabb focus;
} CsSight;

/* A surface may be off by @tolerance, as a share of the view's height. Those that hide @focus fade, unless
 * that is empty. */
CsSight cs_sight_new (const CsCamera *camera, float aspect, float tolerance, CsAabb focus);

static inline float
cs_sight_half_height (const CsSight *sight, float depth)
{
  return sight->half_height + sight->spread * depth;
}

/* The coarsest level of @surface that is fine enough for this instance, or NULL if it is out of sight. */
CsSurface *cs_sight_choose_surface (const CsSight *sight, CsSurface *surface, const CsTransform *placement);

/* Whether the focus meets @bounds on its way to the viewer. It is taken a little smaller, so that what only
 * touches it from behind stays. */
gboolean cs_sight_hides_focus (const CsSight *sight, CsAabb bounds);
