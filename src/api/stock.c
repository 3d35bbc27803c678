/* What the name of a part means in a build: the same as in a new line of its model. */
#include "collision/verify/model-build.h"
#include "importers/ldraw/amend.h"
#include "importers/ldraw/model-text.h"
#include "src/api/build.h"

void
cs_api_stock_part (ColliderscopeBuild *build, CsScene *model, const CsActor *actor, const CsPartType *type)
{
  g_autofree char *key = cs_text_fold_string (actor->name);
  CsStockPart *part;

  if (cs_actor_is_unknown (actor) || g_hash_table_contains (build->base_stock, key))
    return;
  part = g_new (CsStockPart, 1);
  *part = (CsStockPart){ *actor, type, NULL, cs_scene_ref (model) };
  part->actor.group = 0;
  g_hash_table_insert (build->base_stock, g_steal_pointer (&key), part);
}

static const CsStockPart *
look_up (const ColliderscopeBuild *build, const char *name)
{
  g_autofree char *key = cs_text_fold_string (name);

  return g_hash_table_lookup (build->base_stock, key);
}

static bool
has_block (ColliderscopeBuild *build, const char *name)
{
  g_autofree char *key = cs_text_fold_string (name);

  if (build->base_text == NULL)
    return false;
  if (build->base_file == NULL) {
    g_auto (CsModelText) text = cs_model_text_read (build->base, build->base_text);

    build->base_file = cs_ldraw_file_ref (text.file);
  }
  return g_hash_table_contains (build->base_file->by_key, key);
}

/* It reads the whole base again, with a line for @name at its end. */
static const CsStockPart *
read_in_base (ColliderscopeBuild *build, const char *name, ColliderscopeError **error)
{
  g_autoptr (GArray) none = g_array_new (FALSE, FALSE, sizeof (CsAmendment));
  g_autoptr (GString) line = g_string_new (NULL);
  g_autoptr (GBytes) text = NULL;
  g_autoptr (CsScene) model = NULL;
  const CsActor *actor;

  cs_ldraw_append_placement (line, CS_LDRAW_MAIN_COLOR, &CS_TRANSFORM_IDENTITY, name);
  text = cs_ldraw_amend (build->base, build->base_text, none, g_string_append_c (line, '\n')->str);
  model = cs_api_read (build, text, NULL, NULL, error);
  if (model == NULL || !cs_parts_check_last (build->parts, model, build->base->actors.len, name, error))
    return NULL;
  actor = cs_scene_get_actor (model, model->actors.len - 1);
  cs_api_stock_part (build, model, actor, cs_actor_get_type (actor, build->base_types));
  cs_workbench_learn_fits (build->bench, model->fits);
  return look_up (build, actor->name);
}

/* A model's own blocks may have any extension. It may also have parts beside its file, or in its .io. */
static const CsStockPart *
find_new (ColliderscopeBuild *build, const char *given, ColliderscopeError **error)
{
  g_autofree char *complete = cs_complete_part_name (given, error);
  const CsStockPart *part;
  const char *name;

  if (complete == NULL)
    return NULL;
  name = look_up (build, given) != NULL || has_block (build, given) ? given : complete;
  part = look_up (build, name);
  if (part == NULL && !has_block (build, name))
    part = cs_parts_find (build->parts, name, build->base_text == NULL ? error : NULL);
  if (part == NULL && build->base_text != NULL)
    part = read_in_base (build, name, error);
  if (part == NULL)
    return NULL;
  if (part->fits != NULL)
    cs_workbench_learn_fits (build->bench, part->fits);
  g_hash_table_insert (build->stock, g_strdup (given), (gpointer) part);
  return part;
}

bool
cs_api_find_stock (ColliderscopeBuild *build, const char *name, CsBenchPart *part, ColliderscopeError **error)
{
  const CsStockPart *stock;

  if (!CS_REQUIRE (name, error))
    return false;
  cs_api_get_bench (build);
  stock = g_hash_table_lookup (build->stock, name);
  if (stock == NULL && (stock = find_new (build, name, error)) == NULL)
    return false;
  *part = (CsBenchPart){ build->next_id, &stock->actor, { stock->type, CS_TRANSFORM_IDENTITY }, 0 };
  return true;
}
