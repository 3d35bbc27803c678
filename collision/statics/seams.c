/* The seams of a model: its studs, its feet, and the smooth faces that lie on each other. */
#include "collision/statics/study.h"

#include "collision/surface/search.h"

/* One point of a stud holds 0.70 N, as Luo and others measured for "Legolization" (2015). */
#define GRIP_GRAMS (0.70f / 9.81e-3f)

/* Walls, tubes and posts are felt for at this depth, and grip within this distance of the stud's axis. */
#define GRIP_DEPTH 1.3f
#define GRIP_REACH 6.45f

/* A tube touches all round, but holds no more than four walls do. Where nothing can be felt, three are
 * assumed. */
#define MAX_GRIPS 4.0f
#define USUAL_GRIPS 3.0f

/* The floor holds next to nothing, and not quite nothing, so that there is always an answer. */
#define FLOOR_GRAMS 0.02f

#define SAME_PLANE 1.0f
#define BEARING_GAP 0.6f
#define LEAST_BEARING 2.0f

/* The studs of one plane, in a frame whose Y is their axis. */
typedef struct {
  CsTransform frame;
  CsAabb cells;
  CsMass grips; /* What they hold, and where that acts */
  guint n_studs;
  guint actors[2];
} Plane;

static void
add_grips (Plane *plane, const CsPlacedPart *holder, CsVec3 mouth)
{
  static const float spokes[8][2] = { { 1, 0 },
                                      { 0, 1 },
                                      { -1, 0 },
                                      { 0, -1 },
                                      { 0.7071f, 0.7071f },
                                      { -0.7071f, 0.7071f },
                                      { 0.7071f, -0.7071f },
                                      { -0.7071f, -0.7071f } };
  CsVec3 place = cs_transform_transposed (&plane->frame, cs_vec3_sub (mouth, plane->frame.origin));
  CsVec3 start = cs_transform_transposed (
    &holder->transform,
    cs_vec3_sub (cs_vec3_mul_add (mouth, plane->frame.axes[1], GRIP_DEPTH), holder->transform.origin));
  CsMass grips = { 0 };

  for (int i = 0; i < 8; i++) {
    CsVec3 spoke = cs_vec3 (spokes[i][0], 0, spokes[i][1]);
    CsRay ray = { cs_vec3_add (start, cs_vec3 (0.003f, 0.002f, 0.001f)),
                  cs_transform_transposed (&holder->transform, cs_transform_vector (&plane->frame, spoke)) };

    if (cs_shell_search ()->cast (&holder->type->plastic.shell, ray) < GRIP_REACH)
      grips = cs_mass_add (grips, (CsMass){ 1, cs_vec3_mul_add (place, spoke, CS_STUD_RADIUS) });
  }
  grips = grips.grams > 0 ? (CsMass){ fminf (grips.grams, MAX_GRIPS), grips.centre }
                          : (CsMass){ USUAL_GRIPS, place };
  plane->grips = cs_mass_add (plane->grips, (CsMass){ GRIP_GRAMS * grips.grams, grips.centre });
  plane->cells =
    cs_aabb_union (plane->cells, cs_aabb_around (place, cs_vec3 (CS_HALF_STUD, 0, CS_HALF_STUD)));
  plane->n_studs++;
}

static Plane *
find_plane (GArray *planes, const CsJointSite *site, const CsPlacedPart *holder, const guint actors[2])
{
  Plane plane = { .frame.origin = site->position,
                  .cells = CS_AABB_EMPTY,
                  .actors = { actors[site->is_hole_in_first], actors[!site->is_hole_in_first] } };
  const CsVec3 *axes = holder->transform.axes;

  for (Plane *known = (Plane *) planes->data; planes->len > 0 && known < (Plane *) planes->data + planes->len;
       known++) {
    if (known->actors[0] == plane.actors[0] && cs_vec3_dot (known->frame.axes[1], site->axis) > 0.99f &&
        fabsf (cs_vec3_dot (cs_vec3_sub (site->position, known->frame.origin), site->axis)) < SAME_PLANE)
      return known;
  }
  plane.frame.axes[1] = site->axis;
  plane.frame.axes[2] = cs_vec3_normalize (
    cs_vec3_cross (axes[fabsf (cs_vec3_dot (axes[0], site->axis)) > 0.7f ? 2 : 0], site->axis));
  plane.frame.axes[0] = cs_vec3_cross (site->axis, plane.frame.axes[2]);
  return &g_array_index (g_array_append_val (planes, plane), Plane, planes->len - 1);
}

static CsSeam
make_seam (const Plane *plane)
{
  CsSeam seam = { CS_SEAM_STUDS, .actors = { plane->actors[0], plane->actors[1] },
                  .normal = plane->frame.axes[1], .n_studs = plane->n_studs };
  CsVec3 low = plane->cells.min, high = plane->cells.max;
  float x = (plane->grips.centre.x - low.x) / (high.x - low.x),
        z = (plane->grips.centre.z - low.z) / (high.z - low.z);

  for (int i = 0; i < 4; i++) {
    gboolean is_right = i == 1 || i == 2, is_back = i >= 2;

    seam.corners[i] =
      cs_transform_point (&plane->frame, cs_vec3 (is_right ? high.x : low.x, 0, is_back ? high.z : low.z));
    seam.holds[i] = plane->grips.grams * (is_right ? x : 1 - x) * (is_back ? z : 1 - z);
  }
  return seam;
}

/* A post goes into an open stud from above, so its part counts as the one that is held. */
void
cs_add_stud_seams (const CsStudy *study, const CsActorPair *pair, GArray *seams)
{
  CsPlacedPair parts = cs_model_build_pair_up (study->build, pair->actors[0], pair->actors[1]);
  g_autoptr (GArray) planes = g_array_new (FALSE, FALSE, sizeof (Plane));

  for (guint i = 0; i < pair->contact->n_joints; i++) {
    CsJointSite site = cs_placed_pair_get_joint (&parts, pair->contact, i);
    const CsPlacedPart *holder;

    site.is_hole_in_first ^= site.hole == CS_CONNECTOR_STUD;
    holder = site.is_hole_in_first ? &parts.a : &parts.b;
    add_grips (find_plane (planes, &site, holder, pair->actors), holder, site.position);
  }
  for (guint i = 0; i < planes->len; i++)
    g_array_append_vals (seams, (CsSeam[]){ make_seam (&g_array_index (planes, Plane, i)) }, 1);
}

/* It goes by the parts' own boxes. Bricks that stand side by side have a gap between them, and do not bear.
 */
void
cs_add_bearing_seam (const CsStudy *study, const CsActorPair *pair, GArray *seams)
{
  const CsPlacedPart *a = cs_model_build_get_part (study->build, pair->actors[0]),
                     *b = cs_model_build_get_part (study->build, pair->actors[1]);
  CsVec3 down = cs_transform_transposed (&a->transform, study->down), half, middle;
  int axis = fabsf (down.x) > 0.8f   ? 0
             : fabsf (down.y) > 0.8f ? 1
                                     : 2,
      first = (axis + 1) % 3, second = (axis + 2) % 3;
  CsSeam seam = { CS_SEAM_BEARING, .actors = { pair->actors[0], pair->actors[1] } };
  CsPlasticPair placed;
  CsAabb other, shared;

  if (fabsf (cs_vec3_get (down, axis)) <= 0.8f || !cs_pair_plastics (&placed, a, b))
    return;
  other = cs_aabb_transform (b->type->bounds, &placed.placement);
  shared =
    (CsAabb){ cs_vec3_max (a->type->bounds.min, other.min), cs_vec3_min (a->type->bounds.max, other.max) };
  half = cs_vec3_scale (cs_vec3_sub (shared.max, shared.min), 0.5f);
  middle = cs_vec3_add (shared.min, half);
  if (fabsf (cs_vec3_get (half, axis)) > BEARING_GAP / 2 ||
      fminf (cs_vec3_get (half, first), cs_vec3_get (half, second)) < LEAST_BEARING / 2)
    return;
  seam.normal =
    cs_vec3_scale (cs_vec3_normalize (a->transform.axes[axis]),
                   copysignf (1, cs_vec3_get (cs_vec3_sub (cs_aabb_center (other), middle), axis)));
  for (int i = 0; i < 4; i++) {
    CsVec3 signs = cs_vec3_with (cs_vec3_with (cs_vec3_splat (0), first, i == 1 || i == 2 ? 1 : -1), second,
                                 i >= 2 ? 1 : -1);

    seam.corners[i] = cs_transform_point (&a->transform, cs_vec3_add (middle, cs_vec3_mul (half, signs)));
    seam.holds[i] = FLOOR_GRAMS;
  }
  g_array_append_val (seams, seam);
}

/* It is a little wider than the foot, so that a piece which does not count as toppling stands. */
void
cs_add_floor_seam (const CsStudy *study, const CsFoot *foot, GArray *seams)
{
  CsSeam seam = { CS_SEAM_FLOOR, .actors = { CS_NO_INDEX, foot->actor },
                  .normal = cs_vec3_neg (study->down) };

  for (int i = 0; i < 4; i++) {
    CsVec3 corner = foot->corners[(2 * i + 1) * CS_FOOT_CORNERS / 8],
           opposite = foot->corners[(2 * i + 5) % 8 * CS_FOOT_CORNERS / 8];
    CsVec3 outwards = cs_vec3_sub (corner, opposite);

    seam.corners[i] =
      cs_vec3_mul_add (corner, outwards, 2 * CS_LEAST_MISS / fmaxf (cs_vec3_length (outwards), 1));
    seam.holds[i] = FLOOR_GRAMS;
  }
  g_array_append_val (seams, seam);
}
