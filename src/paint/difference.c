#include "src/paint/difference.h"

#include "collision/surface/search.h"
#include "src/paint/frames.h"

/* What lies within this many LDU of the other side counts as the same. */
#define SAME 0.3f

/* A box is compared at this many points along each axis. */
#define N_STATIONS 5

/* Boxes of the two sides often share a plane, so each colour is drawn larger by its own share of this. */
#define GROWTH 0.02f

static const CsColor own_colors[2] = { CS_COLOR_FIRST_ONLY, CS_COLOR_SECOND_ONLY };

typedef struct {
  const CsColliderDesc *desc;
  const CsCollider *collider;
  CsVec3 point;
} PointQuery;

static gboolean
misses_point (guint item, gpointer user_data)
{
  const PointQuery *query = user_data;
  const CsBox *box = &query->desc->shapes[query->collider->primitives[item].shape].box;
  CsTransform motion = cs_box_motion (box);
  CsVec3 local = cs_transform_transposed (&motion, cs_vec3_sub (query->point, box->center));

  return cs_vec3_largest (cs_vec3_sub (cs_vec3_abs (local), cs_vec3_abs (box->half_extents))) > SAME;
}

static gboolean
is_filled (const CsBox *box, const CsAnalysis *other)
{
  PointQuery query = { .desc = cs_analysis_get_actor (other, 0)->collider,
                       .collider = cs_scene_world_get_collider (other->runtime, 0) };
  CsTransform frame = cs_box_frame (box);

  if (query.collider == NULL || !cs_transform_is_finite (&frame))
    return FALSE;
  for (int i = 0; i < N_STATIONS * N_STATIONS * N_STATIONS; i++) {
    const int stations[3] = { i % N_STATIONS, i / N_STATIONS % N_STATIONS, i / N_STATIONS / N_STATIONS };
    CsVec3 local = cs_vec3_mul_add (cs_vec3_splat (-1),
                                    cs_vec3 ((float) stations[0], (float) stations[1], (float) stations[2]),
                                    2.0f / (N_STATIONS - 1));

    query.point = cs_transform_point (&frame, local);
    if (cs_tree_query (&query.collider->tree, cs_aabb_around (query.point, cs_vec3_splat (SAME)),
                       misses_point, &query))
      return FALSE;
  }
  return TRUE;
}

/* Whether the other part has a surface at the middle of @face and near each of its corners. */
static gboolean
is_matched (const CsFace *face, const CsShell *other)
{
  CsVec3 normal = cs_vec3_normalize (cs_face_cross (face));
  CsVec3 middle =
    cs_vec3_scale (cs_vec3_add (face->points[0], cs_vec3_add (face->points[1], face->points[2])), 1.0f / 3);

  for (int i = 0; i < 4 && cs_vec3_length (normal) > 0.5f; i++) {
    CsVec3 point = i < 3 ? cs_vec3_mul_add (middle, cs_vec3_sub (face->points[i], middle), 0.8f) : middle;

    if (cs_shell_search ()->cast (other, (CsRay){ cs_vec3_mul_add (point, normal, -SAME), normal }) >
        2 * SAME)
      return FALSE;
  }
  return TRUE;
}

static CsSurface *
color_part (const CsMesh *mesh, const CsMesh *other, CsColor own)
{
  g_auto (CsShell) shell = cs_shell_new (other);
  g_autofree CsFace *faces = g_memdup2 (mesh->faces, mesh->n_faces * sizeof (CsFace));
  CsMesh colored = *mesh;

  for (guint i = 0; i < mesh->n_faces; i++)
    faces[i].color = is_matched (&faces[i], &shell) ? CS_COLOR_IN_BOTH : own;
  colored.faces = faces;
  return cs_surface_new (&colored);
}

CsDifference *
cs_difference_new (CsAnalysis *first, CsAnalysis *second, const CsProgress *progress)
{
  g_autoptr (CsDifference) difference = g_atomic_rc_box_new0 (CsDifference);

  difference->sides[0] = cs_analysis_ref (first);
  difference->sides[1] = cs_analysis_ref (second);
  for (guint side = 0; side < 2; side++) {
    const CsActor *part = cs_analysis_get_actor (difference->sides[side], 0);
    const CsAnalysis *other = difference->sides[1 - side];
    guint n_shapes = part->collider != NULL ? part->collider->n_shapes : 0;

    difference->surfaces[side] =
      color_part (part->mesh, cs_analysis_get_actor (other, 0)->mesh, own_colors[side]);
    difference->is_shared[side] = g_new0 (gboolean, n_shapes);
    for (guint i = 0; i < n_shapes && !cs_progress_is_cancelled (progress); i++) {
      difference->is_shared[side][i] = is_filled (&part->collider->shapes[i].box, other);
      difference->n_own_boxes[side] += !difference->is_shared[side][i];
    }
  }
  return cs_progress_is_cancelled (progress) ? NULL : g_steal_pointer (&difference);
}

CsDifference *
cs_difference_ref (CsDifference *difference)
{
  return g_atomic_rc_box_acquire (difference);
}

static void
clear_difference (gpointer data)
{
  CsDifference *difference = data;

  for (guint side = 0; side < 2; side++) {
    cs_analysis_unref (difference->sides[side]);
    cs_surface_unref (difference->surfaces[side]);
    g_free (difference->is_shared[side]);
  }
}

void
cs_difference_unref (CsDifference *difference)
{
  g_atomic_rc_box_release_full (difference, clear_difference);
}

/* Where the other side fills the space too, its grey box covers the coloured one. */
static void
paint_boxes (CsPicture *picture, const CsDifference *difference, guint side)
{
  const CsColliderDesc *desc = cs_analysis_get_actor (difference->sides[side], 0)->collider;

  for (guint i = 0; desc != NULL && i < desc->n_shapes; i++) {
    gboolean is_shared = difference->is_shared[side][i];
    CsBox box = desc->shapes[i].box;
    CsTransform frame;

    box.half_extents = cs_vec3_add (cs_vec3_abs (box.half_extents),
                                    cs_vec3_splat (GROWTH * (float) (side + (is_shared ? 2 : 0))));
    frame = cs_box_get_visible_frame (box, difference->sides[side]->scene->caps.units);
    if (cs_transform_is_finite (&frame))
      cs_picture_add_box (picture, &frame, is_shared ? CS_COLOR_IN_BOTH : own_colors[side]);
  }
}

CsPicture *
cs_difference_paint (const CsDifference *difference, CsViewMode mode)
{
  CsPicture *picture = cs_picture_new ();

  for (guint side = 0; side < 2; side++) {
    if (mode != CS_VIEW_COLLIDER)
      cs_picture_add_surface (picture, difference->surfaces[side], &CS_TRANSFORM_IDENTITY, CS_PAINT_DEFAULT,
                              mode != CS_VIEW_PART);
    if (mode != CS_VIEW_PART)
      paint_boxes (picture, difference, side);
  }
  return picture;
}
