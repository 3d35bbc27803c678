/* A scene with everything that showing it takes, and the picture that comes of it. */
#pragma once

#include "src/render/picture.h"
#include "src/render/theme.h"

typedef enum {
  CS_VIEW_PART,
  CS_VIEW_COLLIDER,
  CS_VIEW_OVERLAY,
} CsViewMode;

typedef struct {
  CsViewMode mode;
  gboolean grid;
  CsTheme theme;
} CsLook;

/* Counted by reference, so that a worker can go on reading its scene after it has left the screen. */
typedef struct {
  CsScene *scene;
  CsWorld *world;
  CsHealthReport *health;
  GHashTable *surfaces; /* By mesh */
  CsAabb bounds;        /* Of all meshes and shapes; around the origin if there are none */
} CsStage;

/* Takes over @scene, hydrates it, checks it and prepares its meshes. Returns NULL if cancelled. */
CsStage *cs_stage_new (CsScene *scene, CsWork work);
CsStage *cs_stage_ref (CsStage *stage);
void cs_stage_unref (CsStage *stage);

/* Marks what was made from the file at @path as stale, and checks again. */
void cs_stage_mark_stale (CsStage *stage, const char *path);

CsPicture *cs_stage_paint (const CsStage *stage, CsLook look);

/* Where a box is drawn in the world. One with no thickness gets a little, so that its fault can be seen.
 * Returns FALSE for other shapes, and for boxes that are nowhere. */
gboolean cs_stage_get_box_frame (const CsStage *stage, guint actor, guint shape, CsTransform *frame);

/* "part", "collider" or "overlay". */
const char *cs_view_mode_name (CsViewMode mode);
gboolean cs_view_mode_parse (const char *name, CsViewMode *mode);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsStage, cs_stage_unref)
