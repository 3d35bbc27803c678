/* A build as LDraw text, and that text as a model again. */
#include "importers/io/file.h"
#include "importers/ldraw/amend.h"
#include "importers/ldraw/model-text.h"
#include "src/api/build.h"

#include <glib/gi18n-lib.h>

/* A part is read back if it is this near its place, in LDU. Moves within submodels are rounded. */
#define SAME_PLACE 0.1f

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
cs_api_read (const ColliderscopeBuild *build, GBytes *text, ColliderscopeTask *task,
             ColliderscopeError **error)
{
  CsImport import = cs_parts_get_import (build->parts, task);
  g_autoptr (GError) cause = NULL;
  CsScene *model;

  import.contents = text;
  import.password = build->password;
  if (build->base != NULL)
    import.options = build->base->options;
  model = cs_import_file (import, build->base != NULL ? build->base->file : CS_UNNAMED_MODEL, &cause);
  if (model == NULL)
    cs_fail_with (error, cause);
  return model;
}

bool
cs_fail_read_back (ColliderscopeError **error, const CsScene *model)
{
  return cs_fail (error, COLLIDERSCOPE_ERROR_UNSUPPORTED,
                  _ ("With these changes, “%s” would not be read back as the same parts"), model->name);
}

/* Meta lines can make a line mean something else once its neighbours change, and files on disk can change
 * too. */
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
  model = cs_api_read (build, text, task, error);
  if (model != NULL && is_read_back (build->bench, model))
    build->model = g_steal_pointer (&model);
  else if (model != NULL)
    cs_fail_read_back (error, model);
  return build->model;
}

/* Lines that stand alone need no reading back. */
static GBytes *
write_checked_text (ColliderscopeBuild *build, ColliderscopeError **error)
{
  if (!cs_api_check_editable (build, error) ||
      (build->base != NULL && cs_api_get_model (build, NULL, error) == NULL))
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

bool
colliderscope_build_save (ColliderscopeBuild *build, const char *path, ColliderscopeError **error)
{
  CS_LOCK_BUILD (build);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) text = NULL;

  if (!CS_REQUIRE (build, error) || !CS_REQUIRE (path, error) ||
      cs_api_get_model (build, NULL, error) == NULL || !cs_check_save_path (build->model, path, error) ||
      (text = write_checked_text (build, error)) == NULL)
    return false;
  return cs_file_write_durably (path, text, &cause) || cs_fail_with (error, cause);
}
