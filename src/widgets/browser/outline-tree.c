#include "src/widgets/browser/outline-tree.h"

#include "importers/catalog/search.h"

/* A word is a bit of a mask, so any after these are passed over. */
#define MAX_WORDS 31

typedef struct {
  const char *const *words;
  guint all;         /* The mask of all of them */
  GHashTable *masks; /* For each of the scene's names, which words it has. Equal names share a pointer */
} Search;

static guint
find_words (const Search *search, const char *name, const char *description)
{
  g_autofree char *text = NULL;
  gpointer known;
  guint mask = 0;

  if (name == NULL)
    return 0;
  if (g_hash_table_lookup_extended (search->masks, name, NULL, &known))
    return GPOINTER_TO_UINT (known);
  text = cs_search_text (
    &(CsPart){ .name = name, .description = (char *) (description != NULL ? description : "") });
  for (guint i = 0; search->all >> i != 0; i++)
    mask |= cs_search_matches (text, (const char *[]){ search->words[i], NULL }) ? 1u << i : 0;
  g_hash_table_insert (search->masks, (gpointer) name, GUINT_TO_POINTER (mask));
  return mask;
}

/* Each word must be in the actor's name, its description, its colour or the name of one of its submodels. */
static gboolean
matches_words (const Search *search, const CsScene *scene, const CsActor *actor)
{
  guint mask = find_words (search, actor->name,
                           actor->mesh != NULL ? cs_mesh_source_get_title (actor->mesh->source) : NULL) |
               find_words (search, actor->color_name, NULL);

  for (guint i = actor->group; mask != search->all && i > 0 && i <= scene->n_groups;
       i = scene->groups[i - 1].parent)
    mask |= find_words (search, scene->groups[i - 1].name, NULL);
  return mask == search->all;
}

static gboolean
has_problem (const CsAnalysis *analysis, guint actor, CsOutlineFilter filter)
{
  if (filter.review != NULL)
    return filter.review->actor_healths[actor] != CS_HEALTH_SOLID;
  return cs_clash_report_get_actor_depth (analysis->clashes, actor) >= filter.tolerance ||
         cs_health_report_get (analysis->health, actor)->health >= CS_HEALTH_WARNING ||
         cs_actor_is_unchecked (analysis->scene, analysis->runtime, actor);
}

static guint *
count_matches (const CsAnalysis *analysis, CsOutlineFilter filter)
{
  const CsScene *scene = analysis->scene;
  g_autoptr (GHashTable) masks = g_hash_table_new (NULL, NULL);
  Search search = { filter.words, (1u << MIN (g_strv_length ((GStrv) filter.words), MAX_WORDS)) - 1, masks };
  guint *counts = g_new0 (guint, scene->actors.len + 1);

  for (guint i = 0; i < scene->actors.len; i++)
    counts[i + 1] = counts[i] + ((!filter.problems_only || has_problem (analysis, i, filter)) &&
                                 matches_words (&search, scene, cs_scene_get_actor (scene, i)));
  return counts;
}

/* The rows of one submodel, or of the top level, as they are added. */
typedef struct {
  gboolean has_steps;
  guint step_row; /* The position of the last step's heading, or CS_NO_INDEX */
} Level;

/* Returns FALSE if the filter leaves @row out. A step stands for those actors too. */
static gboolean
add_row (CsOutlineTree *tree, Level *level, CsOutlineRow row, guint step)
{
  gboolean is_shown = tree->n_matches == NULL ||
                      tree->n_matches[row.first_actor + row.n_actors] > tree->n_matches[row.first_actor];
  CsOutlineRow *heading =
    level->step_row != CS_NO_INDEX ? &g_array_index (tree->rows, CsOutlineRow, level->step_row) : NULL;

  if (heading != NULL && heading->index == step) {
    heading->n_actors = row.first_actor + row.n_actors - heading->first_actor;
  } else if (is_shown && level->has_steps) {
    level->step_row = tree->rows->len;
    g_array_append_vals (tree->rows,
                         &(CsOutlineRow){ CS_ROW_STEP, step, row.depth, row.first_actor, row.n_actors }, 1);
  }
  if (is_shown)
    g_array_append_val (tree->rows, row);
  return is_shown;
}

/* Whether the last thing that a submodel places is in a step after the first. @depth is that of its rows. */
static gboolean
has_several_steps (const CsScene *scene, guint end, guint depth)
{
  const CsActor *last = cs_scene_get_actor (scene, end - 1);
  guint step = last->step;

  for (guint i = last->group; i > 0 && i <= scene->n_groups && scene->groups[i - 1].depth >= depth;
       i = scene->groups[i - 1].parent)
    step = scene->groups[i - 1].step;
  return step > 1;
}

/* Adds the rows of the actors from @actor up to @end, and of the groups of this @depth from @group on.
 * Returns the first group that is not among those or within them. */
static guint
add_rows (CsOutlineTree *tree, guint actor, guint end, guint group, guint depth)
{
  const CsScene *scene = tree->analysis->scene;
  Level level = { end > actor && has_several_steps (scene, end, depth), CS_NO_INDEX };

  for (;;) {
    const CsGroup *next =
      group < scene->n_groups && scene->groups[group].depth == depth ? &scene->groups[group] : NULL;
    gboolean is_shown;

    for (; actor < (next != NULL ? next->first_actor : end); actor++)
      add_row (tree, &level, (CsOutlineRow){ CS_ROW_ACTOR, actor, depth, actor, 1 },
               cs_scene_get_actor (scene, actor)->step);
    if (next == NULL)
      return group;

    is_shown = add_row (tree, &level,
                        (CsOutlineRow){ next->is_flexible ? CS_ROW_FLEXIBLE : CS_ROW_SUBMODEL, group, depth,
                                        actor, next->n_actors },
                        next->step);
    actor += next->n_actors;
    group = is_shown && !next->is_flexible && cs_outline_tree_is_open (tree, group)
              ? add_rows (tree, next->first_actor, actor, group + 1, depth + 1)
              : group + 1;
    while (group < scene->n_groups && scene->groups[group].depth > depth)
      group++;
  }
}

void
cs_outline_tree_rebuild (CsOutlineTree *tree)
{
  g_array_set_size (tree->rows, 0);
  if (tree->analysis != NULL)
    add_rows (tree, 0, tree->analysis->scene->actors.len, 0, 0);
}

/* Many models are wrapped in a submodel or two that hold everything, and those start out open. */
static void
close_groups (CsOutlineTree *tree, const CsScene *scene)
{
  g_byte_array_set_size (tree->open, scene->n_groups);
  for (guint i = 0; i < scene->n_groups; i++)
    tree->open->data[i] = scene->groups[i].n_actors == scene->actors.len;
}

void
cs_outline_tree_set (CsOutlineTree *tree, CsAnalysis *analysis, CsOutlineFilter filter, gboolean is_new)
{
  g_autoptr (CsAnalysis) before = tree->analysis;

  if (tree->rows == NULL) {
    tree->rows = g_array_new (FALSE, FALSE, sizeof (CsOutlineRow));
    tree->open = g_byte_array_new ();
  }
  tree->analysis = analysis != NULL ? cs_analysis_ref (analysis) : NULL;

  /* An edit that leaves as many actors changes no row, unless it changes what passes the filter. */
  if (!is_new && before != NULL && analysis != NULL && tree->n_matches == NULL && *filter.words == NULL &&
      !filter.problems_only &&
      cs_scene_get_original (before->scene) == cs_scene_get_original (analysis->scene) &&
      before->scene->actors.len == analysis->scene->actors.len)
    return;

  g_clear_pointer (&tree->n_matches, g_free);
  if (analysis != NULL && (is_new || tree->open->len != analysis->scene->n_groups))
    close_groups (tree, analysis->scene);
  if (analysis != NULL && (*filter.words != NULL || filter.problems_only))
    tree->n_matches = count_matches (analysis, filter);
  cs_outline_tree_rebuild (tree);
}

void
cs_outline_tree_clear (CsOutlineTree *tree)
{
  g_clear_pointer (&tree->analysis, cs_analysis_unref);
  g_clear_pointer (&tree->rows, g_array_unref);
  g_clear_pointer (&tree->open, g_byte_array_unref);
  g_clear_pointer (&tree->n_matches, g_free);
}

gboolean
cs_outline_tree_is_open (const CsOutlineTree *tree, guint group)
{
  return tree->n_matches != NULL || tree->open->data[group];
}

gboolean
cs_outline_tree_open_around (CsOutlineTree *tree, guint actor)
{
  const CsScene *scene = tree->analysis->scene;
  gboolean has_changed = FALSE;

  for (guint i = cs_scene_get_actor (scene, actor)->group; i > 0 && i <= scene->n_groups;
       i = scene->groups[i - 1].parent) {
    has_changed |= !tree->open->data[i - 1];
    tree->open->data[i - 1] = TRUE;
  }
  return has_changed;
}

/* The rows are in the order of their first actors, and a heading comes before what it holds. */
guint
cs_outline_tree_find (const CsOutlineTree *tree, guint actor)
{
  guint low = 0, high = tree->rows->len;
  CsOutlineRow row;

  while (low < high) {
    guint middle = low + (high - low) / 2;

    if (cs_outline_tree_get_row (tree, middle).first_actor <= actor)
      low = middle + 1;
    else
      high = middle;
  }
  if (low == 0)
    return CS_NO_INDEX;
  row = cs_outline_tree_get_row (tree, low - 1);
  return (row.kind == CS_ROW_ACTOR || row.kind == CS_ROW_FLEXIBLE) && actor - row.first_actor < row.n_actors
           ? low - 1
           : CS_NO_INDEX;
}
