#include "src/render/paint.h"

#include "importers/limits.h"
#include "src/render/grid.h"

#include <string.h>

#define PROBE_CLEAR 0x3584e4ffu

/* For the boxes of a probed collider that are not themselves the ones in contact. */
#define PROBE_NEAR_CONTACT 0xff5a52ffu

#define UNCHECKED ((CsPaint){ 0xc9b8e8ffu, 0x8a74b8ffu })

/* In the fit view, for boxes that are where they belong. */
#define INDOORS 0x8d949effu

#define BALL_RINGS 16

static const char *const mode_names[] = { "part", "collider", "overlay", "fit" };

const char *
cs_view_mode_name (CsViewMode mode)
{
  return mode_names[mode];
}

gboolean
cs_view_mode_parse (const char *name, CsViewMode *mode)
{
  for (guint i = 0; i < G_N_ELEMENTS (mode_names); i++) {
    if (strcmp (name, mode_names[i]) == 0) {
      *mode = (CsViewMode) i;
      return TRUE;
    }
  }
  return FALSE;
}

CsViewMode
cs_view_mode_default (CsSceneKind kind)
{
  return kind == CS_SCENE_MODEL ? CS_VIEW_PART : CS_VIEW_OVERLAY;
}

typedef struct {
  const CsStage *stage;
  CsLook look;
  CsPicture *picture;
  CsSurface *ball;    /* Made when first needed */
  gboolean summarize; /* There are too many boxes, so each collider is drawn as its bounds */
} Painter;

static CsVec3
on_ball (int ring, int step)
{
  float latitude = (float) G_PI * (float) ring / BALL_RINGS,
        longitude = (float) G_PI * (float) step / BALL_RINGS;

  return cs_vec3 (sinf (latitude) * cosf (longitude), cosf (latitude), sinf (latitude) * sinf (longitude));
}

static CsSurface *
ball_new (void)
{
  g_autoptr (CsMesh) mesh = cs_mesh_new (NULL);

  mesh->faces = g_new (CsFace, 4 * BALL_RINGS * BALL_RINGS);
  mesh->bounds = cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (1));
  for (int ring = 0; ring < BALL_RINGS; ring++) {
    for (int step = 0; step < 2 * BALL_RINGS; step++) {
      CsVec3 a = on_ball (ring, step), b = on_ball (ring, step + 1);
      CsVec3 c = on_ball (ring + 1, step + 1), d = on_ball (ring + 1, step);

      if (ring > 0)
        mesh->faces[mesh->n_faces++] = (CsFace){ .points = { a, b, c } };
      if (ring < BALL_RINGS - 1)
        mesh->faces[mesh->n_faces++] = (CsFace){ .points = { a, c, d } };
    }
  }
  return cs_surface_new (mesh);
}

static void
paint_shape (Painter *painter, guint actor, guint shape, CsColor color)
{
  const CsScene *scene = painter->stage->scene;
  const CsShape *authored = &scene->actors[actor].collider->shapes[shape];
  CsTransform frame;

  if (cs_stage_get_box_frame (painter->stage, actor, shape, &frame)) {
    cs_picture_add_box (painter->picture, &frame, color);
  } else if (authored->type == CS_SHAPE_SPHERE) {
    /* A point is drawn as a bead. */
    frame =
      cs_primitive_sphere (authored->sphere.center,
                           authored->sphere.radius != 0 ? authored->sphere.radius : scene->units.grid / 40)
        .frame;
    frame = cs_transform_compose (&scene->actors[actor].transform, &frame);
    if (painter->ball == NULL)
      painter->ball = ball_new ();
    cs_picture_add_surface (painter->picture, painter->ball, &frame, (CsPaint){ color, color }, FALSE);
  }
}

/* Most clashes are deep inside their model, so their boxes also show through it. */
static void
paint_overlap (Painter *painter, guint actor, guint shape)
{
  CsTransform frame;

  paint_shape (painter, actor, shape, cs_health_color (CS_HEALTH_ERROR));
  if (painter->stage->scene->kind == CS_SCENE_MODEL && !painter->look.isolating &&
      cs_stage_get_box_frame (painter->stage, actor, shape, &frame))
    cs_picture_add_mark (painter->picture, &frame, cs_health_color (CS_HEALTH_ERROR));
}

static void
paint_bounds (const Painter *painter, guint actor, gboolean clashes)
{
  const CsPlacement *placement = &painter->stage->world->placements[actor];
  CsTransform frame = cs_aabb_frame (placement->collider->bounds, &placement->transform);

  cs_picture_add_box (
    painter->picture, &frame,
    cs_health_color (clashes ? CS_HEALTH_ERROR : painter->stage->health->actors[actor].health));
}

static void
paint_collider (Painter *painter, guint actor, gboolean clashes)
{
  const CsStage *stage = painter->stage;
  const CsColliderDesc *desc = stage->scene->actors[actor].collider;
  gboolean shows_all = painter->look.mode != CS_VIEW_PART || stage->scene->actors[actor].mesh == NULL;

  if (painter->summarize) {
    if ((shows_all || clashes) && stage->world->placements[actor].collider != NULL)
      paint_bounds (painter, actor, clashes);
    return;
  }
  for (guint i = 0; desc != NULL && (shows_all || clashes) && i < desc->n_shapes; i++) {
    if (clashes && cs_clash_marks_get_depth (stage->marks, actor, i) >= painter->look.tolerance)
      paint_overlap (painter, actor, i);
    else if (shows_all && stage->scene->kind == CS_SCENE_PROBE)
      paint_shape (painter, actor, i, clashes ? PROBE_NEAR_CONTACT : PROBE_CLEAR);
    else if (shows_all)
      paint_shape (painter, actor, i, cs_health_color (stage->health->actors[actor].shapes[i]));
  }
}

static void
paint_mesh (const Painter *painter, const CsMesh *mesh, const CsTransform *transform, CsPaint paint,
            gboolean ghost)
{
  cs_picture_add_surface (painter->picture, g_hash_table_lookup (painter->stage->surfaces, mesh), transform,
                          paint, ghost || painter->look.mode != CS_VIEW_PART);
}

static void
paint_fit (Painter *painter)
{
  const CsStage *stage = painter->stage;
  const CsActor *part = &stage->scene->actors[0];

  cs_picture_add_surface (painter->picture, stage->fit->surface, &part->transform, CS_PAINT_DEFAULT, FALSE);
  for (guint i = 0; part->collider != NULL && i < part->collider->n_shapes; i++) {
    gboolean in_air = cs_stage_has_current_fit (stage) && stage->fit->in_air[i];
    CsTransform frame;

    paint_shape (painter, 0, i, in_air ? CS_COLOR_IN_AIR : INDOORS);
    if (in_air && cs_stage_get_box_frame (stage, 0, i, &frame))
      cs_picture_add_mark (painter->picture, &frame, CS_COLOR_IN_AIR);
  }
}

static void
paint_actor (Painter *painter, guint index)
{
  const CsStage *stage = painter->stage;
  const CsActor *actor = &stage->scene->actors[index];
  gboolean clashes = stage->marks->actor_depths[index] >= painter->look.tolerance;
  gboolean fades = painter->look.fade_unchecked && stage->scene->kind == CS_SCENE_MODEL &&
                   cs_actor_is_unchecked (stage->scene, stage->world, index);

  if (actor->mesh != NULL && (painter->look.mode != CS_VIEW_COLLIDER || fades))
    paint_mesh (painter, actor->mesh, &actor->transform, fades ? UNCHECKED : actor->paint, clashes);
  paint_collider (painter, index, clashes);
}

CsPicture *
cs_stage_paint (const CsStage *stage, CsLook look)
{
  const CsScene *scene = stage->scene;
  Painter painter = { stage, look, cs_picture_new (), NULL,
                      !look.isolating && cs_scene_count_shapes (scene) > CS_MAX_PLACED_BOXES };

  for (guint i = 0; i < scene->n_actors; i++) {
    if (look.mode == CS_VIEW_FIT && stage->fit != NULL)
      paint_fit (&painter);
    else if (cs_look_shows (&look, i))
      paint_actor (&painter, i);
  }
  for (guint i = 0; i < scene->n_scenery && look.mode != CS_VIEW_COLLIDER && !look.isolating; i++)
    paint_mesh (&painter, scene->scenery[i].mesh, &scene->scenery[i].transform, scene->scenery[i].paint,
                FALSE);

  /* The probe's floor stays under the first part while the second moves. */
  if (look.grid && scene->kind == CS_SCENE_PROBE)
    cs_grid_paint (painter.picture, g_array_index (stage->extents, CsAabb, 0), scene->units, look.theme);
  else if (look.grid && !look.isolating)
    cs_grid_paint (painter.picture, stage->bounds, scene->units, look.theme);
  g_clear_pointer (&painter.ball, cs_surface_unref);
  return painter.picture;
}
