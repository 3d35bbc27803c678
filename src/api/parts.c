#include "src/api/parts.h"

#include "collision/verify/model-build.h"
#include "importers/io/file.h"
#include "importers/ldraw/model-text.h"
#include "importers/parts/relatives.h"

#include <glib/gi18n-lib.h>

/* Past this many bytes, which hold about 80,000 contacts, all are forgotten. */
#define MAX_CONTACT_BYTES (8u << 20)

void
cs_stock_part_free (gpointer part)
{
  g_autofree CsStockPart *stock = part;

  g_clear_pointer (&stock->fits, g_array_unref);
  cs_scene_unref (stock->scene);
}

static void
clear_parts (gpointer data)
{
  ColliderscopeParts *parts = data;

  g_hash_table_unref (parts->stock);
  g_mutex_clear (&parts->lock);
  cs_build_cache_unref (parts->contacts);
  cs_build_cache_unref (parts->types);
  g_ptr_array_unref (parts->warnings);
  cs_library_index_unref (parts->index);
}

ColliderscopeParts *
colliderscope_parts_open (const char *const *paths, ColliderscopeError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) cause = NULL;
  CsLibraryIndex *index;
  ColliderscopeParts *parts;

  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  index = cs_import_libraries (paths, warnings, &cause);
  if (index == NULL) {
    cs_fail_with (error, cause);
    return NULL;
  }
  g_ptr_array_add (warnings, NULL);
  parts = cs_result_new (sizeof *parts, clear_parts);
  *parts = (ColliderscopeParts){
    .index = index,
    .warnings = g_steal_pointer (&warnings),
    .import = { .index = index, .detail = CS_DETAIL_FACES, .to_verify = TRUE },
    .types = cs_build_cache_new (&cs_default_rules, NULL),
    .stock = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, cs_stock_part_free),
    .contacts = cs_build_cache_new (&cs_default_rules, NULL),
  };
  g_mutex_init (&parts->lock);
  return parts;
}

const char *const *
colliderscope_parts_get_warnings (const ColliderscopeParts *parts)
{
  return parts != NULL ? (const char *const *) parts->warnings->pdata : NULL;
}

CsImport
cs_parts_get_import (const ColliderscopeParts *parts, ColliderscopeTask *task)
{
  CsImport import = parts->import;

  import.work = cs_task_get_work (task);
  return import;
}

void
cs_parts_renew_contacts (ColliderscopeParts *parts, CsBuildCache **slot)
{
  if (*slot != NULL && cs_build_cache_get_size (*slot) <= MAX_CONTACT_BYTES)
    return;
  g_clear_pointer (slot, cs_build_cache_unref);
  g_mutex_lock (&parts->lock);
  if (cs_build_cache_get_size (parts->contacts) > MAX_CONTACT_BYTES) {
    cs_build_cache_unref (parts->contacts);
    parts->contacts = cs_build_cache_new (&cs_default_rules, NULL);
  }
  *slot = cs_build_cache_ref (parts->contacts);
  g_mutex_unlock (&parts->lock);
}

char *
cs_describe_problem (const char *file, guint line, const char *message)
{
  g_autofree char *place = cs_diagnostic_dup_place (&(CsDiagnostic){ .file = (char *) file, .line = line });

  return place != NULL ? g_strdup_printf ("%s: %s", place, message) : g_strdup (message);
}

char *
cs_describe_diagnostic (const CsDiagnostic *diagnostic)
{
  return cs_describe_problem (diagnostic->file, diagnostic->line, diagnostic->message);
}

char *
cs_complete_part_name (const char *name, ColliderscopeError **error)
{
  g_autofree char *plain = g_strstrip (g_strdup (name));
  gboolean is_plain = *plain != '\0' && g_utf8_validate (plain, -1, NULL);

  for (const char *p = plain; *p != '\0'; p++)
    is_plain &= !g_ascii_iscntrl (*p);
  if (is_plain)
    return g_strconcat (plain, cs_name_has_suffix (plain, ".dat") ? "" : ".dat", NULL);
  cs_fail (error, COLLIDERSCOPE_ERROR_INVALID, "%s", _ ("The name of a part must be one line of UTF-8"));
  return NULL;
}

const CsPartType *
cs_actor_get_type (const CsActor *actor, CsBuildCache *cache)
{
  return cs_actor_has_shape (actor)
           ? cs_build_cache_get_type (cache, actor->mesh, cs_connector_set_get_all (actor->connectors))
           : NULL;
}

bool
cs_parts_check_last (const ColliderscopeParts *parts, const CsScene *model, guint n_before, const char *name,
                     ColliderscopeError **error)
{
  const CsActor *actor = model->actors.len == n_before + 1 ? cs_scene_get_actor (model, n_before) : NULL;
  const CsAttachment *geometry = actor != NULL ? &actor->mesh->source->base : NULL;
  g_autofree char *reason = NULL;

  if (actor == NULL || (actor->group > 0 && cs_scene_get_flexible (model, actor) == NULL))
    return cs_fail (error, COLLIDERSCOPE_ERROR_UNKNOWN_PART, _ ("“%s” is not a single part"), name);
  if (!cs_actor_is_unknown (actor))
    return true;
  if (geometry->file == NULL) {
    reason = cs_library_index_describe (parts->index);
    return cs_fail (error, COLLIDERSCOPE_ERROR_UNKNOWN_PART, _ ("There is no part “%s” in %s"), name, reason);
  }
  reason = geometry->problems.len > 0 ? cs_describe_diagnostic (geometry->problems.items[0])
                                      : g_strdup (_ ("It has no faces"));
  return cs_fail (error, COLLIDERSCOPE_ERROR_UNKNOWN_PART, _ ("The shape of “%s” is not known. %s"), name,
                  reason);
}

/* It is read as the one line of a model, so it is just what a verdict would make of it. */
static CsStockPart *
read_part (ColliderscopeParts *parts, const char *name, ColliderscopeError **error)
{
  g_autoptr (GHashTable) moulds = g_hash_table_new (NULL, NULL);
  g_autoptr (GError) cause = NULL;
  g_autoptr (CsScene) model = NULL;
  g_autoptr (GBytes) contents = NULL;
  GString *line = g_string_new (NULL);
  CsStockPart *part;

  cs_ldraw_append_placement (line, CS_LDRAW_MAIN_COLOR, &CS_TRANSFORM_IDENTITY, name);
  contents = g_string_free_to_bytes (line);
  model = cs_import_file (
    (CsImport){
      .index = parts->index, .detail = CS_DETAIL_FACES, .contents = contents, .fill_connectors = TRUE },
    CS_UNNAMED_MODEL, &cause);
  if (model == NULL)
    cs_fail_with (error, cause);
  if (model == NULL || !cs_parts_check_last (parts, model, 0, name, error))
    return NULL;
  part = g_new0 (CsStockPart, 1);
  part->actor = *cs_scene_get_actor (model, 0);
  part->type = cs_actor_get_type (&part->actor, parts->types);
  part->actor.group = 0;
  g_hash_table_add (moulds, GUINT_TO_POINTER (part->actor.mould));
  part->fits = cs_ldraw_list_designed_fits (parts->index, moulds, NULL);
  part->scene = g_steal_pointer (&model);
  return part;
}

/* With a NULL @made, it only looks. Of two threads that have read one part, the first wins. */
static const CsStockPart *
intern_part (ColliderscopeParts *parts, const char *key, CsStockPart *made)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&parts->lock);
  const CsStockPart *known = g_hash_table_lookup (parts->stock, key);

  if (known != NULL || made == NULL) {
    g_clear_pointer (&made, cs_stock_part_free);
    return known;
  }
  g_hash_table_insert (parts->stock, g_strdup (key), made);
  return made;
}

const CsStockPart *
cs_parts_find (ColliderscopeParts *parts, const char *name, ColliderscopeError **error)
{
  g_autofree char *complete = NULL, *key = NULL;
  const CsStockPart *known;
  CsStockPart *made;

  if (!CS_REQUIRE (parts, error) || !CS_REQUIRE (name, error) ||
      (complete = cs_complete_part_name (name, error)) == NULL)
    return NULL;
  key = cs_text_fold_string (complete);
  known = intern_part (parts, key, NULL);
  if (known != NULL)
    return known;
  made = read_part (parts, complete, error);
  return made != NULL ? intern_part (parts, key, made) : NULL;
}
