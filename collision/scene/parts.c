#include "collision/scene/parts.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Counts the @n_actors from @first on as one part, which is checked only if all of it is. */
static void
count_part (CsPartCounts *counts, const CsScene *scene, const CsSceneWorld *runtime, guint first,
            guint n_actors)
{
  gboolean has_collider = FALSE, lacks_collider = FALSE, is_generated = FALSE, is_borrowed = FALSE;

  for (guint i = first; i < first + n_actors; i++) {
    const CsColliderDesc *desc = cs_scene_get_actor (scene, i)->collider;

    has_collider |= cs_scene_world_get_collider (runtime, i) != NULL;
    lacks_collider |= cs_actor_is_unchecked (scene, runtime, i);
    is_generated |= desc != NULL && desc->base.origin == CS_ORIGIN_GENERATED;
    is_borrowed |= desc != NULL && desc->base.origin == CS_ORIGIN_BORROWED;
  }
  counts->parts++;
  if (has_collider && !lacks_collider)
    counts->checked++;
  else
    counts->unchecked++;
  if (is_generated)
    counts->generated++;
  else if (is_borrowed)
    counts->borrowed++;
}

CsPartCounts
cs_count_parts (const CsScene *scene, const CsSceneWorld *runtime, const CsGroup *group)
{
  guint first = group != NULL ? group->first_actor : 0;
  guint end = group != NULL ? first + group->n_actors : scene->actors.len;
  CsPartCounts counts = { 0 };

  for (guint i = first; i < end; i++) {
    const CsActor *actor = cs_scene_get_actor (scene, i);

    if (cs_scene_get_flexible (scene, actor) == NULL &&
        (actor->is_part || cs_scene_world_get_collider (runtime, i) != NULL))
      count_part (&counts, scene, runtime, i, 1);
  }

  /* A flexible part may be all loose triangles, and have no actor. */
  for (guint i = group != NULL ? (guint) (group - scene->groups) : 0; i < scene->n_groups; i++) {
    const CsGroup *inner = &scene->groups[i];

    if (group != NULL && inner != group && inner->depth <= group->depth)
      break;
    if (inner->is_flexible) {
      count_part (&counts, scene, runtime, inner->first_actor, inner->n_actors);
      counts.flexible++;
    }
  }
  return counts;
}

GPtrArray *
cs_scene_list_submodels (const CsScene *scene, const CsActor *actor)
{
  GPtrArray *groups = g_ptr_array_new ();

  for (guint i = actor->group; i > 0 && i <= scene->n_groups; i = scene->groups[i - 1].parent) {
    if (!scene->groups[i - 1].is_flexible)
      g_ptr_array_insert (groups, 0, &scene->groups[i - 1]);
  }
  return groups;
}

const char *
cs_scene_get_part_name (const CsScene *scene, const CsActor *actor)
{
  const CsGroup *flexible = cs_scene_get_flexible (scene, actor);

  if (flexible == NULL)
    return actor->name;
  return flexible->part_name != NULL ? flexible->part_name : flexible->name;
}

static char *
describe_submodels (const GPtrArray *groups)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < groups->len; i++) {
    const CsGroup *group = g_ptr_array_index (groups, i);

    g_string_append (text, i > 0 ? " › " : "");
    if (group->is_repeated)
      /* Translators: one of several placements of a submodel, as in "wing.ldr of line 12". */
      g_string_append_printf (text, _ ("%s of line %u"), group->name, group->line);
    else
      g_string_append (text, group->name);
  }
  return g_string_free (text, FALSE);
}

/* Whether @file is @other, or a member of that archive. */
static gboolean
is_within (const char *file, const char *other)
{
  return other != NULL && g_str_has_prefix (file, other) &&
         (file[strlen (other)] == '\0' || file[strlen (other)] == '/');
}

char *
cs_scene_describe_place (const CsScene *scene, const CsActor *actor, const char *known_file)
{
  const CsGroup *flexible = cs_scene_get_flexible (scene, actor);
  const char *file = flexible != NULL ? flexible->file : actor->file;
  guint line = flexible != NULL ? flexible->line : actor->line;
  g_autoptr (GPtrArray) groups = cs_scene_list_submodels (scene, actor);
  g_autoptr (GPtrArray) facts = g_ptr_array_new_null_terminated (5, g_free, TRUE);
  g_autofree char *submodels = describe_submodels (groups);

  if (actor->color_name != NULL)
    g_ptr_array_add (facts, g_strdup (actor->color_name));
  if (line > 0 && file != NULL && !is_within (file, known_file))
    g_ptr_array_add (facts, g_filename_display_basename (file));
  if (line > 0)
    g_ptr_array_add (facts, g_strdup_printf (_ ("line %u"), line));
  if (scene->has_steps)
    g_ptr_array_add (facts, g_strdup_printf (_ ("step %u"), actor->step));
  if (groups->len > 0)
    /* Translators: %s is a submodel, or a path of them. */
    g_ptr_array_add (facts, g_strdup_printf (_ ("in %s"), submodels));
  return g_strjoinv (", ", (GStrv) facts->pdata);
}

gboolean *
cs_scene_find_repeated_clashes (const CsScene *scene, const GArray *clashes)
{
  gboolean *is_repeated = g_new0 (gboolean, clashes->len);
  g_autoptr (GHashTable) deepest = NULL; /* From a pair of parts to the index of a clash, plus one */

  if (scene->n_groups == 0)
    return is_repeated;
  deepest = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < clashes->len; i++) {
    const CsClash *clash = &g_array_index (clashes, CsClash, i);
    const CsGroup *a = cs_scene_get_flexible (scene, cs_scene_get_actor (scene, clash->items[0]));
    const CsGroup *b = cs_scene_get_flexible (scene, cs_scene_get_actor (scene, clash->items[1]));
    g_autofree char *key = NULL;
    guint known;

    if (a == NULL && b == NULL)
      continue;
    key = g_strdup_printf ("%u %u", a != NULL ? a->first_actor : clash->items[0],
                           b != NULL ? b->first_actor : clash->items[1]);
    known = GPOINTER_TO_UINT (g_hash_table_lookup (deepest, key));
    is_repeated[i] =
      known > 0 && g_array_index (clashes, CsClash, known - 1).deepest.depth >= clash->deepest.depth;
    if (is_repeated[i])
      continue;
    if (known > 0)
      is_repeated[known - 1] = TRUE;
    g_hash_table_insert (deepest, g_steal_pointer (&key), GUINT_TO_POINTER (i + 1));
  }
  return is_repeated;
}

char *
cs_tidy_description (const char *description)
{
  GString *text = g_string_new (NULL);

  for (const char *p = description + strspn (description, "~=_| "); *p != '\0'; p++) {
    if (!g_ascii_isspace (*p))
      g_string_append_c (text, *p);
    else if (!g_ascii_isspace (p[1]) && p[1] != '\0')
      g_string_append_c (text, ' ');
  }
  return g_string_free (text, FALSE);
}

static const char *
get_description (const CsScene *scene, const CsActor *actor)
{
  const CsGroup *flexible = cs_scene_get_flexible (scene, actor);

  if (flexible != NULL)
    return flexible->part_name != NULL ? flexible->description : NULL;
  return actor->is_part && actor->mesh != NULL ? cs_mesh_source_get_title (actor->mesh->source) : NULL;
}

char *
cs_actor_dup_title (const CsScene *scene, const CsActor *actor)
{
  const char *description = get_description (scene, actor);
  g_autofree char *tidy = cs_tidy_description (description != NULL ? description : "");

  return *tidy != '\0' ? g_steal_pointer (&tidy) : g_strdup (cs_scene_get_part_name (scene, actor));
}

/* A flexible part is counted at its first segment. */
static gboolean
counts_as_part (const CsScene *scene, guint index)
{
  const CsActor *actor = cs_scene_get_actor (scene, index);
  const CsGroup *flexible = cs_scene_get_flexible (scene, actor);

  return flexible != NULL ? flexible->first_actor == index : actor->is_part;
}

static int
compare_lots (gconstpointer first, gconstpointer second)
{
  const CsLot *a = first, *b = second;

  return a->name != b->name ? strcmp (a->name, b->name)
                            : g_strcmp0 (a->example->color_name, b->example->color_name);
}

GArray *
cs_scene_list_lots (const CsScene *scene)
{
  GArray *lots = g_array_new (FALSE, FALSE, sizeof (CsLot));
  guint n_kept = 0;

  for (guint i = 0; i < scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (scene, i);

    if (counts_as_part (scene, i))
      g_array_append_vals (lots, &(CsLot){ cs_scene_get_part_name (scene, actor), actor, 1 }, 1);
  }
  g_array_sort (lots, compare_lots);
  for (guint i = 0; i < lots->len; i++) {
    if (n_kept > 0 &&
        compare_lots (&g_array_index (lots, CsLot, n_kept - 1), &g_array_index (lots, CsLot, i)) == 0)
      g_array_index (lots, CsLot, n_kept - 1).count++;
    else
      g_array_index (lots, CsLot, n_kept++) = g_array_index (lots, CsLot, i);
  }
  return g_array_set_size (lots, n_kept);
}

guint
cs_scene_count_parts_of (const CsScene *scene, const GArray *actors)
{
  guint count = 0;

  for (guint i = 0; i < actors->len; i++)
    count += counts_as_part (scene, g_array_index (actors, guint, i));
  return count;
}

void
cs_scene_report_empty (const CsScene *scene, CsDiagnostics *found)
{
  cs_diagnostics_add (found, CS_CODE_NOTHING_CHECKED, scene->file, 0,
                      _ ("The main model places no part that can be checked"));
}

gboolean
cs_scene_report_shapeless (const CsScene *scene, const CsGroup *flexible, CsDiagnostics *found)
{
  const CsActor *first = flexible->n_actors > 0 ? cs_scene_get_actor (scene, flexible->first_actor) : NULL;
  CsDiagnostic *note;

  if (first != NULL && !cs_actor_is_bent (first))
    return FALSE;
  note = cs_diagnostics_add (
    found, CS_CODE_FLEXIBLE_UNCHECKED, flexible->file, flexible->line,
    first != NULL ? _ ("LeoCAD shapes %s by control points, and the file does not have the result, so it is "
                       "neither drawn nor checked")
                  : _ ("The flexible part %s is not made of segments, so it is not checked"),
    flexible->name);
  note->actor_name = g_strdup (flexible->name);
  if (first != NULL)
    note->element.actor = flexible->first_actor;
  return TRUE;
}
