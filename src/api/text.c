/* A build as LDraw text, and that text as a model again. */
#include "collision/verify/model-build.h"
#include "importers/io/file.h"
#include "importers/ldraw/amend.h"
#include "importers/ldraw/model-text.h"
#include "src/api/build.h"

#include <glib/gi18n-lib.h>

/* A part is read back if it is this near its place, in LDU. Moves within submodels are rounded. */
#define SAME_PLACE 0.1f

/* The bounds of two drawings of one part differ by less than this. */
#define SAME_SHAPE 0.5f

static GArray *
list_amendments (const ColliderscopeBuild *build)
{
  GArray *amendments = g_array_new (FALSE, FALSE, sizeof (CsAmendment));

  for (guint i = 0; i < build->base_ids->len; i++) {
    const CsBenchPart *part =
      cs_workbench_get (build->bench, g_array_index (build->base_ids, ColliderscopeId, i));
    CsAmendment amendment = { i, part == NULL,
                              part != NULL ? part->placed.transform : CS_TRANSFORM_IDENTITY };

    if (part == NULL || (!cs_transform_equal (&part->placed.transform, &part->actor->transform) &&
                         cs_transform_is_finite (&part->placed.transform)))
      g_array_append_val (amendments, amendment);
  }
  return amendments;
}

/* In the encoding of the base. */
static GBytes *
write_text (ColliderscopeBuild *build)
{
  g_autoptr (GPtrArray) parts = NULL;
  g_autoptr (GArray) amendments = NULL;
  g_autoptr (GString) added = NULL;

  if (build->base != NULL && build->model == build->base)
    return g_bytes_ref (build->base_text);
  parts = cs_workbench_list (cs_api_get_bench (build));
  added = g_string_new (build->base == NULL ? "0 Untitled model\n" : "");
  for (guint i = 0; i < parts->len; i++) {
    const CsBenchPart *part = g_ptr_array_index (parts, i);

    if (cs_find_id (build->base_ids, part->id) == CS_NO_INDEX) {
      cs_ldraw_append_placement (added, part->color, &part->placed.transform, part->actor->name);
      g_string_append_c (added, '\n');
    }
  }
  if (build->base == NULL)
    return g_string_free_to_bytes (g_steal_pointer (&added));
  amendments = list_amendments (build);
  return cs_ldraw_amend (build->base, build->base_text, amendments, added->str);
}

CsScene *
cs_api_read (const ColliderscopeBuild *build, GBytes *text, const char *path, ColliderscopeTask *task,
             ColliderscopeError **error)
{
  CsImport import = cs_parts_get_import (build->parts, task);
  g_autoptr (GError) cause = NULL;
  CsScene *model;

  import.contents = text;
  import.password = build->password;
  if (build->base != NULL)
    import.options = build->base->options;
  if (path == NULL)
    path = build->base != NULL ? build->base->file : CS_UNNAMED_MODEL;
  model = cs_import_file (import, path, &cause);
  if (model == NULL)
    cs_fail_with (error, cause);
  return model;
}

bool
cs_fail_read_back (ColliderscopeError **error, const CsScene *model)
{
  return cs_fail (error, COLLIDERSCOPE_ERROR_UNSUPPORTED,
                  _ ("“%s” would not be read back as the same parts. A change has altered the meaning of "
                     "other lines, or a file that it places has changed"),
                  model->name);
}

static bool
is_read_back (const CsWorkbench *bench, const CsScene *model)
{
  g_autoptr (GPtrArray) parts = cs_workbench_list (bench);
  bool is_same = cs_scene_has (model, CS_TRAIT_MANY_PARTS) && parts->len == model->actors.len;

  for (guint i = 0; i < parts->len && is_same; i++) {
    const CsBenchPart *part = g_ptr_array_index (parts, i);
    const CsActor *actor = cs_scene_get_actor (model, i);
    CsVec3 origin = part->placed.transform.origin;

    is_same =
      g_ascii_strcasecmp (actor->name, part->actor->name) == 0 &&
      !(cs_vec3_distance (actor->transform.origin, origin) > SAME_PLACE + 1e-6f * cs_vec3_length (origin));
  }
  return is_same;
}

CsScene *
cs_api_get_model (ColliderscopeBuild *build, ColliderscopeTask *task, ColliderscopeError **error)
{
  g_autoptr (GBytes) text = NULL;
  g_autoptr (CsScene) model = NULL;

  if (build->model != NULL)
    return build->model;
  text = write_text (build);
  model = cs_api_read (build, text, NULL, task, error);
  if (model != NULL && is_read_back (build->bench, model))
    build->model = g_steal_pointer (&model);
  else if (model != NULL)
    cs_fail_read_back (error, model);
  return build->model;
}

/* Whether the .io of @base, or a file that places some of its parts, has gone since it was read. */
static bool
lacks_a_file (const CsScene *base)
{
  const char *last = base->file;

  if (base->source == NULL)
    return !cs_file_test (base->file, G_FILE_TEST_EXISTS);
  for (guint i = 0; i < base->actors.len; i++) {
    const char *file = cs_scene_get_actor (base, i)->file;

    if (file != last && file != base->file && !cs_file_test (file, G_FILE_TEST_EXISTS))
      return true;
    last = file;
  }
  return false;
}

/* Lines that stand alone need no reading back. Where it cannot be done, the changes must not be lost for
 * that. */
static GBytes *
write_checked_text (ColliderscopeBuild *build, ColliderscopeError **error)
{
  if (!cs_api_check_editable (build, error) ||
      (build->base != NULL && !lacks_a_file (build->base) && cs_api_get_model (build, NULL, error) == NULL))
    return NULL;
  return write_text (build);
}

char *
colliderscope_build_write_text (ColliderscopeBuild *build, ColliderscopeError **error)
{
  CS_LOCK_BUILD (build);
  GBytes *raw = CS_REQUIRE (build, error) ? write_checked_text (build, error) : NULL;
  g_autoptr (GBytes) decoded = raw != NULL ? cs_text_decode (raw) : NULL;
  g_autofree char *text = decoded != NULL ? cs_text_to_utf8 (cs_text_from_bytes (decoded)) : NULL;

  return text != NULL ? cs_result_new_text (text) : NULL;
}

bool
cs_check_save_path (const CsScene *model, const char *path, ColliderscopeError **error)
{
  g_autoptr (GError) cause = NULL;

  if (!cs_name_has_suffix (path, ".ldr") && !cs_name_has_suffix (path, ".mpd") &&
      !cs_name_has_suffix (path, ".dat"))
    return cs_fail (error, COLLIDERSCOPE_ERROR_INVALID, "%s",
                    _ ("The model is LDraw text, so give a file that ends in .ldr or .mpd"));
  return cs_save_check_path (model, path, &cause) || cs_fail_with (error, cause);
}

static bool
has_same_shape (const CsActor *before, const CsActor *after)
{
  return cs_actor_is_unknown (before) ||
         (!cs_actor_is_unknown (after) &&
          !(cs_aabb_protrusion (before->mesh->bounds, after->mesh->bounds) > SAME_SHAPE) &&
          !(cs_aabb_protrusion (after->mesh->bounds, before->mesh->bounds) > SAME_SHAPE));
}

/* The text only names its parts, and a name may mean another thing in another folder, or outside an .io. */
static bool
check_moved (ColliderscopeBuild *build, GBytes *text, const char *path, ColliderscopeError **error)
{
  g_autoptr (GPtrArray) parts = cs_workbench_list (cs_api_get_bench (build));
  g_autoptr (CsScene) saved = cs_api_read (build, text, path, NULL, error);

  for (guint i = 0; saved != NULL && i < parts->len; i++) {
    const CsActor *actor = ((const CsBenchPart *) g_ptr_array_index (parts, i))->actor;

    if (i >= saved->actors.len || !has_same_shape (actor, cs_scene_get_actor (saved, i)))
      return cs_fail (error, COLLIDERSCOPE_ERROR_UNSUPPORTED,
                      _ ("“%s” was not saved. There, “%s” would be missing or have another shape, since the "
                         "model has it from its .io or from a file beside it"),
                      saved->name, actor->name);
  }
  return saved != NULL;
}

bool
cs_api_save (ColliderscopeBuild *build, const char *path, CsSaving saving, ColliderscopeError **error)
{
  const CsScene *model = build->base != NULL ? build->base : cs_api_get_model (build, NULL, error);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) text = NULL;

  if (model == NULL || !cs_check_save_path (model, path, error) ||
      (text = write_checked_text (build, error)) == NULL ||
      (build->model != NULL && build->model != model && !cs_check_save_path (build->model, path, error)) ||
      (saving == CS_SAVING_WHOLE && build->base != NULL && !check_moved (build, text, path, error)))
    return false;
  return cs_file_write_durably (path, text, &cause) || cs_fail_with (error, cause);
}

bool
colliderscope_build_save (ColliderscopeBuild *build, const char *path, ColliderscopeError **error)
{
  CS_LOCK_BUILD (build);

  return CS_REQUIRE (build, error) && CS_REQUIRE (path, error) &&
         cs_api_save (build, path, CS_SAVING_WHOLE, error);
}
