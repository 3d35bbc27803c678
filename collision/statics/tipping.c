/* A piece stands if the centre of its mass, with all that rests on it alone, is over what it stands on. */
#include "collision/statics/study.h"

/* The cosine of the steepest face that counts as level. */
#define LEVEL 0.9f

/* A loose piece cannot be wedged between places that differ in height by less than this. */
#define MIN_LEVER 3.0f

/* The cosines within which faces are one slope, face each other, and are only slid along. */
#define SAME_SLOPE 0.99f
#define OPPOSED (-0.5f)
#define ALONG 0.1f

typedef struct {
  CsMass mass;
  GArray *points; /* CsVec3: where it is supported. On the floor, also where it leans */
  GArray *leans;  /* CsBearing: the other places where a loose one touches, with normals that point at it */
  guint carrier;  /* The one island that it rests on, or CS_NO_INDEX */
  gboolean is_shared; /* It rests on several, or on the floor */
  gboolean is_unsure; /* It may be held in a way that is not seen */
} Piece;

static float
measure_turn (CsVec3 a, CsVec3 b, CsVec3 c, CsVec3 down)
{
  return cs_vec3_dot (cs_vec3_cross (cs_vec3_sub (b, a), cs_vec3_sub (c, a)), down);
}

static int
compare_points (gconstpointer a, gconstpointer b, gpointer down)
{
  for (int axis = 0; axis < 3; axis++) {
    float difference = cs_vec3_get (cs_vec3_sub (*(const CsVec3 *) a, *(const CsVec3 *) b), axis);

    if (cs_vec3_get (*(const CsVec3 *) down, axis) == 0 && difference != 0)
      return difference < 0 ? -1 : 1;
  }
  return 0;
}

/* The convex hull of @points as seen along @down, by the monotone chain. Its first corner is also its last.
 */
static GArray *
find_hull (GArray *points, CsVec3 down)
{
  GArray *hull = g_array_new (FALSE, FALSE, sizeof (CsVec3));

  g_array_sort_with_data (points, compare_points, &down);
  for (guint i = 0, least = 2; i + 1 < 2 * points->len; i++) {
    CsVec3 next = g_array_index (points, CsVec3, i < points->len ? i : 2 * points->len - 2 - i);

    least = i == points->len ? hull->len + 1 : least;
    while (hull->len >= least && measure_turn (g_array_index (hull, CsVec3, hull->len - 2),
                                               g_array_index (hull, CsVec3, hull->len - 1), next, down) <= 0)
      g_array_set_size (hull, hull->len - 1);
    g_array_append_val (hull, next);
  }
  return hull;
}

/* From the nearest point of @hull to @centre, along the floor. It is zero within. */
static CsVec3
measure_miss (const GArray *hull, CsVec3 centre, CsVec3 down)
{
  CsVec3 miss = cs_vec3_splat (G_MAXFLOAT / 4);
  gboolean is_within = hull->len > 3;

  for (guint i = 0; i < hull->len; i++) {
    CsVec3 from = g_array_index (hull, CsVec3, i), to = g_array_index (hull, CsVec3, (i + 1) % hull->len);
    CsVec3 flat = cs_vec3_sub (cs_vec3_splat (1), cs_vec3_abs (down)),
           edge = cs_vec3_mul (cs_vec3_sub (to, from), flat),
           offset = cs_vec3_mul (cs_vec3_sub (centre, from), flat);
    float share = cs_vec3_dot (offset, edge) / fmaxf (cs_vec3_dot (edge, edge), 1e-6f);

    offset = cs_vec3_mul_add (offset, edge, -CLAMP (share, 0, 1));
    miss = cs_vec3_length (offset) < cs_vec3_length (miss) ? offset : miss;
    is_within &= measure_turn (from, to, centre, down) >= 0;
  }
  return is_within ? cs_vec3_splat (0) : miss;
}

/* What presses on a piece from above does not support it, but may hold a loose one down. */
static void
add_touch (const CsStudy *study, const CsActorPair *pair, int side, gboolean is_on_floor, Piece *piece)
{
  CsPlacedPair parts = cs_model_build_pair_up (study->build, pair->actors[0], pair->actors[1]);
  g_autoptr (GArray) bearings = cs_placed_pair_list_bearings (&parts);
  guint other = study->verdict->ground.island_indices[pair->actors[1 - side]];

  piece->is_unsure |=
    !is_on_floor && (bearings->len == 0 || cs_model_build_is_posed (study->build, pair->actors[1 - side]));
  for (guint i = 0; i < bearings->len; i++) {
    CsBearing bearing = g_array_index (bearings, CsBearing, i);
    float downwards;

    bearing.normal = cs_vec3_scale (bearing.normal, side == 1 ? 1.0f : -1.0f);
    downwards = bearing.is_edge ? 0 : cs_vec3_dot (bearing.normal, study->down);
    if (downwards > LEVEL) {
      piece->is_unsure |= !is_on_floor && study->verdict->ground.islands[other].support == CS_SUPPORT_FLOOR;
      continue;
    }
    if (is_on_floor || downwards < -LEVEL)
      g_array_append_vals (piece->points, bearing.corners, CS_BEARING_CORNERS);
    else
      g_array_append_val (piece->leans, bearing);
    piece->is_shared |= piece->carrier != CS_NO_INDEX && piece->carrier != other;
    piece->carrier = other;
  }
}

/* The depth of the lowest of @points, and in @spread how much higher the highest is. */
static float
measure_depth (const GArray *points, CsVec3 down, float *spread)
{
  float lowest = -INFINITY, highest = INFINITY;

  for (guint i = 0; i < points->len; i++) {
    lowest = fmaxf (lowest, cs_vec3_dot (g_array_index (points, CsVec3, i), down));
    highest = fminf (highest, cs_vec3_dot (g_array_index (points, CsVec3, i), down));
  }
  *spread = lowest - highest;
  return lowest;
}

/* Where all that a piece touches is at one height, as an edge is, it stands on all of that. */
static void
stand_on_leans (Piece *piece, CsVec3 down)
{
  g_autoptr (GArray) all = g_array_copy (piece->points);
  float spread;

  for (guint i = 0; i < piece->leans->len; i++)
    g_array_append_vals (all, g_array_index (piece->leans, CsBearing, i).corners, CS_BEARING_CORNERS);
  measure_depth (all, down, &spread);
  if (spread < MIN_LEVER) {
    g_array_append_vals (g_array_set_size (piece->points, 0), all->data, all->len);
    g_array_set_size (piece->leans, 0);
  }
}

/* Whether it lies on one slope that is too steep for friction, and touches nothing else. */
static gboolean
slides (const Piece *piece, CsVec3 down)
{
  const CsBearing *leans = (const CsBearing *) piece->leans->data;

  for (guint i = 0; i < piece->leans->len; i++) {
    if (leans[i].is_edge || cs_vec3_dot (leans[i].normal, leans[0].normal) < SAME_SLOPE)
      return FALSE;
  }
  return piece->points->len == 0 && piece->leans->len > 0 && cs_vec3_dot (leans[0].normal, down) < -ALONG;
}

/* Whether what it leans on may clamp it, or is in its way as it tips. Its @centre is @miss beyond its
 * support. */
static gboolean
may_be_wedged (const Piece *piece, CsVec3 centre, CsVec3 miss, CsVec3 down)
{
  const CsBearing *leans = (const CsBearing *) piece->leans->data;
  CsVec3 way = cs_vec3_normalize (miss), edge = cs_vec3_sub (centre, miss);
  float depth = measure_depth (piece->points, down, &(float){ 0 });

  for (guint i = 0; i < piece->leans->len; i++) {
    if (leans[i].is_edge || cs_vec3_dot (leans[i].normal, leans[0].normal) < OPPOSED)
      return TRUE;
    for (int k = 0; k < CS_BEARING_CORNERS; k++) {
      CsVec3 corner = leans[i].corners[k];
      CsVec3 motion = cs_vec3_mul_add (cs_vec3_scale (way, depth - cs_vec3_dot (corner, down)), down,
                                       cs_vec3_dot (cs_vec3_sub (corner, edge), way));

      if (cs_vec3_dot (motion, leans[i].normal) < -ALONG * cs_vec3_length (motion) - CS_LEAST_MISS)
        return TRUE;
    }
  }
  return FALSE;
}

gboolean
cs_is_figure (const CsStudy *study, const GArray *actors)
{
  float balance = 0;

  for (guint i = 0; i < actors->len; i++) {
    guint actor = g_array_index (actors, guint, i);

    balance += (cs_model_build_is_posed (study->build, actor) ? 1.0f : -1.0f) * study->masses[actor].grams;
  }
  return balance > 0;
}

static Piece
study_island (const CsStudy *study, const CsIsland *island)
{
  Piece piece = { .points = g_array_new (FALSE, FALSE, sizeof (CsVec3)),
                  .leans = g_array_new (FALSE, FALSE, sizeof (CsBearing)),
                  .carrier = CS_NO_INDEX,
                  .is_shared = island->support == CS_SUPPORT_FLOOR };
  g_autoptr (GArray) feet = piece.is_shared ? cs_list_feet (study, island->actors) : NULL;

  for (guint i = 0; i < island->actors->len; i++) {
    guint actor = g_array_index (island->actors, guint, i);

    piece.mass = cs_mass_add (piece.mass, study->masses[actor]);
  }
  for (guint i = 0; feet != NULL && i < feet->len; i++)
    g_array_append_vals (piece.points, g_array_index (feet, CsFoot, i).corners, CS_FOOT_CORNERS);
  for (guint i = 0; island->touches != NULL && i < island->touches->len; i++) {
    const CsActorPair *pair =
      cs_model_build_get_pair (study->build, g_array_index (island->touches, guint, i));

    add_touch (study, pair, cs_ground_get_island (&study->verdict->ground, pair->actors[1]) == island,
               feet != NULL, &piece);
  }
  stand_on_leans (&piece, study->down);

  /* A figure or what it holds is posed by eye, and a real one would be posed so that it stays. */
  piece.is_unsure |= island->is_uncertain || cs_is_figure (study, island->actors);
  return piece;
}

/* It is told by the lowest part. @miss is zero for a piece that slides. */
static void
add_finding (const CsStudy *study, const CsIsland *island, CsMass mass, CsVec3 miss)
{
  guint part = g_array_index (island->actors, guint, 0);
  CsFinding *finding;

  for (guint i = 1; i < island->actors->len; i++) {
    guint actor = g_array_index (island->actors, guint, i);

    if (cs_vec3_dot (study->masses[actor].centre, study->down) >
        cs_vec3_dot (study->masses[part].centre, study->down))
      part = actor;
  }
  finding = cs_finding_new (CS_CODE_TOPPLES, part, CS_NO_INDEX);
  cs_finding_blame_piece (finding, study->build->scene, island->actors);
  finding->grams = mass.grams;
  finding->miss = miss;
  g_ptr_array_add (study->verdict->findings, finding);
}

void
cs_find_toppling (const CsStudy *study)
{
  const CsGround *ground = &study->verdict->ground;
  g_autofree Piece *pieces = g_new0 (Piece, ground->n_islands + 1);
  g_autofree CsMass *masses = g_new0 (CsMass, ground->n_islands + 1);
  float heaviest = 0;

  for (guint i = 0; i < ground->n_islands; i++)
    pieces[i] = study_island (study, &ground->islands[i]);
  for (guint i = 0; i < ground->n_islands; i++) {
    guint under = i;

    /* Two that lean on each other would pass their weight round for ever. */
    for (guint depth = 0; under != CS_NO_INDEX && depth < ground->n_islands && (depth == 0 || under != i);
         depth++) {
      masses[under] = cs_mass_add (masses[under], pieces[i].mass);
      under = pieces[under].is_shared ? CS_NO_INDEX : pieces[under].carrier;
    }
  }
  for (guint i = 0; i < ground->n_islands; i++) {
    g_autoptr (GArray) points = pieces[i].points;
    G_GNUC_UNUSED g_autoptr (GArray) leans = pieces[i].leans;
    g_autoptr (GArray) hull = find_hull (points, study->down);
    CsVec3 miss = measure_miss (hull, masses[i].centre, study->down);

    if (ground->islands[i].support == CS_SUPPORT_AIR)
      continue;
    if (!pieces[i].is_unsure && slides (&pieces[i], study->down))
      add_finding (study, &ground->islands[i], masses[i], cs_vec3_splat (0));
    if (hull->len == 0)
      continue;
    if (!pieces[i].is_unsure && cs_vec3_length (miss) > CS_LEAST_MISS &&
        !may_be_wedged (&pieces[i], masses[i].centre, miss, study->down))
      add_finding (study, &ground->islands[i], masses[i], miss);
    if (masses[i].grams > heaviest) {
      heaviest = masses[i].grams;
      g_array_append_vals (g_array_set_size (study->statics->footprint, 0), hull->data, hull->len);
    }
  }
}
