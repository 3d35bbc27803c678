#include "collision/verify/conflicts.h"

#include "collision/verify/blame.h"
#include "collision/verify/support.h"
#include "collision/verify/trial.h"

/* The cosine of the greatest angle between up and a move that lifts. */
#define LIFTING 0.7f

typedef struct {
  CsReseater *reseater;
  GPtrArray *findings;
  GPtrArray *holders; /* For each finding, the actors that its seating would join it to */
} Search;

typedef struct {
  const CsReseater *reseater;
  GPtrArray *findings;
  float floor;
} Partings;

void
cs_finding_find_parting (CsFinding *finding, const CsModelBuild *build, CsVec3 hint)
{
  CsPlacedPair pair = cs_model_build_pair_up (build, finding->other, finding->part);

  finding->parting = cs_placed_pair_get_parting (&pair, hint);
}

/* Whether @actor has a joint with a part that is not among the movers of @finding, which may be NULL. */
static gboolean
is_joined (const CsModelBuild *build, guint actor, const CsFinding *finding)
{
  CsNeighbours near = cs_build_get_neighbours (build->parts, build->ids[actor]);

  for (guint i = 0; i < near.len; i++) {
    if ((near.items[i].contact->n_joints > 0 || near.items[i].contact->flex.thickness > 0) &&
        (finding == NULL || !cs_finding_moves (finding, build->actors[near.items[i].id])))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_loose (const CsModelBuild *build, const CsFinding *finding)
{
  for (guint i = 0; i < finding->movers->len; i++) {
    if (is_joined (build, g_array_index (finding->movers, guint, i), finding))
      return FALSE;
  }
  return TRUE;
}

/* A shallow overlap with a part that is built in may be a mistake of 2 LDU, or only LDraw's drawing of the
 * shapes. There is no telling. */
static gboolean
is_slight (const CsModelBuild *build, const CsFinding *finding)
{
  return finding->thickness <= build->rules->shallow &&
         cs_vec3_length (finding->parting) <= build->rules->shallow &&
         (is_joined (build, finding->part, NULL) || is_joined (build, finding->other, NULL));
}

static gboolean
has_connector (const CsModelBuild *build, guint actor, CsConnectorKind kind)
{
  return cs_connectors_have (cs_model_build_get_part (build, actor)->type->connectors, kind);
}

/* A loose thing that is drawn a little too low would simply lie higher. Such a thing is often laid on a plate
 * as if that had no studs, but a part with sockets is meant to be on them. */
static gboolean
lies_too_low (const CsModelBuild *build, const CsFinding *finding)
{
  float clearance = cs_vec3_length (finding->parting);
  gboolean has_sockets = has_connector (build, finding->part, CS_CONNECTOR_SOCKET);

  return -finding->parting.y > LIFTING * clearance &&
         clearance <= (has_sockets ? build->rules->shallow : build->rules->nearly) &&
         is_loose (build, finding);
}

/* The share of the ground plan of the finding's part that is in the parts which it runs into. */
static float
measure_cover (const CsModelBuild *build, const CsFinding *finding)
{
  const CsPlacedPart *part = cs_model_build_get_part (build, finding->part);
  CsVec3 own = cs_aabb_half (part->type->bounds);
  float covered = 0;

  for (guint i = 0; i < finding->neighbours->len; i++) {
    CsPlasticPair pair;
    const CsPlacedPart *other =
      cs_model_build_get_part (build, g_array_index (finding->neighbours, guint, i));
    CsVec3 shared = { 0 };

    if (cs_pair_plastics (&pair, part, other))
      shared = cs_aabb_half (
        cs_aabb_intersection (part->type->bounds, cs_aabb_transform (other->type->bounds, &pair.placement)));
    covered += fmaxf (shared.x, 0) * fmaxf (shared.z, 0);
  }
  return covered / fmaxf (own.x * own.z, G_MINFLOAT);
}

/* A part may be sunk by its own height and more into what it should stand on, or be a whole stud off. */
static void
reseat_further (CsReseater *reseater, CsFinding *finding, GArray *holders)
{
  const CsPlacedPart *part = cs_model_build_get_part (reseater->build, finding->part);
  float height = part->type->bounds.max.y - part->type->bounds.min.y + CS_BRICK_HEIGHT;
  const CsReach reaches[] = { { reseater->build->rules->seat.play,
                                cs_vec3_scale (part->transform.axes[1], -height) },
                              { .radius = reseater->build->rules->far_reach } };
  int first = measure_cover (reseater->build, finding) < 0.49f;

  if (!cs_reseat (reseater, finding, reaches[first], holders))
    cs_reseat (reseater, finding, reaches[1 - first], holders);
}

/* The head or a leg of a figure has its one place. Where a spear belongs, only its owner knows. */
static float
choose_reach (const CsModelBuild *build, const CsFinding *finding)
{
  if (finding->cause == CS_CAUSE_PIN_OUT)
    return build->rules->far_reach;
  return finding->cause == CS_CAUSE_AS_CODE ||
             (finding->cause == CS_CAUSE_POSED && has_connector (build, finding->part, CS_CONNECTOR_SOCKET))
           ? build->rules->seating_reach
           : build->rules->nearly;
}

static void
settle (CsReseater *reseater, CsFinding *finding, GArray *holders)
{
  const CsModelBuild *build = reseater->build;
  gboolean is_error = finding->code == CS_CODE_PARTS_INTERSECT;
  float reach = choose_reach (build, finding);
  float distance;

  if (finding->thickness > 0)
    cs_finding_find_parting (finding, build, cs_vec3_splat (0));
  if (finding->code == CS_CODE_WRONG_CONNECTOR ||
      cs_model_build_get_material (build, finding->part) >= CS_MATERIAL_CORD)
    return;
  if (!cs_reseat (reseater, finding, (CsReach){ .radius = reach }, holders) && is_error) {
    if (is_slight (build, finding) || lies_too_low (build, finding))
      finding->code = CS_CODE_MISALIGNED;
    else
      reseat_further (reseater, finding, holders);
  }
  distance = cs_vec3_length (finding->seating);
  if (distance > 0 && distance <= build->rules->nudge)
    finding->code = CS_CODE_MISALIGNED;
  if (distance > 0 && distance <= cs_vec3_length (finding->parting) + 0.05f)
    cs_finding_find_parting (finding, build, finding->seating);
}

static void
settle_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Search *search = user_data;

  for (guint i = begin; i < end; i++)
    settle (search->reseater, g_ptr_array_index (search->findings, i),
            g_ptr_array_index (search->holders, i));
}

void
cs_find_conflicts (CsReseater *reseater, CsPartition *held, GPtrArray *findings, CsWork work)
{
  g_autoptr (GPtrArray) conflicts = g_ptr_array_new ();
  g_autoptr (GPtrArray) holders = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  cs_blame_conflicts (reseater->build, reseater->is_left_out, conflicts);
  for (guint i = 0; i < conflicts->len; i++)
    g_ptr_array_add (holders, g_array_new (FALSE, FALSE, sizeof (guint)));
  cs_parallel_for (work, conflicts->len, 1, settle_range, &(Search){ reseater, conflicts, holders });
  for (guint i = 0; i < conflicts->len; i++) {
    CsFinding *finding = g_ptr_array_index (conflicts, i);
    const GArray *joined = g_ptr_array_index (holders, i);

    for (guint k = 0; k < joined->len; k++)
      cs_partition_merge (held, finding->part, g_array_index (joined, guint, k));
    g_ptr_array_add (findings, finding);
  }
}

/* Bricks that would stand loose on the floor beside the model, or lie on its studs, are a finding too. */
static gboolean
may_lie_loose (const CsModelBuild *build, const CsFinding *finding, gboolean is_on_floor)
{
  return cs_model_build_is_posed (build, finding->part) ||
         (is_on_floor ? finding->movers->len > build->rules->few
                      : !has_connector (build, finding->part, CS_CONNECTOR_SOCKET) ||
                          !has_connector (build, finding->other, CS_CONNECTOR_STUD));
}

static gboolean
may_part (const Partings *partings, const CsFinding *finding)
{
  const CsModelBuild *build = partings->reseater->build;
  const gboolean *is_left_out = partings->reseater->is_left_out;
  g_autoptr (GArray) holders = g_array_new (FALSE, FALSE, sizeof (guint));
  CsTrial trial = { .holders = holders };
  float gap = build->rules->contact_gap, height;

  if (finding->code == CS_CODE_WRONG_CONNECTOR || cs_finding_has_seating (finding) ||
      !cs_finding_has_parting (finding) ||
      cs_model_build_get_material (build, finding->part) >= CS_MATERIAL_CORD || !is_loose (build, finding))
    return FALSE;
  height = partings->floor - cs_measure_bottom (build, finding->movers) - finding->parting.y;
  return height >= -gap && may_lie_loose (build, finding, height <= gap) &&
         cs_try_move (build, is_left_out, finding, finding->parting, &trial) &&
         cs_move_leaves_nothing_behind (build, is_left_out, partings->reseater->assemblies, finding,
                                        finding->parting, holders) &&
         (height <= gap || cs_move_ends_at_rest (build, is_left_out, finding, finding->parting));
}

static void
offer_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Partings *partings = user_data;

  for (guint i = begin; i < end; i++) {
    CsFinding *finding = g_ptr_array_index (partings->findings, i);

    if (finding->repair == CS_REPAIR_NONE && may_part (partings, finding))
      finding->repair = CS_REPAIR_PART;
  }
}

void
cs_offer_partings (const CsReseater *reseater, GPtrArray *findings, float floor, CsWork work)
{
  cs_parallel_for (work, findings->len, 16, offer_range, &(Partings){ reseater, findings, floor });
}
