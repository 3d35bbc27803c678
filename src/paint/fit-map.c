#include "src/paint/fit-map.h"

#include "collision/query/collider.h"
#include "collision/surface/samples.h"
#include "collision/surface/shell.h"

/* About as many triangles as a part is cut into, at the most. */
#define MAX_PIECES 300000

CsColor
cs_fit_color (float distance)
{
  static const struct {
    float distance;
    CsColor color;
  } stops[] = {
    { 0, 0x2f6fc4ff },
    { 1.5f, 0x5fa8e0ff },
    { CS_FIT_REACH - 0.05f, 0xc4e6f2ff },
    { CS_FIT_REACH + 0.05f, 0xffdf6bff },
    { 5.5f, 0xf59433ff },
    { CS_FIT_FAR, 0xd0312dff },
  };
  guint next = 1;
  CsColor color = 0xff;
  float share;

  while (next + 1 < G_N_ELEMENTS (stops) && distance > stops[next].distance)
    next++;
  share =
    fminf ((distance - stops[next - 1].distance) / (stops[next].distance - stops[next - 1].distance), 1);
  for (int shift = 8; shift < 32; shift += 8)
    color |= (CsColor) ((float) (stops[next - 1].color >> shift & 0xff) * (1 - share) +
                        (float) (stops[next].color >> shift & 0xff) * share)
             << shift;
  return color;
}

typedef struct {
  const CsColliderDesc *desc;
  const CsCollider *collider; /* Cooked from @desc; either may be NULL */
  float finest;               /* No edge is cut that is shorter than this */
  CsVec3 normal;
  GArray *vertices;
  GArray *indices;
} Cutter;

typedef struct {
  const Cutter *cutter;
  CsVec3 point;
  float distance;
  guint index; /* Its index in Cutter.vertices */
} Corner;

static float
measure_box (guint item, float max_distance, gpointer user_data)
{
  Corner *corner = user_data;
  const CsShape *shape = &corner->cutter->desc->shapes[corner->cutter->collider->primitives[item].shape];
  const CsBox *box = &shape->box;
  CsTransform motion = cs_box_motion (box);
  CsVec3 local = cs_transform_transposed (&motion, cs_vec3_sub (corner->point, box->center));
  CsVec3 gap =
    cs_vec3_max (cs_vec3_sub (cs_vec3_abs (local), cs_vec3_abs (box->half_extents)), cs_vec3_splat (0));

  corner->distance = fminf (corner->distance, cs_vec3_length (gap));
  return corner->distance;
}

static Corner
add_corner (const Cutter *cutter, CsVec3 point)
{
  Corner corner = { cutter, point, CS_FIT_FAR, cutter->vertices->len };
  CsVec3 n = cs_vec3_scale (cutter->normal, 127);

  if (cutter->collider != NULL)
    cs_tree_query_near (&cutter->collider->tree, (CsAabb){ point, point }, CS_FIT_FAR, measure_box, &corner);
  g_array_append_vals (cutter->vertices,
                       &(CsFaceVertex){ point,
                                        { (gint8) n.x, (gint8) n.y, (gint8) n.z, 0 },
                                        cs_rgba (cs_fit_color (corner.distance)) },
                       1);
  return corner;
}

/* Subdivides a triangle by halving its longest edge, down to a coarse size where the distance is even and a
 * fine one where it is not. */
static void
cut (const Cutter *cutter, Corner a, Corner b, Corner c)
{
  float ab = cs_vec3_distance (a.point, b.point), bc = cs_vec3_distance (b.point, c.point),
        ca = cs_vec3_distance (c.point, a.point);
  CsVec3 distances = { a.distance, b.distance, c.distance };
  gboolean is_even = cs_vec3_largest (distances) - cs_vec3_smallest (distances) < 0.1f;
  Corner middle;

  if (ab < bc || ab < ca) {
    cut (cutter, b, c, a);
  } else if (ab < cutter->finest * (is_even ? 4.0f : 1.0f) || cutter->vertices->len > 4 * MAX_PIECES) {
    g_array_append_vals (cutter->indices, (guint32[]){ a.index, b.index, c.index }, 3);
  } else {
    middle = add_corner (cutter, cs_vec3_scale (cs_vec3_add (a.point, b.point), 0.5f));
    cut (cutter, a, middle, c);
    cut (cutter, middle, b, c);
  }
}

static CsSurface *
colour_surface (const CsMesh *mesh, CsColliderDesc *desc, const CsProgress *progress)
{
  g_autoptr (CsCollider) collider = desc != NULL ? cs_collider_desc_cook (desc) : NULL;
  Cutter cutter = { desc,
                    collider,
                    MAX (sqrtf (4 * (float) cs_mesh_area (mesh) / MAX_PIECES), 0.6f),
                    { 0, 0, 0 },
                    g_array_new (FALSE, FALSE, sizeof (CsFaceVertex)),
                    g_array_new (FALSE, FALSE, sizeof (guint32)) };
  CsMesh lines = *mesh;
  CsSurface *surface;

  for (guint i = 0; i < mesh->n_faces && !cs_progress_is_cancelled (progress); i++) {
    Corner corners[3];

    cutter.normal = cs_vec3_normalize (cs_face_cross (&mesh->faces[i]));
    if (!(cs_vec3_length (cutter.normal) > 0.5f))
      continue;
    for (int k = 0; k < 3; k++)
      corners[k] = add_corner (&cutter, mesh->faces[i].points[k]);
    cut (&cutter, corners[0], corners[1], corners[2]);
  }

  lines.n_faces = 0;
  surface = cs_surface_new (&lines);
  surface->n_vertices = cutter.vertices->len;
  surface->starts[CS_FACES_TRANSLUCENT] = surface->starts[CS_N_FACE_KINDS] = cutter.indices->len;
  surface->vertices = (CsFaceVertex *) g_array_free (cutter.vertices, FALSE);
  surface->indices = (guint32 *) g_array_free (cutter.indices, FALSE);
  return surface;
}

CsFitMap *
cs_fit_map_new (const CsMesh *mesh, CsColliderDesc *desc, const CsProgress *progress)
{
  g_autoptr (CsFitMap) map = g_atomic_rc_box_new0 (CsFitMap);

  if (desc != NULL) {
    map->desc = cs_collider_desc_ref (desc);
    map->fit = cs_fit_new (mesh, desc, progress);
  }
  map->surface = colour_surface (mesh, desc, progress);
  return cs_progress_is_cancelled (progress) ? NULL : g_steal_pointer (&map);
}

CsFitMap *
cs_fit_map_ref (CsFitMap *map)
{
  return g_atomic_rc_box_acquire (map);
}

static void
clear_map (gpointer data)
{
  CsFitMap *map = data;

  g_clear_pointer (&map->desc, cs_collider_desc_unref);
  g_clear_pointer (&map->fit, cs_fit_unref);
  cs_surface_unref (map->surface);
}

void
cs_fit_map_unref (CsFitMap *map)
{
  g_atomic_rc_box_release_full (map, clear_map);
}
