/* Two bricks that are pushed into each other side by side have no triangle that crosses another: their tops
 * and sides overlap within one plane, exactly as faces that only touch do. What tells the two apart is which
 * way the faces point. So each triangle is moved a little into the plastic, and only cores that meet
 * intersect. */
#include "collision/query/solid.h"

/* How far triangles move inwards, in LDU: above the rounding in LDraw's files, and well below the finest step
 * of the probe. */
#define SINK 0.015f
#define NEAR 0.004f

/* Triangles also shrink, by enough that those at a sharp edge do not come out on its other side. */
#define SHRINK 0.04f

/* Directions for test rays. No two are parallel, and none is along an axis, where rays would run down the
 * edges of most parts. */
static const CsVec3 directions[] = {
  { 0.93f, 0.31f, 0.19f },   { -0.91f, 0.23f, -0.34f }, { 0.27f, 0.94f, -0.21f },
  { -0.17f, -0.92f, 0.35f }, { -0.29f, 0.22f, 0.93f },  { 0.33f, -0.26f, -0.91f },
};

/* Takes over what @shape owns. */
static CsCollider *
collider_of (CsShape shape)
{
  CsCollider *collider = cs_collider_new (&shape, 1, (CsShapeRules){ .allows_points = TRUE });

  cs_shape_clear (&shape);
  return collider;
}

/* Takes over @faces. */
static CsCollider *
collider_of_faces (CsFace *faces, guint n_faces)
{
  g_autoptr (CsMesh) mesh = cs_mesh_new ();

  mesh->faces = faces;
  mesh->n_faces = n_faces;
  return collider_of (cs_shape_mesh (&mesh, 1));
}

/* For a face with no reliable winding, the outside is the side on which rays get further: even a cavity is
 * wider than a wall is thick. */
static gboolean
faces_inwards (const CsFace *face, const CsCollider *all)
{
  CsVec3 normal = cs_vec3_normalize (cs_face_cross (face));
  CsVec3 center =
    cs_vec3_scale (cs_vec3_add (cs_vec3_add (face->points[0], face->points[1]), face->points[2]), 1.0f / 3);
  float escaped = 10 * cs_vec3_length (cs_aabb_half (all->bounds)), balance = 0;

  for (guint i = 0; i < 2 * G_N_ELEMENTS (directions); i++) {
    CsVec3 side = cs_vec3_scale (normal, i % 2 ? 1 : -1);

    /* The middle may be covered, for instance by a stud, so the rays start towards each corner in turn. */
    CsVec3 start = cs_vec3_mul_add (center, cs_vec3_sub (face->points[i / 2 % 3], center), 0.7f);
    CsRay ray = { cs_vec3_mul_add (start, side, SINK), cs_vec3_mul_add (side, directions[i / 2], 0.95f) };
    CsHit hit = { .distance = escaped };

    cs_collider_cast_ray (all, &CS_TRANSFORM_IDENTITY, ray, INFINITY, &hit);
    balance += i % 2 ? hit.distance : -hit.distance;
  }
  return balance < 0;
}

void
cs_faces_orient (CsFace *faces, guint n_faces)
{
  g_autoptr (CsCollider) all = NULL;

  for (guint i = 0; i < n_faces; i++) {
    CsVec3 second = faces[i].points[1];

    if (faces[i].two_sided && all == NULL)
      all = collider_of_faces (g_memdup2 (faces, n_faces * sizeof *faces), n_faces);
    if (faces[i].two_sided && all != NULL && faces_inwards (&faces[i], all)) {
      faces[i].points[1] = faces[i].points[2];
      faces[i].points[2] = second;
    }
  }
}

/* Shrinks @face and moves it inwards; returns FALSE if nothing is left. Scaling about the incentre moves all
 * three sides in by the same amount. */
static gboolean
sink (CsFace *face)
{
  CsVec3 normal = cs_face_cross (face), center = { 0 };
  float perimeter = 0, inradius;

  for (int i = 0; i < 3; i++) {
    float opposite = cs_vec3_distance (face->points[(i + 1) % 3], face->points[(i + 2) % 3]);

    center = cs_vec3_mul_add (center, face->points[i], opposite);
    perimeter += opposite;
  }
  inradius = cs_vec3_length (normal) / perimeter;
  if (!(inradius > SHRINK))
    return FALSE;

  center = cs_vec3_scale (center, 1 / perimeter);
  for (int i = 0; i < 3; i++) {
    CsVec3 moved =
      cs_vec3_mul_add (face->points[i], cs_vec3_sub (center, face->points[i]), SHRINK / inradius);

    face->points[i] = cs_vec3_mul_add (moved, cs_vec3_normalize (normal), -SINK);
  }
  return TRUE;
}

CsSolid *
cs_solid_new (const CsMesh *mesh)
{
  g_autoptr (CsSolid) solid = g_atomic_rc_box_new0 (CsSolid);
  CsFace *outer = g_memdup2 (mesh->faces, mesh->n_faces * sizeof (CsFace));
  CsFace *inner = g_new (CsFace, mesh->n_faces);
  guint n_inner = 0;

  cs_faces_orient (outer, mesh->n_faces);
  for (guint i = 0; i < mesh->n_faces; i++) {
    inner[n_inner] = outer[i];
    n_inner += sink (&inner[n_inner]) != FALSE;
  }
  solid->skin = collider_of_faces (outer, mesh->n_faces);
  solid->core = collider_of_faces (inner, n_inner);
  return solid->skin != NULL ? g_steal_pointer (&solid) : NULL;
}

CsSolid *
cs_solid_new_sphere (float radius)
{
  CsSolid *solid = g_atomic_rc_box_new0 (CsSolid);

  solid->skin = collider_of (cs_shape_sphere (cs_vec3_splat (0), radius));
  solid->core = collider_of (cs_shape_sphere (cs_vec3_splat (0), fmaxf (radius - SINK, 0)));
  return solid;
}

CsSolid *
cs_solid_ref (CsSolid *solid)
{
  return g_atomic_rc_box_acquire (solid);
}

static void
clear_solid (gpointer data)
{
  CsSolid *solid = data;

  g_clear_pointer (&solid->skin, cs_collider_unref);
  g_clear_pointer (&solid->core, cs_collider_unref);
}

void
cs_solid_unref (CsSolid *solid)
{
  g_atomic_rc_box_release_full (solid, clear_solid);
}

/* From within the plastic no ray escapes, and most meet the back of a face. Not all do: LDraw leaves faces
 * inside its parts, such as the top of a brick under each stud. */
static gboolean
lies_within (const CsPlacedCollider *inner, const CsPlacedCollider *outer)
{
  CsVec3 point = cs_transform_point (&inner->transform, inner->collider->primitives[0].frame.origin);
  guint n_backs = 0;

  /* A mirror reverses the order of a triangle's corners as seen from outside. */
  float handedness = cs_transform_determinant (&outer->transform) < 0 ? -1 : 1;

  for (guint i = 0; i < G_N_ELEMENTS (directions); i++) {
    CsHit hit;
    const CsPrimitive *met = cs_collider_cast_ray (outer->collider, &outer->transform,
                                                   (CsRay){ point, directions[i] }, INFINITY, &hit);
    CsPrimitive placed;

    if (met == NULL)
      return FALSE;
    placed = cs_primitive_place (met, &outer->transform);
    n_backs +=
      met->type == CS_PRIMITIVE_TRIANGLE &&
      handedness * cs_vec3_dot (cs_vec3_cross (placed.frame.axes[0], placed.frame.axes[1]), directions[i]) >
        0;
  }
  return 2 * n_backs > G_N_ELEMENTS (directions);
}

CsSolidRelation
cs_solids_relate (const CsSolid *a, const CsTransform *place_a, const CsSolid *b, const CsTransform *place_b,
                  float *gap)
{
  const CsPlacedCollider skins[] = { { a->skin, *place_a }, { b->skin, *place_b } };
  const CsPlacedCollider cores[] = { { a->core, *place_a }, { b->core, *place_b } };
  float between = cs_pair_gap (&skins[0], &skins[1], INFINITY);

  *gap = 0;
  if (between <= NEAR)
    return a->core != NULL && b->core != NULL && cs_pair_gap (&cores[0], &cores[1], NEAR) < NEAR
             ? CS_SOLIDS_INTERSECT
             : CS_SOLIDS_TOUCH;
  if (lies_within (&skins[0], &skins[1]) || lies_within (&skins[1], &skins[0]))
    return CS_SOLIDS_INTERSECT;
  *gap = between;
  return CS_SOLIDS_APART;
}
