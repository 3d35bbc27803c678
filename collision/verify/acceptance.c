#include "collision/verify/acceptance.h"

#include "collision/base/hash.h"
#include "collision/scene/model-edit.h"

/* Programs round when they save. A part is still in its place if it has moved less than this, in LDU, and
 * none of its axes has by more than this share, which is a third of a degree. */
#define SAME_PLACE 0.5f
#define SAME_TURN 0.006f

/* The side of the cubes by which positions are looked up. */
#define CELL 8.0f

static void
clear_acceptance (gpointer data)
{
  CsAcceptance *acceptance = data;

  g_free (acceptance->submodel);
  g_free (acceptance->part);
  g_free (acceptance->other);
  g_free (acceptance->note);
}

CsAcceptances *
cs_acceptances_new (void)
{
  CsAcceptances *acceptances = g_atomic_rc_box_new0 (CsAcceptances);

  acceptances->items = g_array_new (FALSE, TRUE, sizeof (CsAcceptance));
  g_array_set_clear_func (acceptances->items, clear_acceptance);
  acceptances->by_place = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  return acceptances;
}

CsAcceptances *
cs_acceptances_ref (CsAcceptances *acceptances)
{
  return g_atomic_rc_box_acquire (acceptances);
}

static void
clear_acceptances (gpointer data)
{
  CsAcceptances *acceptances = data;

  g_array_unref (acceptances->items);
  g_hash_table_unref (acceptances->by_place);
  g_clear_pointer (&acceptances->source, g_bytes_unref);
}

void
cs_acceptances_unref (CsAcceptances *acceptances)
{
  g_atomic_rc_box_release_full (acceptances, clear_acceptances);
}

/* An unknown part is unknown wherever it is. */
static gboolean
has_place (const CsAcceptance *acceptance)
{
  return acceptance->code != CS_CODE_PART_UNKNOWN;
}

/* How grave an overlap or a loose piece is depends on the rules, which change. What the user has looked at is
 * how the parts lie. */
static CsCode
get_family (CsCode code)
{
  if (code == CS_CODE_MISALIGNED || code == CS_CODE_WRONG_CONNECTOR)
    return CS_CODE_PARTS_INTERSECT;
  return code == CS_CODE_NOT_ATTACHED ? CS_CODE_FLOATING : code;
}

static guint64
hash_name (guint64 hash, const char *name)
{
  for (; *name != '\0'; name++)
    hash = hash * 31 + (guchar) g_ascii_tolower (*name);
  return cs_hash_mix (hash, 0);
}

/* The key in the table for @acceptance, were its part @shift away. */
static gpointer
key_of (const CsAcceptance *acceptance, CsVec3 shift)
{
  guint64 hash = hash_name (hash_name (get_family (acceptance->code), acceptance->part), acceptance->other);

  for (int i = 0; i < 3 && has_place (acceptance); i++) {
    float cell = floorf ((cs_vec3_get (acceptance->position, i) + cs_vec3_get (shift, i)) / CELL + 0.3f);

    hash = cs_hash_mix (hash, (guint64) (gint64) CLAMP (cell, -1e9f, 1e9f));
  }
  return GUINT_TO_POINTER ((guint) (has_place (acceptance) ? hash_name (hash, acceptance->submodel) : hash));
}

void
cs_acceptances_add (CsAcceptances *acceptances, CsAcceptance acceptance)
{
  gpointer key = key_of (&acceptance, cs_vec3_splat (0));

  if (!g_hash_table_contains (acceptances->by_place, key))
    g_hash_table_insert (acceptances->by_place, key, g_array_new (FALSE, FALSE, sizeof (guint)));
  g_array_append_val (g_hash_table_lookup (acceptances->by_place, key), acceptances->items->len);
  g_array_append_val (acceptances->items, acceptance);
}

static const char *
name_actor (const CsScene *scene, guint actor)
{
  return actor != CS_NO_INDEX ? cs_scene_get_actor (scene, actor)->name : "";
}

static CsTransform
locate_within (const CsTransform *space, const CsTransform *transform)
{
  CsTransform inverse;
  CsTransform local =
    cs_transform_invert (space, &inverse) ? cs_transform_compose (&inverse, transform) : *transform;

  return cs_transform_is_finite (&local) ? local : CS_TRANSFORM_IDENTITY;
}

/* How @pair lies now. The result borrows the scene's strings, and has no note. */
static CsAcceptance
measure (CsCode code, CsFindingPair pair, const CsScene *scene)
{
  const CsActor *part = cs_scene_get_actor (scene, pair.part);
  CsTransform space = cs_model_get_space (scene, part->group), own = locate_within (&space, &part->transform);
  CsAcceptance present = {
    .code = code,
    .submodel = (char *) (part->group > 0 ? scene->groups[part->group - 1].name : ""),
    .part = (char *) part->name,
    .position = own.origin,
    .other = (char *) name_actor (scene, pair.other),
    .pose = own,
    .has_turn = TRUE,
    .n_others = pair.n_overlaps,
  };

  if (pair.other != CS_NO_INDEX)
    present.pose = locate_within (&part->transform, &cs_scene_get_actor (scene, pair.other)->transform);
  else
    present.pose.origin = cs_vec3_splat (0);
  return present;
}

/* @n_parts is how many parts the movers run into. */
static gboolean
holds_for (const CsAcceptance *acceptance, const CsAcceptance *present, guint n_parts)
{
  if (acceptance->is_withdrawn || get_family (acceptance->code) != get_family (present->code) ||
      (acceptance->has_turn ? present->n_others : n_parts) > acceptance->n_others ||
      g_ascii_strcasecmp (acceptance->part, present->part) != 0 ||
      g_ascii_strcasecmp (acceptance->other, present->other) != 0)
    return FALSE;
  if (!has_place (acceptance))
    return TRUE;
  for (int i = 0; i < 3 && acceptance->has_turn; i++) {
    if (!(cs_vec3_distance (acceptance->pose.axes[i], present->pose.axes[i]) <=
          SAME_TURN * fmaxf (1, cs_vec3_length (present->pose.axes[i]))))
      return FALSE;
  }
  return g_ascii_strcasecmp (acceptance->submodel, present->submodel) == 0 &&
         cs_vec3_distance (acceptance->position, present->position) < SAME_PLACE &&
         cs_vec3_distance (acceptance->pose.origin, present->pose.origin) < SAME_PLACE;
}

/* What is near a position lies in the cells that the corners of a small cube around it are in. */
static CsAcceptance *
look_up (const CsAcceptances *acceptances, const CsAcceptance *present, guint n_parts)
{
  gpointer keys[8];

  for (guint corner = 0; corner < G_N_ELEMENTS (keys); corner++) {
    CsVec3 signs = cs_vec3 (corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
    const GArray *indices = g_hash_table_lookup (
      acceptances->by_place, keys[corner] = key_of (present, cs_vec3_scale (signs, SAME_PLACE)));

    for (guint earlier = 0; earlier < corner; earlier++)
      indices = keys[earlier] != keys[corner] ? indices : NULL;
    for (guint i = 0; indices != NULL && i < indices->len; i++) {
      CsAcceptance *acceptance =
        &g_array_index (acceptances->items, CsAcceptance, g_array_index (indices, guint, i));

      if (holds_for (acceptance, present, n_parts))
        return acceptance;
    }
  }
  return NULL;
}

static guint
count_pairs (const CsFinding *finding)
{
  return 1 + (finding->repeats != NULL ? finding->repeats->len : 0);
}

static CsFindingPair
get_pair (const CsFinding *finding, guint index)
{
  return index > 0 ? g_array_index (finding->repeats, CsFindingPair, index - 1)
                   : cs_finding_get_pair (finding);
}

/* An edit elsewhere may shift the blame from one of the two parts to the other, so both orders are tried.
 * Sets @present to how the pair lies, in the order that was found. */
static CsAcceptance *
find_pair (const CsAcceptances *acceptances, const CsFinding *finding, guint index, const CsScene *scene,
           CsAcceptance *present)
{
  CsFindingPair pair = get_pair (finding, index);
  CsAcceptance *found;

  *present = measure (finding->code, pair, scene);
  found = look_up (acceptances, present, pair.n_others);
  if (found != NULL || pair.other == CS_NO_INDEX)
    return found;
  *present =
    measure (finding->code, (CsFindingPair){ pair.other, pair.part, pair.n_others, pair.n_overlaps }, scene);
  return look_up (acceptances, present, pair.n_others);
}

/* One without a turn is from a time when the first place stood for them all. */
const CsAcceptance *
cs_acceptances_find (const CsAcceptances *acceptances, const CsFinding *finding, const CsScene *scene)
{
  CsAcceptance present;
  const CsAcceptance *first = acceptances->items->len > 0 && cs_code_can_be_accepted (finding->code)
                                ? find_pair (acceptances, finding, 0, scene, &present)
                                : NULL;

  for (guint i = 1; first != NULL && first->has_turn && i < count_pairs (finding); i++) {
    if (find_pair (acceptances, finding, i, scene, &present) == NULL)
      return NULL;
  }
  return first;
}

/* Places that lie alike, as those within one submodel do, share an acceptance. */
static void
add_missing (CsAcceptances *acceptances, const CsFinding *finding, const CsScene *scene, const char *note)
{
  for (guint i = 0; i < count_pairs (finding); i++) {
    CsAcceptance added;

    if (find_pair (acceptances, finding, i, scene, &added) != NULL)
      continue;
    added = measure (finding->code, get_pair (finding, i), scene);
    added.submodel = g_strdup (added.submodel);
    added.part = g_strdup (added.part);
    added.other = g_strdup (added.other);
    added.note = g_strdup (note);
    cs_acceptances_add (acceptances, added);
  }
}

void
cs_acceptances_set (CsAcceptances *acceptances, const CsFinding *finding, const CsScene *scene,
                    const char *note)
{
  for (guint i = 0; i < count_pairs (finding); i++) {
    CsAcceptance present, *found;

    while ((found = find_pair (acceptances, finding, i, scene, &present)) != NULL)
      found->is_withdrawn = TRUE;
  }
  if (note != NULL)
    add_missing (acceptances, finding, scene, note);
}

void
cs_acceptances_fix_turn (CsAcceptances *acceptances, const CsFinding *finding, const CsScene *scene)
{
  CsAcceptance present, *found = find_pair (acceptances, finding, 0, scene, &present);

  if (found == NULL || found->has_turn)
    return;
  present.pose.origin = found->pose.origin;
  found->pose = present.pose;
  found->n_others = MAX (found->n_others, present.n_others);
  found->has_turn = found->is_changed = TRUE;
  add_missing (acceptances, finding, scene, found->note);
}

static gboolean
is_between (const CsFinding *finding, const CsScene *scene, guint part, guint other)
{
  return g_str_equal (name_actor (scene, finding->part), name_actor (scene, part)) &&
         g_str_equal (name_actor (scene, finding->other), name_actor (scene, other));
}

gboolean
cs_findings_are_alike (const CsFinding *a, const CsFinding *b, const CsScene *scene)
{
  return a->code == b->code &&
         (is_between (a, scene, b->part, b->other) || is_between (a, scene, b->other, b->part));
}
