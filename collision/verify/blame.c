/* A baseplate with four misplaced bricks on it overlaps more than any of them, but it also holds hundreds. So
 * the suspect that is blamed is the one whose dealings with the rest of the model are most nearly all
 * overlaps. A suspect is a part, a submodel, or an assembly of joined parts. */
#include "collision/verify/blame.h"

#include "collision/verify/partition.h"

typedef struct {
  double size;       /* The area of its parts' bounds */
  guint n_conflicts; /* With actors outside it */
  guint n_joints;
  CsFinding *finding; /* NULL until it is blamed */
} Suspect;

/* The suspects are numbered: first the actors, then the groups, then the assemblies by their lowest actor. */
typedef struct {
  const CsModelBuild *build;
  const gboolean *is_left_out;
  CsPartition assemblies;
  Suspect *suspects;
  guint *listed; /* Room for the suspects of one actor */
  guint first_group;
  guint first_assembly;
} Inquiry;

static gboolean
counts (const gboolean *is_left_out, const CsActorPair *pair)
{
  return !is_left_out[pair->actors[0]] && !is_left_out[pair->actors[1]];
}

/* The suspect for the part that @actor is, or is a segment of. */
static guint
name_part (const Inquiry *inquiry, guint actor)
{
  const CsActor *part = cs_scene_get_actor (inquiry->build->scene, actor);

  return cs_scene_get_flexible (inquiry->build->scene, part) != NULL ? inquiry->first_group + part->group - 1
                                                                     : actor;
}

/* Lists the suspects that have @actor and not @other, and returns how many they are. Of two things that run
 * into each other, a builder moves the smaller, so none is larger than the assembly of @other. */
static guint
list_suspects (Inquiry *inquiry, guint actor, guint other)
{
  const CsScene *scene = inquiry->build->scene;
  guint own = inquiry->first_assembly + cs_partition_find (&inquiry->assemblies, actor);
  guint theirs = inquiry->first_assembly + cs_partition_find (&inquiry->assemblies, other);
  double largest = 1.001 * inquiry->suspects[theirs].size;
  guint count = 0;

  inquiry->listed[count++] = name_part (inquiry, actor);
  for (guint i = cs_scene_get_actor (scene, actor)->group; i > 0; i = scene->groups[i - 1].parent) {
    const CsGroup *group = &scene->groups[i - 1];
    guint suspect = inquiry->first_group + i - 1;

    if (other - group->first_actor < group->n_actors || inquiry->suspects[suspect].size > largest)
      break;
    if (!group->is_flexible)
      inquiry->listed[count++] = suspect;
  }
  if (own != theirs && inquiry->suspects[own].size <= largest)
    inquiry->listed[count++] = own;
  return count;
}

static void
gather_evidence (Inquiry *inquiry)
{
  const CsModelBuild *build = inquiry->build;

  for (guint i = 0; i < build->pairs->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (build, i);

    if (counts (inquiry->is_left_out, pair) && cs_actor_pair_is_sound_joint (pair))
      cs_partition_merge (&inquiry->assemblies, pair->actors[0], pair->actors[1]);
  }
  for (guint i = 0; i < build->scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (build->scene, i);
    double size = 1 + (cs_model_build_has_shape (build, i) ? cs_aabb_area (actor->mesh->bounds) : 0);

    inquiry->suspects[i].size = size;
    inquiry->suspects[inquiry->first_assembly + cs_partition_find (&inquiry->assemblies, i)].size += size;
    for (guint k = actor->group; k > 0; k = build->scene->groups[k - 1].parent)
      inquiry->suspects[inquiry->first_group + k - 1].size += size;
  }

  for (guint i = 0; i < 2 * build->pairs->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (build, i / 2);
    gboolean is_joint = cs_actor_pair_is_sound_joint (pair);

    if (!counts (inquiry->is_left_out, pair) || !(is_joint || pair->judged.conflict != CS_CONFLICT_NONE))
      continue;
    for (guint k = 0, count = list_suspects (inquiry, pair->actors[i % 2], pair->actors[1 - i % 2]);
         k < count; k++) {
      Suspect *suspect = &inquiry->suspects[inquiry->listed[k]];

      ++*(is_joint ? &suspect->n_joints : &suspect->n_conflicts);
    }
  }
}

/* Positive if @a is the likelier to be at fault, and 0 if there is no telling. Where the joints do not tell,
 * it is the one that has more conflicts for its size. */
static double
compare_suspects (const Suspect *a, const Suspect *b)
{
  double order = (double) a->n_conflicts * b->n_joints - (double) b->n_conflicts * a->n_joints;

  return order != 0 ? order : a->n_conflicts * sqrt (b->size) - b->n_conflicts * sqrt (a->size);
}

/* Whether @actor stands at an odd angle on a part that holds it. */
static gboolean
is_turned (const CsModelBuild *build, guint actor)
{
  CsNeighbours near = cs_build_get_neighbours (build->parts, build->ids[actor]);

  for (guint i = 0; i < near.len; i++) {
    if (near.items[i].contact->n_joints > 0 && near.items[i].contact->is_at_angle)
      return TRUE;
  }
  return FALSE;
}

/* Returns the suspect to blame for @pair, and sets @side to which of its actors that has. What was laid by
 * eye is to blame rather than what was built, and of two that are alike the one that is turned. */
static guint
choose_suspect (Inquiry *inquiry, const CsActorPair *pair, int *side)
{
  const CsModelBuild *build = inquiry->build;
  const gboolean is_posed[] = { cs_model_build_is_posed (build, pair->actors[0]),
                                cs_model_build_is_posed (build, pair->actors[1]) };
  guint best;

  *side = is_posed[0] != is_posed[1]
            ? is_posed[1]
            : is_turned (build, pair->actors[1]) || !is_turned (build, pair->actors[0]);
  best = name_part (inquiry, pair->actors[*side]);
  for (int i = 1; i >= 0; i--) {
    guint count =
      is_posed[i] || !is_posed[1 - i] ? list_suspects (inquiry, pair->actors[i], pair->actors[1 - i]) : 0;

    for (guint k = 0; k < count; k++) {
      if (compare_suspects (&inquiry->suspects[inquiry->listed[k]], &inquiry->suspects[best]) > 0) {
        best = inquiry->listed[k];
        *side = i;
      }
    }
  }
  return best;
}

static void
add_neighbour (CsFinding *finding, guint other)
{
  gboolean is_known = FALSE;

  for (guint i = 0; i < finding->neighbours->len && !is_known; i++)
    is_known = g_array_index (finding->neighbours, guint, i) == other;
  if (!is_known)
    g_array_append_val (finding->neighbours, other);
  finding->n_others = finding->neighbours->len;
  finding->n_overlaps++;
}

/* Higher for the kind of conflict that says more about what is wrong. */
static int
rank_conflict (const CsFinding *finding)
{
  if (finding->cause != CS_CAUSE_AS_CODE)
    return finding->cause == CS_CAUSE_POSED;
  return finding->code == CS_CODE_WRONG_CONNECTOR ? 3 : 2;
}

/* A finding is told by its conflict of the highest rank, and of those by the worst. */
static void
add_conflict (const CsModelBuild *build, CsFinding *finding, const CsActorPair *pair, int side)
{
  const CsPartContact *contact = pair->contact;
  CsFinding told = *finding;
  int order;

  told.part = pair->actors[side];
  told.other = pair->actors[1 - side];
  told.code = CS_CODE_MISALIGNED;
  told.thickness = told.offset = 0;
  if (pair->judged.conflict == CS_CONFLICT_OFFSET) {
    told.cause = contact->has_pin_out ? CS_CAUSE_PIN_OUT : CS_CAUSE_OFFSET;
    told.offset = contact->offset;
  } else {
    told.cause = cs_model_build_is_posed (build, told.part) ? CS_CAUSE_POSED : CS_CAUSE_AS_CODE;
    told.thickness = fmaxf (contact->overlap.thickness, contact->flex.thickness);
  }
  if (told.cause == CS_CAUSE_AS_CODE) {
    told.code = contact->has_wrong_connector ? CS_CODE_WRONG_CONNECTOR : CS_CODE_PARTS_INTERSECT;
    told.rod = contact->rod;
    told.hole = contact->hole;
  }
  order = finding->n_overlaps == 0 ? 1 : rank_conflict (&told) - rank_conflict (finding);
  if (order > 0 || (order == 0 && told.thickness + told.offset > finding->thickness + finding->offset))
    *finding = told;
  add_neighbour (finding, pair->actors[1 - side]);
}

static void
blame_assemblies (Inquiry *inquiry)
{
  g_autoptr (GPtrArray) sets = cs_partition_list_sets (&inquiry->assemblies);

  for (guint i = 0; i < sets->len; i++) {
    GArray *set = g_ptr_array_index (sets, i);
    CsFinding *finding = inquiry->suspects[inquiry->first_assembly + g_array_index (set, guint, 0)].finding;

    if (finding != NULL)
      cs_finding_set_movers (finding, set);
  }
}

void
cs_blame_conflicts (const CsModelBuild *build, const gboolean *is_left_out, GPtrArray *findings)
{
  const CsScene *scene = build->scene;
  g_autofree Suspect *suspects = g_new0 (Suspect, 2 * scene->actors.len + scene->n_groups);
  g_autofree guint *listed = g_new (guint, scene->n_groups + 2);
  Inquiry inquiry = { build,  is_left_out,       cs_partition_new (scene->actors.len), suspects,
                      listed, scene->actors.len, scene->actors.len + scene->n_groups };

  gather_evidence (&inquiry);
  for (guint i = 0; i < build->pairs->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (build, i);
    guint blamed;
    int side;

    if (!counts (is_left_out, pair) || pair->judged.conflict == CS_CONFLICT_NONE)
      continue;
    blamed = choose_suspect (&inquiry, pair, &side);
    if (suspects[blamed].finding == NULL) {
      suspects[blamed].finding =
        cs_finding_new (CS_CODE_PARTS_INTERSECT, pair->actors[side], pair->actors[1 - side]);
      g_ptr_array_add (findings, suspects[blamed].finding);
      if (blamed >= inquiry.first_group && blamed < inquiry.first_assembly)
        cs_finding_blame_submodel (suspects[blamed].finding, scene, blamed - inquiry.first_group);
    }
    add_conflict (build, suspects[blamed].finding, pair, side);
  }
  blame_assemblies (&inquiry);
  cs_partition_clear (&inquiry.assemblies);
}

/* The note that @pair calls for, or CS_N_CODES for none. */
static CsCode
choose_note (const CsModelBuild *build, const CsActorPair *pair)
{
  const CsPartContact *contact = pair->contact;

  if (pair->judged.conflict != CS_CONFLICT_NONE ||
      contact->overlap.thickness + contact->flex.thickness == 0 ||
      !cs_contact_intersects (contact, build->rules))
    return CS_N_CODES;
  return contact->flex.thickness > build->rules->forgiven || pair->judged.excuse == CS_EXCUSE_SOFT ||
             pair->judged.excuse == CS_EXCUSE_DESIGN
           ? CS_CODE_FLEXES
           : CS_CODE_GRAZES;
}

/* @notes has two places for each actor, one for either code. */
static void
add_note (const CsModelBuild *build, const CsActorPair *pair, CsCode code, CsFinding **notes,
          GPtrArray *findings)
{
  const CsScene *scene = build->scene;
  int side = cs_material_is_soft (cs_model_build_get_material (build, pair->actors[1])) ||
             !cs_material_is_soft (cs_model_build_get_material (build, pair->actors[0]));
  float thickness = fmaxf (pair->contact->overlap.thickness, pair->contact->flex.thickness);
  guint part = pair->actors[side], other = pair->actors[1 - side];
  const CsGroup *flexible = cs_scene_get_flexible (scene, cs_scene_get_actor (scene, part));
  CsFinding **note = &notes[2 * (flexible != NULL ? flexible->first_actor : part) + (code == CS_CODE_GRAZES)];

  if (*note == NULL) {
    *note = cs_finding_new (code, part, other);
    g_ptr_array_add (findings, *note);
    if (flexible != NULL)
      cs_finding_blame_submodel (*note, scene, (guint) (flexible - scene->groups));
  }
  add_neighbour (*note, other);
  if (thickness > (*note)->thickness) {
    (*note)->part = part;
    (*note)->other = other;
    (*note)->thickness = thickness;
  }
}

void
cs_note_tight_spots (const CsModelBuild *build, const gboolean *is_left_out, GPtrArray *findings)
{
  const CsScene *scene = build->scene;
  g_autofree CsFinding **notes = g_new0 (CsFinding *, 2 * scene->actors.len);

  for (guint i = 0; i < build->pairs->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (build, i);
    CsCode code = choose_note (build, pair);

    if (code != CS_N_CODES && counts (is_left_out, pair))
      add_note (build, pair, code, notes, findings);
  }
}
