/* Making a build of a model. */
#include "collision/verify/model-build.h"
#include "importers/io/file.h"
#include "importers/io/problem.h"
#include "importers/ldraw/options.h"
#include "importers/studio/studio.h"
#include "src/api/build.h"

#include <glib/gi18n-lib.h>

static void
list_gaps (const CsScene *model, GPtrArray *warnings)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < model->problems.len; i++) {
    if (cs_problem_is_loss (model->problems.items[i]))
      g_ptr_array_add (warnings, cs_describe_diagnostic (model->problems.items[i]));
  }
  for (guint i = 0; i < model->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (model, i);
    g_autofree char *message = NULL;

    if (!cs_actor_is_unknown (actor) || !g_hash_table_add (seen, (gpointer) actor->name))
      continue;
    message = g_strdup_printf (_ ("The shape of “%s” is not known"), actor->name);
    g_ptr_array_add (warnings, cs_describe_problem (actor->file, actor->line, message));
  }
}

static ColliderscopeBuild *
load (ColliderscopeParts *parts, CsImport import, const char *path, ColliderscopeError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (CsScene) model =
    import.contents != NULL ? cs_import_file (import, path, &cause) : cs_import_target (import, path, &cause);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (ColliderscopeId));
  g_autoptr (GBytes) studio_text = NULL;
  ColliderscopeBuild *build;

  if (model != NULL && cs_name_has_suffix (model->file, ".io"))
    studio_text = cs_studio_read_text (model->file, import.password, &cause);
  if (model == NULL || cause != NULL) {
    cs_fail_with (error, cause);
    return NULL;
  }
  if (!cs_scene_has (model, CS_TRAIT_MANY_PARTS)) {
    cs_fail (error, COLLIDERSCOPE_ERROR_NOT_A_MODEL, _ ("“%s” is not a model of building parts"),
             model->name);
    return NULL;
  }
  build = colliderscope_build_new (parts, error);
  build->password = g_strdup (import.password);
  for (; build->next_id < model->actors.len; build->next_id++)
    g_array_append_val (ids, build->next_id);
  cs_api_set_base (build, model, studio_text != NULL ? studio_text : model->source, ids);
  list_gaps (model, build->warnings);
  return build;
}

ColliderscopeBuild *
colliderscope_build_load (ColliderscopeParts *parts, const char *path, const char *submodel,
                          const char *password, ColliderscopeTask *task, ColliderscopeError **error)
{
  g_autofree char *option =
    submodel != NULL ? cs_format_option_with_value (CS_LDRAW_SUBMODEL, submodel) : NULL;
  CsImport import;

  if (!CS_REQUIRE (parts, error) || !CS_REQUIRE (path, error))
    return NULL;
  import = cs_parts_get_import (parts, task);
  import.password = password;
  if (option != NULL)
    import.options = cs_format_options_with (import.options, option, TRUE);
  return load (parts, import, path, error);
}

ColliderscopeBuild *
colliderscope_build_load_text (ColliderscopeParts *parts, const char *text, size_t length,
                               ColliderscopeTask *task, ColliderscopeError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) contents = NULL;
  CsImport import;

  if (!CS_REQUIRE (parts, error) || !CS_REQUIRE (text, error))
    return NULL;
  if (!cs_file_check_size (length, &cause)) {
    cs_fail_with (error, cause);
    return NULL;
  }
  import = cs_parts_get_import (parts, task);
  import.contents = contents = g_bytes_new (text, length);
  return load (parts, import, CS_UNNAMED_MODEL, error);
}
