#include "tests/bench/seeds.h"

#include "collision/scene/model-edit.h"
#include "collision/scene/parts.h"
#include "collision/statics/statics.h"
#include "collision/verify/fix.h"
#include "importers/ldraw/rewrite.h"
#include "tests/bench/support.h"

#include <stdio.h>

#define SEEDS_OF_KIND 3

static const char *const names[N_MISTAKES] = {
  "duplicate",       "2 LDU aside", "sunk by 2",     "sunk by 8",   "half a stud aside", "floating",
  "lifted submodel", "squashed",    "mirrored wing", "pin half in", "soft part buried",
};

typedef struct {
  CsReview *review;
  CsImport import;
  gboolean *is_flagged; /* For each actor, whether an error or a warning has it already */
  guint *joints;        /* For each actor, a bit for each kind of joint that it has */
  GRand *random;
} Field;

static gboolean *
mark_flagged (const CsReview *review)
{
  gboolean *marked = g_new0 (gboolean, review->scene->actors.len);

  for (guint i = 0; i < review->verdict->findings->len; i++) {
    const GArray *actors = cs_verdict_get_finding (review->verdict, i)->actors;

    for (guint k = 0; k < actors->len && cs_review_is_open (review, i); k++)
      marked[g_array_index (actors, guint, k)] = TRUE;
  }
  return marked;
}

static gboolean
has_title (const Field *field, guint actor, const char *pattern)
{
  g_autofree char *title =
    cs_actor_dup_title (field->review->scene, cs_scene_get_actor (field->review->scene, actor));

  return g_regex_match_simple (pattern, title, 0, 0);
}

static gboolean
suits (const Field *field, guint actor, Mistake mistake)
{
  const CsScene *scene = field->review->scene;
  const CsActor *part = cs_scene_get_actor (scene, actor);
  gboolean is_studded =
    field->joints[actor] & 1u << CS_CONNECTOR_STUD && !cs_material_is_soft (part->material);

  if (field->is_flagged[actor] || !part->is_part || cs_scene_get_flexible (scene, part) != NULL ||
      !cs_model_build_has_shape (field->review->verdict->build, actor))
    return FALSE;
  switch (mistake) {
  case LIFTED_SUBMODEL:
    return is_studded && part->group > 0 && 2 * scene->groups[part->group - 1].n_actors < scene->actors.len;
  case MIRRORED_WING:
    return is_studded && has_title (field, actor, "^(Wing|Wedge) .*(Left|Right)");
  case PIN_HALF_IN:
    return field->joints[actor] & 1u << CS_CONNECTOR_PIN &&
           has_title (field, actor, "^Technic (Axle )?Pin(?! Joiner)");
  case SOFT_PART_BURIED:
    return cs_material_is_soft (part->material);
  default:
    return is_studded;
  }
}

/* A random actor that suits @mistake, or with N_MISTAKES a plain brick; CS_NO_INDEX if there is none. */
static guint
pick (const Field *field, Mistake mistake)
{
  for (int i = 0; i < 2000; i++) {
    guint actor = (guint) g_rand_int_range (field->random, 0, (int) field->review->scene->actors.len);

    if (mistake != N_MISTAKES ? suits (field, actor, mistake)
                              : has_title (field, actor, "^Brick \\d+ x \\d+$"))
      return actor;
  }
  return CS_NO_INDEX;
}

static CsTransform
within (const CsTransform *space, CsTransform motion)
{
  CsTransform inverse = CS_TRANSFORM_IDENTITY;

  cs_transform_invert (space, &inverse);
  motion = cs_transform_compose (&motion, space);
  return cs_transform_compose (&inverse, &motion);
}

/* What the mistake does to @victim, in the world. Aside and down are along the part's own axes. */
static CsTransform
choose_motion (const Field *field, guint victim, Mistake mistake)
{
  static const CsVec3 moves[N_MISTAKES] = { [ASIDE] = { 2, 0, 0 },
                                            [SUNK] = { 0, 2, 0 },
                                            [SUNK_A_PLATE] = { 0, 8, 0 },
                                            [HALF_A_STUD] = { 10, 0, 0 },
                                            [PIN_HALF_IN] = { 10, 0, 0 } };
  const CsModelBuild *build = field->review->verdict->build;
  const CsTransform *own = &cs_scene_get_actor (build->scene, victim)->transform;
  guint brick = mistake == SOFT_PART_BURIED ? pick (field, N_MISTAKES) : CS_NO_INDEX;
  CsTransform inverse;

  if (mistake == FLOATING || mistake == LIFTED_SUBMODEL)
    return cs_transform_translation (cs_vec3 (0, -3000, 0));
  if (brick != CS_NO_INDEX)
    return cs_transform_translation (
      cs_vec3_sub (cs_aabb_center (cs_model_build_get_bounds (build, brick)),
                   cs_aabb_center (cs_model_build_get_bounds (build, victim))));
  if ((mistake == SQUASHED || mistake == MIRRORED_WING) && cs_transform_invert (own, &inverse))
    return within (&inverse,
                   cs_transform_scaling (mistake == SQUASHED ? cs_vec3 (1, 0.9f, 1) : cs_vec3 (-1, 1, 1)));
  return cs_transform_translation (cs_transform_vector (own, moves[mistake]));
}

static CsScene *
double_line (const Field *field, guint line)
{
  g_autoptr (GBytes) bytes = cs_ldraw_rewrite (field->review->scene);
  g_autoptr (GString) text =
    g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
  const char *start = text->str;
  g_autofree char *copy = NULL;
  g_autoptr (GBytes) doubled = NULL;
  CsImport import = field->import;

  for (guint i = 1; i < line; i++)
    start = strchr (start, '\n') + 1;
  copy = g_strdup_printf ("%.*s\n", (int) strcspn (start, "\n"), start);
  g_string_insert (text, start - text->str, copy);
  import.contents = doubled = g_bytes_new (text->str, text->len);
  return cs_import_file (import, field->review->scene->file, NULL);
}

static CsScene *
plant (const Field *field, guint victim, Mistake mistake)
{
  CsScene *scene = field->review->verdict->build->scene;
  const CsActor *part = cs_scene_get_actor (scene, victim);
  CsModelLine line = mistake == LIFTED_SUBMODEL ? cs_model_line_of_group (&scene->groups[part->group - 1])
                                                : cs_model_line_of_actor (part);
  CsTransform space = cs_model_get_space (scene, line.parent),
              motion = choose_motion (field, victim, mistake);
  g_autoptr (GArray) lines =
    cs_line_edits_new_one ((CsLineEdit){ line.line, FALSE, within (&space, motion) });

  if (mistake == DUPLICATE)
    return double_line (field, line.line);
  return cs_transform_is_near (&motion, &CS_TRANSFORM_IDENTITY) ? NULL : cs_model_edit (scene, lines);
}

/* Whether an error or a warning names a part of the line of @victim. A piece need only be at fault. */
static gboolean
is_found (const CsReview *review, const CsActor *victim, gboolean is_piece)
{
  for (guint i = 0; i < review->verdict->findings->len; i++) {
    const CsFinding *finding = cs_verdict_get_finding (review->verdict, i);
    const GArray *actors = is_piece ? finding->movers : finding->actors;

    for (guint k = 0; k < actors->len && cs_review_is_open (review, i); k++) {
      if (cs_scene_get_actor (review->scene, g_array_index (actors, guint, k))->line == victim->line)
        return TRUE;
    }
  }
  return FALSE;
}

static gboolean
is_undone (CsReview *seeded, const CsScene *before)
{
  g_autoptr (CsFix) fix = cs_fix_new (seeded, cs_verify_standing, (CsWork){ 0 });
  g_autoptr (CsScene) after = cs_fix_apply (fix, seeded->verdict->build->scene);
  gboolean is_same = after->actors.len == before->actors.len;

  for (guint i = 0; i < before->actors.len && is_same; i++)
    is_same = cs_vec3_distance (cs_scene_get_actor (after, i)->transform.origin,
                                cs_scene_get_actor (before, i)->transform.origin) < 0.05f;
  return is_same;
}

static void
seed_one (SeedTally *tally, const Field *field, Mistake mistake)
{
  guint victim = pick (field, mistake);
  g_autoptr (CsScene) seeded = victim != CS_NO_INDEX ? plant (field, victim, mistake) : NULL;
  g_autoptr (CsReview) after = seeded != NULL ? cs_check_model (seeded, field->review, (CsWork){ 0 }) : NULL;
  gboolean found, undone;

  if (after == NULL)
    return;
  found = is_found (after, cs_scene_get_actor (field->review->scene, victim), mistake == LIFTED_SUBMODEL);
  undone = mistake <= HALF_A_STUD && is_undone (after, field->review->scene);
  tally->n_seeded[mistake]++;
  tally->n_found[mistake] += found != FALSE;
  tally->n_undone[mistake] += undone != FALSE;
  if (!found || (mistake <= HALF_A_STUD && !undone))
    g_debug ("%s, %s: %s, line %u, %s", found ? "Not undone" : "Not found", names[mistake], seeded->name,
             cs_scene_get_actor (field->review->scene, victim)->line,
             cs_scene_get_actor (field->review->scene, victim)->name);
}

/* The model is repaired and read back first, so that a seed is all that is left to repair. */
static CsReview *
repair (SeedTally *tally, CsReview *review, CsImport import)
{
  g_autoptr (CsFix) fix = cs_fix_new (review, cs_verify_standing, (CsWork){ 0 });
  g_autoptr (CsScene) fixed = cs_fix_apply (fix, review->verdict->build->scene);
  g_autoptr (GBytes) text = cs_ldraw_rewrite (fixed);
  g_autoptr (CsScene) read = NULL;
  CsReview *after;

  import.contents = text;
  read = cs_import_file (import, fixed->file, NULL);
  after = cs_check_model (read, NULL, (CsWork){ 0 });
  tally->n_repairs += fix->done.len;
  tally->n_worse += cs_diagnostics_count (&after->diagnostics, CS_SEVERITY_ERROR) >
                    cs_diagnostics_count (&review->diagnostics, CS_SEVERITY_ERROR);
  return after;
}

void
seed_mistakes (SeedTally *tally, CsReview *review, CsImport import)
{
  g_autoptr (CsReview) repaired = repair (tally, review, import);
  g_autoptr (GRand) random = g_rand_new_with_seed (review->scene->actors.len);
  g_autofree gboolean *is_flagged = mark_flagged (repaired);
  g_autofree guint *joints = g_new0 (guint, repaired->scene->actors.len);

  for (guint i = 0; i < 2 * repaired->verdict->joints->len; i++) {
    const CsJoint *joint = &g_array_index (repaired->verdict->joints, CsJoint, i / 2);

    joints[joint->actors[i % 2]] |= joint->is_interlock ? 0 : 1u << joint->kind;
  }
  for (guint i = 0; i < SEEDS_OF_KIND * N_MISTAKES; i++)
    seed_one (tally, &(Field){ repaired, import, is_flagged, joints, random }, i % N_MISTAKES);
}

void
print_seeds (const SeedTally *tally)
{
  guint n_seeded = 0, n_found = 0, n_small = 0, n_undone = 0;

  for (Mistake mistake = 0; mistake < N_MISTAKES; mistake++) {
    printf ("  %s: %u of %u found", names[mistake], tally->n_found[mistake], tally->n_seeded[mistake]);
    printf (mistake <= HALF_A_STUD ? ", %u put back\n" : "\n", tally->n_undone[mistake]);
    n_seeded += tally->n_seeded[mistake];
    n_found += tally->n_found[mistake];
    n_small += mistake <= HALF_A_STUD ? tally->n_seeded[mistake] : 0;
    n_undone += tally->n_undone[mistake];
  }
  print_at_least ("seeded mistakes found", 100.0 * n_found / n_seeded, 98, "%");
  print_at_least ("small shifts and duplicates put back exactly", 100.0 * n_undone / n_small, 90, "%");
  printf ("  repairs to the sets as they are: %u\n", tally->n_repairs);
  print_at_most ("sets with more errors after them", tally->n_worse, 0, "");
}
