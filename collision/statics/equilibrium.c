/* Finds the least u for which forces f balance every body, while no corner pulls with more than u times what
 * it holds. A small cost on the squares of the forces picks an even spread among those that do. It is a
 * primal-dual interior-point method, with Mehrotra's corrector. The multipliers of balance are the motion by
 * which the structure would fail. */
#include "collision/statics/cholesky.h"
#include "collision/statics/structure.h"

#include <string.h>

/* Lengths and forces are divided by these, which brings them near 1. */
#define LENGTH 40.0
#define FORCE 70.0

#define MAX_STEPS 60
#define TOLERANCE 0.002

/* The cost on the forces, as a share of the utilisation. */
#define SPREAD 0.004

/* A body comes away if it moves by this share of the fastest. */
#define MOVING 0.02

/* Each seam has a force at each corner, and then three of shear. */
#define N_FORCES 7

typedef double Wrench[6];

typedef struct {
  Wrench wrenches[2]; /* Of a unit of it on each body */
  double hold;
  double value, slack, price; /* The last two are 0 for shear */
  double stiffness, pull;     /* For the present step */
  double change, slack_change, price_change, per_u;
} Force;

typedef struct {
  const CsStructure *structure;
  CsCholesky *system;
  guint n_bodies; /* The ground is one more, which never moves */
  guint n_forces;
  Force *forces;
  Wrench *motions, *step, *step_per_u;
  double u, u_change, cost;
} Solver;

static gboolean
is_corner (guint force)
{
  return force % N_FORCES < 4;
}

static const CsSeam *
get_seam (const Solver *solver, guint force)
{
  return &g_array_index (solver->structure->seams, CsSeam, force / N_FORCES);
}

static guint
get_body (const Solver *solver, guint force, int side)
{
  return MIN (get_seam (solver, force)->bodies[side], solver->n_bodies);
}

static void
set_up_force (Solver *solver, guint index)
{
  const CsSeam *seam = get_seam (solver, index);
  CsVec3 across = cs_vec3_normalize (cs_vec3_perpendicular (seam->normal));
  CsVec3 point = is_corner (index) ? seam->corners[index % N_FORCES]
                                   : cs_vec3_scale (cs_vec3_add (seam->corners[0], seam->corners[2]), 0.5f);
  const CsVec3 shears[] = { across, cs_vec3_cross (seam->normal, across), cs_vec3_splat (0) };
  CsVec3 direction = is_corner (index) ? seam->normal : shears[index % N_FORCES - 4];

  solver->forces[index].hold = is_corner (index) ? seam->holds[index % N_FORCES] / FORCE : 0;
  for (int side = 0; side < 2 && (is_corner (index) || seam->kind != CS_SEAM_BEARING); side++) {
    CsVec3 centre = seam->bodies[side] != CS_NO_INDEX
                      ? g_array_index (solver->structure->bodies, CsMass, seam->bodies[side]).centre
                      : point;
    CsVec3 moment = index % N_FORCES == 6 ? cs_vec3_scale (seam->normal, (float) LENGTH / 2)
                                          : cs_vec3_cross (cs_vec3_sub (point, centre), direction);

    for (int axis = 0; axis < 3; axis++) {
      solver->forces[index].wrenches[side][axis] = (2.0 * side - 1) * cs_vec3_get (direction, axis);
      solver->forces[index].wrenches[side][3 + axis] = (2.0 * side - 1) * cs_vec3_get (moment, axis) / LENGTH;
    }
  }
}

/* How far the force at @index gives way under @motions. */
static double
get_opening (const Solver *solver, guint index, Wrench *motions)
{
  double sum = 0;

  for (int side = 0; side < 2; side++) {
    const double *motion = motions[get_body (solver, index, side)];

    for (int i = 0; i < 6; i++)
      sum += solver->forces[index].wrenches[side][i] * motion[i];
  }
  return sum;
}

static void
apply (const Solver *solver, guint index, double amount, Wrench *sums)
{
  for (int side = 0; side < 2; side++) {
    double *sum = sums[get_body (solver, index, side)];

    for (int i = 0; i < 6; i++)
      sum[i] += amount * solver->forces[index].wrenches[side][i];
  }
}

static void
add_stiffness (const Solver *solver, guint first, int a, int b)
{
  CsBlock block = { 0 };

  if (get_body (solver, first, a) == solver->n_bodies || get_body (solver, first, b) == solver->n_bodies)
    return;
  for (const Force *force = &solver->forces[first]; force < &solver->forces[first + N_FORCES]; force++) {
    for (int i = 0; i < 6; i++) {
      for (int k = 0; k < 6; k++)
        block.at[i][k] += force->stiffness * force->wrenches[a][i] * force->wrenches[b][k];
    }
  }
  cs_cholesky_add (solver->system, get_body (solver, first, a), get_body (solver, first, b), &block);
}

static void
factor (const Solver *solver)
{
  cs_cholesky_zero (solver->system);
  for (guint first = 0; first < solver->n_forces; first += N_FORCES) {
    add_stiffness (solver, first, 0, 0);
    add_stiffness (solver, first, 0, 1);
    add_stiffness (solver, first, 1, 1);
  }
  cs_cholesky_factor (solver->system);
}

static void
solve (const Solver *solver, Wrench *values)
{
  cs_cholesky_solve (solver->system, values);
  memset (values[solver->n_bodies], 0, sizeof (Wrench));
}

/* Sets @sums to what it takes to carry each body's weight. */
static void
set_loads (const Solver *solver, Wrench *sums)
{
  memset (sums, 0, (solver->n_bodies + 1) * sizeof (Wrench));
  for (guint i = 0; i < solver->n_bodies; i++) {
    for (int axis = 0; axis < 3; axis++)
      sums[i][axis] = -g_array_index (solver->structure->bodies, CsMass, i).grams *
                      cs_vec3_get (solver->structure->down, axis) / FORCE;
  }
}

/* It starts from the forces of an elastic structure. */
static void
start (Solver *solver)
{
  double squares = 1e-12, holds = 0;

  for (guint i = 0; i < solver->n_forces; i++) {
    set_up_force (solver, i);
    solver->forces[i].stiffness = 1;
  }
  factor (solver);
  set_loads (solver, solver->step);
  solve (solver, solver->step);
  solver->u = 0.02;
  for (guint i = 0; i < solver->n_forces; i++) {
    Force *force = &solver->forces[i];

    force->value = get_opening (solver, i, solver->step);
    squares += force->value * force->value;
    holds += force->hold;
    if (force->hold > 0.1)
      solver->u = fmax (solver->u, -force->value / force->hold);
  }
  solver->cost = SPREAD * solver->u / squares;
  solver->u *= 1.5;
  for (guint i = 0; i < solver->n_forces; i++) {
    Force *force = &solver->forces[i];

    if (is_corner (i)) {
      force->slack = fmax (force->value + solver->u * force->hold, 0.3 * solver->u);
      force->price = solver->u / (force->slack * (1 + holds));
    }
  }
}

/* Factors the system of this step, and finds how the forces change with u. */
static void
prepare_step (const Solver *solver)
{
  memset (solver->step_per_u, 0, (solver->n_bodies + 1) * sizeof (Wrench));
  for (guint i = 0; i < solver->n_forces; i++) {
    Force *force = &solver->forces[i];
    double weight = is_corner (i) ? force->price / force->slack : 0;

    force->stiffness = 1 / (solver->cost + weight);
    force->per_u = -force->stiffness * weight * force->hold;
    force->slack_change = force->price_change = 0;
    apply (solver, i, -force->per_u, solver->step_per_u);
  }
  factor (solver);
  solve (solver, solver->step_per_u);
  for (guint i = 0; i < solver->n_forces; i++)
    solver->forces[i].per_u += solver->forces[i].stiffness * get_opening (solver, i, solver->step_per_u);
}

/* Finds the changes that would make each product of slack and price @target. Returns the share of them that
 * keeps all of those positive. */
static double
find_step (Solver *solver, double target)
{
  double above = -1, below = 0, share = 1;

  set_loads (solver, solver->step);
  for (guint i = 0; i < solver->n_forces; i++) {
    Force *force = &solver->forces[i];

    force->pull = is_corner (i) ? (target - force->slack_change * force->price_change -
                                   force->price * (force->value + solver->u * force->hold)) /
                                    force->slack
                                : 0;
    force->change =
      force->stiffness *
      (force->pull + force->price + get_opening (solver, i, solver->motions) - solver->cost * force->value);
    apply (solver, i, -force->value - force->change, solver->step);
  }
  solve (solver, solver->step);
  for (guint i = 0; i < solver->n_forces; i++) {
    Force *force = &solver->forces[i];

    force->change += force->stiffness * get_opening (solver, i, solver->step);
    if (is_corner (i)) {
      above += force->hold * (force->price + force->pull - force->price / force->slack * force->change);
      below += force->hold * force->price / force->slack * (force->per_u + force->hold);
    }
  }
  solver->u_change = above / below;
  for (guint i = 0; i < solver->n_forces; i++) {
    Force *force = &solver->forces[i];

    force->change += solver->u_change * force->per_u;
    if (!is_corner (i))
      continue;
    force->slack_change =
      force->value + force->change + (solver->u + solver->u_change) * force->hold - force->slack;
    force->price_change =
      force->pull - force->price / force->slack * (force->change + solver->u_change * force->hold);
    share = force->slack_change < 0 ? fmin (share, -force->slack / force->slack_change) : share;
    share = force->price_change < 0 ? fmin (share, -force->price / force->price_change) : share;
  }
  return share;
}

/* The sum of the products of slack and price, after @share of the changes. It bounds how far u is from the
 * least. */
static double
measure_gap (const Solver *solver, double share)
{
  double gap = 0;

  for (const Force *force = solver->forces; force < solver->forces + solver->n_forces; force++)
    gap += (force->slack + share * force->slack_change) * (force->price + share * force->price_change);
  return gap;
}

static void
take_step (Solver *solver, double share)
{
  for (Force *force = solver->forces; force < solver->forces + solver->n_forces; force++) {
    force->value += share * force->change;
    force->slack += share * force->slack_change;
    force->price += share * force->price_change;
  }
  for (guint i = 0; i < solver->n_bodies; i++) {
    for (int k = 0; k < 6; k++)
      solver->motions[i][k] += share * (solver->step[i][k] + solver->u_change * solver->step_per_u[i][k]);
  }
  solver->u += share * solver->u_change;
}

/* What is left of the first errors in the equations shrinks with each step, by the share that is taken of it.
 */
static gboolean
converge (Solver *solver, const CsProgress *progress)
{
  double left = 1;

  for (int i = 0; i < MAX_STEPS && isfinite (solver->u) && !cs_progress_is_cancelled (progress); i++) {
    double gap = measure_gap (solver, 0), ratio, share;

    if (left < TOLERANCE / 10 && gap < TOLERANCE * fmax (solver->u, 0.1))
      return TRUE;
    prepare_step (solver);
    ratio = measure_gap (solver, find_step (solver, 0)) / gap;
    share = 0.98 * find_step (solver, ratio * ratio * gap * N_FORCES / (4.0 * solver->n_forces));
    take_step (solver, share);
    left *= 1 - share;
  }
  return FALSE;
}

/* A seam would open about one of its edges, so its utilisation is the most that the other two corners are
 * pulled. */
static void
report_seam (CsSeam *seam, const Force *forces)
{
  seam->utilisation = seam->share = 0;
  for (int i = 0; i < 4; i++) {
    const Force *next = &forces[(i + 1) % 4];

    seam->share += (float) (forces[i].hold * forces[i].price);
    if (seam->kind == CS_SEAM_STUDS)
      seam->utilisation =
        fmaxf (seam->utilisation, (float) (-(forces[i].value + next->value) / (forces[i].hold + next->hold)));
  }
}

static void
report_moves (const Solver *solver, gboolean *moves)
{
  g_autofree double *speeds = g_new0 (double, solver->n_bodies + 1);
  double fastest = 0;

  for (guint i = 0; i < solver->n_bodies; i++) {
    for (int k = 0; k < 6; k++)
      speeds[i] = fmax (speeds[i], fabs (solver->motions[i][k]) * (k < 3 ? 1 : 4));
    fastest = fmax (fastest, speeds[i]);
  }
  for (guint i = 0; i < solver->n_bodies; i++)
    moves[i] = speeds[i] > MOVING * fastest;
}

float
cs_structure_solve (CsStructure *structure, CsCholesky *system, gboolean *moves, const CsProgress *progress)
{
  guint n_bodies = structure->bodies->len, n_forces = N_FORCES * structure->seams->len;
  g_autofree Force *forces = g_new0 (Force, n_forces + 1);
  g_autofree Wrench *motions = g_new0 (Wrench, 3 * ((gsize) n_bodies + 1));
  Solver solver = { structure,
                    system,
                    n_bodies,
                    n_forces,
                    forces,
                    motions,
                    motions + n_bodies + 1,
                    motions + 2 * ((gsize) n_bodies + 1),
                    0,
                    0,
                    0 };

  start (&solver);
  if (!converge (&solver, progress))
    return NAN;
  for (gsize i = 0; i < structure->seams->len; i++)
    report_seam (&g_array_index (structure->seams, CsSeam, i), &forces[N_FORCES * i]);
  report_moves (&solver, moves);
  return (float) fmax (solver.u, 0);
}
