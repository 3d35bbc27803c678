#include "collision/fit/candidate.h"

/* Factors on a box's worth. People write unrotated boxes where they can, seldom turn one about two axes, and
 * hardly ever make a splinter, which has two sides under SPLINTER_WIDTH. */
#define UPRIGHT_BONUS 1.2f
#define SKEW_PENALTY 0.9f
#define SPLINTER_PENALTY 0.2f
#define SPLINTER_WIDTH 1.5f

/* A face within 18 degrees of a direction is also tried with a box that looks that way. */
#define NEARLY_FACING 0.95f

/* A sample whose mirror image is this near may share a box with it. */
#define MIRROR_DISTANCE 12.0f

/* Plastic that is thicker than this is also tried with a box that starts in its middle. */
#define BULKY 6.0f

/* Boxes that gain less than this area are not worth the time that improving them takes. */
#define WORTH_IMPROVING 60.0f

/* Two directions within about a quarter of a degree are the same. */
#define SAME_DIRECTION 0.99999f

#define MAX_FRAMES 4

/* The share of the inset that a turned box keeps. */
#define ROUND_SHARE 0.667f

/* Parts may overlap by 1.25 LDU in a real build, so two boxes that each keep this margin do not meet. */
#define SAFE_MARGIN 0.63f

/* In solid plastic, a box that grows evenly starts no deeper than this. */
#define MAX_DEPTH 8.0f

/* The axes of a box. Z points out of the surface, or as nearly as it can. */
typedef struct {
  CsVec3 axes[3];
} Frame;

static gboolean
has_room_for (float thickness, float margin)
{
  return thickness >= 2 * (margin + CS_FIT_THINNEST) + 0.05f;
}

/* A box keeps the whole inset from faces that are square to the part. A turned one lies behind a round or
 * sloping face, which only its corners or its middle come that near to. */
static float
margin_along (const CsFitContext *context, CsVec3 direction)
{
  return cs_vec3_largest (cs_vec3_abs (direction)) > SAME_DIRECTION ? context->inset
                                                                    : ROUND_SHARE * context->inset;
}

gboolean
cs_fit_is_thick (const CsFitContext *context, guint sample)
{
  const CsSurfaceSamples *outside = context->coverage->outside;

  return has_room_for (outside->thickness[sample], margin_along (context, outside->samples[sample].normal));
}

/* What a person would think of a box, as a factor on its worth. */
static float
rate_looks (const CsBox *box)
{
  CsVec3 half = box->half_extents;
  float middle = half.x + half.y + half.z - cs_vec3_smallest (half) - cs_vec3_largest (half);
  int n_straight = 0;

  for (int axis = 0; axis < 3; axis++)
    n_straight += cs_vec3_largest (cs_vec3_abs (box->axes[axis])) == 1;
  return (n_straight == 3  ? UPRIGHT_BONUS
          : n_straight > 0 ? 1
                           : SKEW_PENALTY) *
         (2 * middle < SPLINTER_WIDTH ? SPLINTER_PENALTY : 1);
}

void
cs_candidate_weigh (CsCandidate *candidate, const CsFitContext *context)
{
  CsBox *box = &candidate->sprout.box;

  cs_symmetry_join_across (context->coverage->symmetry, box);
  candidate->worth = cs_coverage_area (context->coverage, box, 0) * rate_looks (box);
}

static CsVec3
straighten (CsVec3 direction)
{
  CsVec3 axis = cs_vec3_nearest_axis (direction);

  return cs_vec3_dot (axis, direction) > SAME_DIRECTION ? axis : direction;
}

static void
add_frame (Frame *frames, guint *n_frames, CsVec3 normal, CsVec3 along)
{
  CsVec3 y = straighten (cs_vec3_normalize (cs_vec3_cross (normal, along)));
  CsVec3 x = straighten (cs_vec3_normalize (cs_vec3_cross (y, normal)));

  for (guint i = 0; i < *n_frames; i++) {
    const CsVec3 *axes = frames[i].axes;

    if (cs_vec3_dot (axes[2], normal) > SAME_DIRECTION &&
        MAX (fabsf (cs_vec3_dot (axes[0], x)), fabsf (cs_vec3_dot (axes[1], x))) > 0.998f)
      return;
  }
  if (*n_frames < MAX_FRAMES && cs_vec3_length (x) > 0.5f)
    frames[(*n_frames)++] = (Frame){ { x, y, cs_vec3_cross (x, y) } };
}

/* A face that contains one of the part's axes is a wall, a slope or the side of a cylinder, and its box
 * follows that axis. Otherwise the edges of the triangle are the best guide to how the surface runs. */
static guint
list_frames (const CsFitContext *context, const CsSample *sample, Frame frames[MAX_FRAMES])
{
  const CsSymmetry *symmetry = context->coverage->symmetry;
  const CsFace *face = &context->mesh->faces[sample->face];
  CsVec3 normal = straighten (sample->normal), size = cs_vec3_abs (normal),
         nearest = cs_vec3_nearest_axis (normal);
  int flattest = size.x == cs_vec3_smallest (size) ? 0 : size.y <= size.z ? 1 : 2, apex = cs_face_apex (face);
  guint n_frames = 0;

  if (cs_vec3_dot (nearest, normal) > NEARLY_FACING)
    add_frame (frames, &n_frames, nearest, cs_vec3_perpendicular (nearest));
  if (cs_vec3_get (size, flattest) < 0.004f)
    add_frame (frames, &n_frames, cs_vec3_normalize (cs_vec3_with (normal, flattest, 0)),
               cs_vec3_unit (flattest));

  /* A box that lies square to a mirror is its own image, and saves one. */
  for (guint i = 1; i < symmetry->len; i++) {
    CsVec3 between =
      cs_vec3_normalize (cs_vec3_add (normal, cs_transform_vector (&symmetry->maps[i], normal)));
    CsVec3 across = cs_vec3_sub (normal, cs_transform_vector (&symmetry->maps[i], normal));

    if (cs_symmetry_is_mirror (symmetry, i) && cs_vec3_dot (between, normal) > NEARLY_FACING &&
        cs_vec3_length (across) > 1e-3f &&
        cs_vec3_distance (sample->point, cs_symmetry_map_point (symmetry, i, sample->point)) <
          MIRROR_DISTANCE)
      add_frame (frames, &n_frames, straighten (between), straighten (cs_vec3_normalize (across)));
  }
  for (int i = 0; i < 2 && n_frames < 2; i++)
    add_frame (frames, &n_frames, normal,
               cs_vec3_sub (face->points[(apex + 2 + i) % 3], face->points[(apex + 1 + i) % 3]));
  return n_frames;
}

/* The margin on each side of a wall that has no room for @margin. A stout box comes before a safe margin. */
static float
thin_margin (float margin, float thickness)
{
  float wanted = MAX (thickness / 4, MIN (SAFE_MARGIN, 0.33f * thickness));

  return MIN (margin, CLAMP (thickness / 2 - CS_FIT_THINNEST - 0.03f, thickness / 10, wanted));
}

/* Gives @sprout the margins that the plastic round it has room for, and moves it to where they are clear. */
static void
measure_room (CsGrowingBox *sprout, const CsFitContext *context, float thickness)
{
  const CsShellSearch *search = cs_shell_search ();
  CsBox *box = &sprout->box;

  sprout->margin.z = thin_margin (sprout->margin.z, thickness);
  for (int axis = 0; axis < 2; axis++) {
    float ahead = search->cast (context->shell, (CsRay){ box->center, box->axes[axis] });
    float behind = search->cast (context->shell, (CsRay){ box->center, cs_vec3_neg (box->axes[axis]) });

    float margin = cs_vec3_get (sprout->margin, axis);

    if (!has_room_for (ahead + behind, margin)) {
      sprout->margin = cs_vec3_with (sprout->margin, axis, thin_margin (margin, ahead + behind));
      box->center = cs_vec3_mul_add (box->center, box->axes[axis], (ahead - behind) / 2);
    }
  }
}

static void
keep_better (CsCandidate *best, CsCandidate candidate, const CsFitContext *context)
{
  cs_candidate_weigh (&candidate, context);
  if (candidate.worth > best->worth)
    *best = candidate;
}

static void
try_growing (CsCandidate *best, const CsFitContext *context, CsGrowingBox sprout, CsFaces first)
{
  CsVec3 seed = sprout.box.center;

  cs_growing_box_grow (&sprout, context->shell, first);
  cs_growing_box_grow (&sprout, context->shell, CS_FACES_ALL & ~first);
  keep_better (best, (CsCandidate){ sprout, seed, 0, FALSE }, context);
}

/* Grows boxes with the axes of @frame from the sample at @index, and keeps the best. Returns whether there
 * was room for any. */
static gboolean
try_frame (CsCandidate *best, const CsFitContext *context, guint index, const Frame *frame, gboolean thin)
{
  const CsSample *sample = &context->coverage->outside->samples[index];
  float thickness = context->coverage->outside->thickness[index];
  float half = MIN (CS_FIT_THINNEST, 0.37f * thickness);
  CsGrowingBox middle = { { cs_vec3_mul_add (sample->point, sample->normal, -MIN (thickness / 2, MAX_DEPTH)),
                            { frame->axes[0], frame->axes[1], frame->axes[2] },
                            cs_vec3_splat (half) },
                          cs_vec3 (margin_along (context, frame->axes[0]),
                                   margin_along (context, frame->axes[1]),
                                   margin_along (context, frame->axes[2])) };
  CsGrowingBox shallow;
  gboolean has_room = FALSE;

  if (thin) {
    middle.box.center = cs_vec3_mul_add (sample->point, sample->normal, -MIN (thickness / 2, context->inset));
    measure_room (&middle, context, thickness);
  }
  shallow = middle;
  shallow.box.center = cs_vec3_mul_add (
    middle.box.center, sample->normal,
    cs_vec3_dot (cs_vec3_sub (sample->point, middle.box.center), sample->normal) - middle.margin.z - half);
  if (cs_growing_box_depenetrate (&shallow, context->shell)) {
    try_growing (best, context, shallow, CS_FACES_X | CS_FACES_Y);
    has_room = TRUE;
  }
  if ((!has_room || thickness > BULKY) && cs_growing_box_depenetrate (&middle, context->shell)) {
    try_growing (best, context, middle, CS_FACES_ALL);
    has_room = TRUE;
  }
  return has_room;
}

CsCandidate
cs_candidate_propose (const CsFitContext *context, guint sample, gboolean may_be_thin)
{
  const CsSurfaceSamples *outside = context->coverage->outside;
  Frame frames[MAX_FRAMES];
  guint n_frames = list_frames (context, &outside->samples[sample], frames);
  CsCandidate best = { .worth = 0 };
  gboolean has_room = FALSE;

  for (guint i = 0; i < n_frames && cs_fit_is_thick (context, sample) && (i == 0 || has_room); i++)
    has_room |= try_frame (&best, context, sample, &frames[i], FALSE);
  for (guint i = 0; i < n_frames && may_be_thin && !has_room; i++)
    try_frame (&best, context, sample, &frames[i], TRUE);
  best.is_thin = !has_room;
  return best;
}

void
cs_candidate_improve (CsCandidate *candidate, const CsFitContext *context)
{
  for (int face = 0; face < 6 && candidate->worth > WORTH_IMPROVING; face++) {
    CsCandidate trial = *candidate;
    CsBox *box = &trial.sprout.box;
    float spare = 2 * (cs_vec3_get (box->half_extents, face / 2) - CS_FIT_THINNEST);

    if (spare < 0.05f)
      continue;
    cs_box_move_face (box, face, -MIN (0.6f * spare, 1.2f));
    trial.seed = box->center;
    cs_growing_box_grow (&trial.sprout, context->shell, CS_FACES_ALL & ~(1u << face));
    cs_growing_box_grow (&trial.sprout, context->shell, 1u << face);
    keep_better (candidate, trial, context);
  }
}

/* A box may start in a thin place and then grow long, where it has room for the usual margin at its ends. */
static void
restore_margins (CsGrowingBox *sprout, const CsFitContext *context)
{
  for (int axis = 0; axis < 3; axis++) {
    float usual = margin_along (context, sprout->box.axes[axis]),
          half = cs_vec3_get (sprout->box.half_extents, axis);

    if (half > 3 * usual) {
      sprout->box.half_extents =
        cs_vec3_with (sprout->box.half_extents, axis, half - usual + cs_vec3_get (sprout->margin, axis));
      sprout->margin = cs_vec3_with (sprout->margin, axis, usual);
    }
  }
}

void
cs_candidate_trim (CsCandidate *candidate, const CsFitContext *context)
{
  CsBox *box = &candidate->sprout.box;
  CsAabb needed;
  CsVec3 half;

  if (!candidate->is_thin)
    return;
  restore_margins (&candidate->sprout, context);
  half = box->half_extents;
  needed = cs_coverage_bound_gain (context->coverage, box);
  if (cs_aabb_is_empty (needed))
    return;
  needed = cs_aabb_grow (needed, context->inset);
  for (int face = 0; face < 6; face++) {
    float limit = face % 2 ? cs_vec3_get (needed.max, face / 2) : -cs_vec3_get (needed.min, face / 2);
    float excess = MIN (cs_vec3_get (half, face / 2) - limit,
                        2 * (cs_vec3_get (box->half_extents, face / 2) - CS_FIT_THINNEST));

    if (excess > 0) {
      cs_box_move_face (box, face, -excess);
      candidate->seed = box->center;
    }
  }
}
