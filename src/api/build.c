#include "src/api/build.h"

#include "collision/verify/model-build.h"
#include "importers/check/check.h"
#include "importers/io/limits.h"
#include "importers/ldraw/amend.h"

#include <glib/gi18n-lib.h>

/* The highest of LDraw's numbers that spell a colour. */
#define MAX_COLOR 0x7ffffffu

static void
clear_contents (ColliderscopeBuild *build)
{
  g_clear_pointer (&build->model, cs_scene_unref);
  g_clear_pointer (&build->bench, cs_workbench_free);
  g_clear_pointer (&build->stock, g_hash_table_unref);
  g_clear_pointer (&build->base_stock, g_hash_table_unref);
  g_clear_pointer (&build->base_file, cs_ldraw_file_unref);
  g_clear_pointer (&build->base_types, cs_build_cache_unref);
  g_clear_pointer (&build->base_ids, g_array_unref);
  g_clear_pointer (&build->base_text, g_bytes_unref);
  g_clear_pointer (&build->base, cs_scene_unref);
}

static void
clear_build (gpointer data)
{
  ColliderscopeBuild *build = data;

  clear_contents (build);
  g_clear_pointer (&build->contacts, cs_build_cache_unref);
  g_mutex_clear (&build->lock);
  g_free (build->password);
  g_ptr_array_unref (build->warnings);
  colliderscope_free (build->parts);
}

ColliderscopeBuild *
colliderscope_build_new (ColliderscopeParts *parts, ColliderscopeError **error)
{
  ColliderscopeBuild *build;

  if (!CS_REQUIRE (parts, error))
    return NULL;
  build = cs_result_new (sizeof *build, clear_build);
  build->parts = cs_result_ref (parts);
  build->warnings = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_mutex_init (&build->lock);
  return build;
}

const char *const *
colliderscope_build_get_warnings (const ColliderscopeBuild *build)
{
  return build != NULL ? (const char *const *) build->warnings->pdata : NULL;
}

void
cs_api_set_base (ColliderscopeBuild *build, CsScene *base, GBytes *text, GArray *ids)
{
  clear_contents (build);
  build->base = cs_scene_ref (base);
  build->model = cs_scene_ref (base);
  build->base_text = text != NULL ? g_bytes_ref (text) : NULL;
  build->base_ids = g_array_ref (ids);
}

/* The types go into the cache that verdicts use, so each is made once for both. */
static void
put_base (ColliderscopeBuild *build)
{
  g_autoptr (GHashTable) types = g_hash_table_new (NULL, NULL);

  build->base_types = cs_check_ref_cache ();
  cs_workbench_learn_fits (build->bench, build->base->fits);
  for (guint i = 0; i < build->base->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (build->base, i);
    const CsPartType *type = cs_actor_has_shape (actor) ? g_hash_table_lookup (types, actor->mesh) : NULL;

    if (type == NULL && (type = cs_actor_get_type (actor, build->base_types)) != NULL) {
      g_hash_table_insert (types, actor->mesh, (gpointer) type);
      cs_api_stock_part (build, build->base, actor, type);
    }
    cs_workbench_put (build->bench, &(CsBenchPart){ g_array_index (build->base_ids, ColliderscopeId, i),
                                                    actor,
                                                    { type, actor->transform },
                                                    actor->color });
  }
}

CsWorkbench *
cs_api_get_bench (ColliderscopeBuild *build)
{
  if (build->bench == NULL) {
    build->bench = cs_workbench_new (build->base);
    build->stock = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
    build->base_stock = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, cs_stock_part_free);
    if (build->base != NULL)
      put_base (build);
  }
  return build->bench;
}

/* A primitive may be flat, as a disc is, and then takes up no room. */
bool
cs_pose_part (CsBenchPart *part, const double position[3], const double rotation[9],
              ColliderscopeError **error)
{
  CsTransform inverse;

  if (!cs_read_pose (position, rotation, &part->placed.transform, error))
    return false;
  if (rotation == NULL || cs_transform_invert (&part->placed.transform, &inverse))
    return true;
  part->placed.type = NULL;
  return !part->actor->is_part || cs_fail (error, COLLIDERSCOPE_ERROR_INVALID, "%s",
                                           _ ("That matrix is no rotation: it flattens the part"));
}

static void
put (ColliderscopeBuild *build, const CsBenchPart *part)
{
  cs_workbench_put (build->bench, part);
  cs_workbench_learn_rounding (build->bench, &part->placed.transform);
  g_clear_pointer (&build->model, cs_scene_unref);
}

/* A block of a file that is itself a part opens as a model of that one part, which no line places. */
bool
cs_api_check_editable (const ColliderscopeBuild *build, ColliderscopeError **error)
{
  return build->base == NULL || build->base_text != NULL ||
         cs_fail (error, COLLIDERSCOPE_ERROR_UNSUPPORTED, _ ("“%s” is not a model of building parts"),
                  build->base->description);
}

ColliderscopeId
colliderscope_build_add (ColliderscopeBuild *build, const char *name, const double position[3],
                         const double rotation[9], uint32_t color, ColliderscopeError **error)
{
  CS_LOCK_BUILD (build);
  CsBenchPart part;

  if (!CS_REQUIRE (build, error) || !cs_api_check_editable (build, error) ||
      !cs_api_find_stock (build, name, &part, error) || !cs_pose_part (&part, position, rotation, error))
    return -1;
  if (color > MAX_COLOR) {
    cs_fail (error, COLLIDERSCOPE_ERROR_INVALID, _ ("%u is not the number of a colour"), color);
    return -1;
  }
  if (cs_workbench_count (build->bench) >= CS_MAX_PLACEMENTS) {
    cs_fail (error, COLLIDERSCOPE_ERROR_INVALID, _ ("The build has %u parts, which is the limit"),
             CS_MAX_PLACEMENTS);
    return -1;
  }
  part.color = color;
  put (build, &part);
  return build->next_id++;
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  ColliderscopeId first = *(const ColliderscopeId *) a, second = *(const ColliderscopeId *) b;

  return (first > second) - (first < second);
}

guint
cs_find_id (const GArray *ids, ColliderscopeId id)
{
  guint index;

  return ids != NULL && g_array_binary_search ((GArray *) ids, &id, compare_ids, &index) ? index
                                                                                         : CS_NO_INDEX;
}

bool
cs_fail_unknown_id (ColliderscopeError **error, ColliderscopeId id)
{
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, (gint64) id);

  return cs_fail (error, COLLIDERSCOPE_ERROR_UNKNOWN_ID, _ ("The build has no part with the id %s"), number);
}

static const CsBenchPart *
find_part (ColliderscopeBuild *build, ColliderscopeId id, ColliderscopeError **error)
{
  const CsBenchPart *part = cs_workbench_get (cs_api_get_bench (build), id);

  if (part == NULL)
    cs_fail_unknown_id (error, id);
  return part;
}

static const CsBenchPart *
find_part_to_change (ColliderscopeBuild *build, ColliderscopeId id, ColliderscopeError **error)
{
  const CsBenchPart *part = cs_api_check_editable (build, error) ? find_part (build, id, error) : NULL;
  g_autofree char *refusal = part != NULL && cs_find_id (build->base_ids, id) != CS_NO_INDEX
                               ? cs_ldraw_explain_amending (build->base, part->actor)
                               : NULL;

  if (refusal == NULL)
    return part;
  cs_fail (error, COLLIDERSCOPE_ERROR_UNSUPPORTED, _ ("%s cannot be moved or removed. %s"), part->actor->name,
           refusal);
  return NULL;
}

/* A part that was flattened has had no type, and may now get one. */
bool
colliderscope_build_move (ColliderscopeBuild *build, ColliderscopeId id, const double position[3],
                          const double rotation[9], ColliderscopeError **error)
{
  CS_LOCK_BUILD (build);
  const CsBenchPart *found = CS_REQUIRE (build, error) ? find_part_to_change (build, id, error) : NULL;
  CsBenchPart part;
  CsActor actor;

  if (found == NULL)
    return false;
  part = *found;
  if (!cs_pose_part (&part, position, rotation, error))
    return false;
  actor = *part.actor;
  actor.transform = part.placed.transform;
  if (part.placed.type == NULL)
    part.placed.type = cs_actor_get_type (&actor, build->parts->types);
  put (build, &part);
  return true;
}

bool
colliderscope_build_remove (ColliderscopeBuild *build, ColliderscopeId id, ColliderscopeError **error)
{
  CS_LOCK_BUILD (build);

  if (!CS_REQUIRE (build, error) || find_part_to_change (build, id, error) == NULL)
    return false;
  cs_workbench_remove (build->bench, id);
  g_clear_pointer (&build->model, cs_scene_unref);
  return true;
}

GArray *
cs_api_list_ids (const ColliderscopeBuild *build)
{
  g_autoptr (GPtrArray) parts = build->bench != NULL ? cs_workbench_list (build->bench) : NULL;
  GArray *ids;

  if (parts == NULL && build->base != NULL)
    return g_array_ref (build->base_ids);
  ids = g_array_new (FALSE, FALSE, sizeof (ColliderscopeId));
  for (guint i = 0; parts != NULL && i < parts->len; i++)
    g_array_append_val (ids, ((const CsBenchPart *) g_ptr_array_index (parts, i))->id);
  return ids;
}

size_t
colliderscope_build_count (ColliderscopeBuild *build)
{
  CS_LOCK_BUILD (build);

  if (build == NULL)
    return 0;
  return build->bench != NULL  ? cs_workbench_count (build->bench)
         : build->base != NULL ? build->base_ids->len
                               : 0;
}

ColliderscopeIds *
colliderscope_build_list (ColliderscopeBuild *build, ColliderscopeError **error)
{
  CS_LOCK_BUILD (build);
  GArray *ids = CS_REQUIRE (build, error) ? cs_api_list_ids (build) : NULL;
  ColliderscopeIds *list;

  if (ids == NULL)
    return NULL;
  list = cs_result_new_owning (sizeof *list, ids, (GDestroyNotify) g_array_unref);
  *list = (ColliderscopeIds){ (const ColliderscopeId *) ids->data, ids->len };
  return list;
}

ColliderscopePart *
colliderscope_build_get_part (ColliderscopeBuild *build, ColliderscopeId id, ColliderscopeError **error)
{
  CS_LOCK_BUILD (build);
  const CsBenchPart *found = CS_REQUIRE (build, error) ? find_part (build, id, error) : NULL;
  ColliderscopePart *part;
  char *name;

  if (found == NULL)
    return NULL;
  name = g_strdup (found->actor->name);
  part = cs_result_new_owning (sizeof *part, name, g_free);
  *part = (ColliderscopePart){ name, cs_write_pose (&found->placed.transform), found->color };
  return part;
}
