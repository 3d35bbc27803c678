/* Turns a scene's analysis into a CsPicture: decides what is drawn, and in which colours. */
#pragma once

#include "src/paint/drawable.h"
#include "src/paint/frames.h"
#include "src/render/picture.h"
#include "src/render/theme.h"

typedef enum {
  CS_VIEW_PART, /* Only the parts, but those that clash turn see-through and show the boxes that overlap */
  CS_VIEW_COLLIDER,
  CS_VIEW_OVERLAY,
  CS_VIEW_FIT, /* Like the overlay until there is a fit map */
  CS_VIEW_BSP, /* Like the overlay if the scene has no BSP tree */
} CsViewMode;

typedef struct {
  CsViewMode mode;
  gboolean grid;
  gboolean connectors;
  gboolean is_xray;     /* Boxes are see-through, and so are the parts */
  gboolean is_exploded; /* The boxes of a single part are moved apart */
  gboolean has_section;
  CsPlane section; /* What is in front of it is cut away */
  CsTheme theme;
  float tolerance;         /* Clashes that are less deep do not show */
  gboolean fade_unchecked; /* Parts that have no collider lose their colours */
  gboolean isolating;      /* Only the two actors in @isolated are drawn */
  gboolean focusing;       /* Other clashes than theirs recede */
  guint isolated[2];
  guint finding;     /* While focusing: the index of the review's finding that those are of, plus one; or 0 */
  gboolean is_solid; /* The two parts of that finding are not see-through, and differ in colour */
  gboolean by_assembly; /* With a review: each assembly has a colour of its own */
  gboolean by_stress;   /* With a review: each part has the colour of the load on its studs */
  GBytes *hidden;       /* A byte for each actor, which is 1 if it is not drawn. Borrowed, and may be NULL */
} CsViewOptions;

CsPicture *cs_paint_scene (const CsDrawable *drawable, CsViewOptions view_options);

static inline gboolean
cs_view_options_show (const CsViewOptions *view_options, guint actor)
{
  gsize n_actors = 0;
  const guint8 *hidden =
    view_options->hidden != NULL ? g_bytes_get_data (view_options->hidden, &n_actors) : NULL;

  if (view_options->isolating)
    return actor == view_options->isolated[0] || actor == view_options->isolated[1];
  return hidden == NULL || actor >= n_actors || !hidden[actor];
}

/* Whether connectors show through what hides them. In a whole model they would bury it. */
static inline gboolean
cs_view_options_see_through (const CsViewOptions *view_options, const CsScene *scene)
{
  return view_options->isolating || !cs_scene_has (scene, CS_TRAIT_MANY_PARTS);
}

/* Moves the @frame of a shape to where the exploded view has it, if that is on. */
void cs_view_options_explode (const CsViewOptions *view_options, const CsAnalysis *analysis,
                              CsTransform *frame);

/* A new array of CsAabb for a camera to take in, as from cs_analysis_list_extents(). */
GArray *cs_view_options_list_extents (const CsViewOptions *view_options, const CsAnalysis *analysis);

CsViewMode cs_view_mode_default (const CsScene *scene);

/* "part", "collider", "overlay", "fit" or "bsp". */
const char *cs_view_mode_name (CsViewMode mode);
gboolean cs_view_mode_parse (const char *name, CsViewMode *mode);
