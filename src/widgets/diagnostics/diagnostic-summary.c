#include "src/widgets/diagnostics/diagnostic-summary.h"

#include "collision/math/decimal.h"
#include "collision/scene/parts.h"
#include "collision/verify/describe.h"
#include "importers/io/text.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

static char *
dup_figure (const CsDiagnostic *diagnostic, const char *unit)
{
  if (diagnostic->code == CS_CODE_LOOSE_FIT)
    /* Translators: the share of a part's surface that its collider does not reach. */
    return g_strdup_printf (_ ("%u%% bare"), (guint) lrintf (100 * diagnostic->magnitude));
  if (diagnostic->code == CS_CODE_CLASH ||
      (diagnostic->code == CS_CODE_PROTRUDES && diagnostic->magnitude > 0))
    return g_strdup_printf (
      "%s %s", cs_decimal (diagnostic->magnitude, diagnostic->magnitude < 10 ? 2 : 0).text, unit);
  return NULL;
}

static char *
finish_facts (GString *facts)
{
  return g_string_free (facts, facts->len == 0);
}

/* "3001 · Red · wing.ldr · step 2". An actor of a game's scene has none of these. */
static void
add_part_facts (GString *text, const CsScene *scene, const CsActor *actor)
{
  g_autoptr (GPtrArray) submodels = cs_scene_list_submodels (scene, actor);
  g_autoptr (GString) facts = g_string_new (NULL);

  if (!actor->is_part)
    return;
  cs_facts_add (facts, cs_name_with_suffix (actor->name, ""));
  cs_facts_add (facts, g_strdup (actor->color_name));
  if (submodels->len > 0)
    cs_facts_add (facts,
                  g_strdup (((const CsGroup *) g_ptr_array_index (submodels, submodels->len - 1))->name));
  if (scene->has_steps)
    cs_facts_add (facts, g_strdup_printf (_ ("step %u"), actor->step));
  cs_facts_add (facts, cs_collider_desc_describe_origin (actor->collider));
  g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", facts->str);
}

/* Studio shows no lines, but it does show submodels and steps. */
static CsDiagnosticSummary
summarize_finding (const CsDiagnostic *diagnostic, const CsScene *scene)
{
  const CsActor *actor = cs_scene_get_actor (scene, diagnostic->element.actor);
  g_autofree char *submodel = cs_scene_name_submodel (scene, actor->group);
  CsDiagnosticSummary summary = { g_strdup (diagnostic->message), g_strdup (diagnostic->detail),
                                  .is_complete = TRUE };

  if (!(scene->caps.stores & CS_STORES_PLACEMENTS))
    summary.place = g_strdup_printf (_ ("In Studio, look for %s in step %u of “%s”."),
                                     actor->studio_name != NULL ? actor->studio_name
                                                                : cs_scene_get_part_name (scene, actor),
                                     actor->step, submodel != NULL ? submodel : scene->name);
  return summary;
}

CsDiagnosticSummary
cs_diagnostic_summarize_in_scene (const CsDiagnostic *diagnostic, const CsScene *scene)
{
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;
  GString *facts;

  if (diagnostic->finding != CS_NO_INDEX)
    return summarize_finding (diagnostic, scene);

  if (cs_code_explains_clash (diagnostic->code))
    return (CsDiagnosticSummary){ g_strdup (diagnostic->message), .is_complete = TRUE };

  /* The window's title names a single part, so the message is all that there is to say. */
  if (diagnostic->element.actor >= scene->actors.len || cs_scene_has (scene, CS_TRAIT_ONE_SUBJECT))
    return (CsDiagnosticSummary){ 0 };

  facts = g_string_new (NULL);
  first = cs_actor_dup_title (scene, cs_scene_get_actor (scene, diagnostic->element.actor));
  add_part_facts (facts, scene, cs_scene_get_actor (scene, diagnostic->element.actor));
  if (diagnostic->other_actor < scene->actors.len) {
    second = cs_actor_dup_title (scene, cs_scene_get_actor (scene, diagnostic->other_actor));
    add_part_facts (facts, scene, cs_scene_get_actor (scene, diagnostic->other_actor));
  }

  /* Translators: the two parts of a clash. */
  return (CsDiagnosticSummary){ second != NULL ? g_strdup_printf (_ ("%s and %s"), first, second)
                                               : g_strdup (first),
                                finish_facts (facts), dup_figure (diagnostic, scene->caps.units.name),
                                second != NULL && cs_scene_has (scene, CS_TRAIT_MANY_PARTS), NULL };
}

CsDiagnosticSummary
cs_diagnostic_summarize_in_library (const CsDiagnostic *diagnostic, const CsCatalog *catalog)
{
  guint position =
    diagnostic->actor_name != NULL ? cs_catalog_find (catalog, diagnostic->actor_name) : G_MAXUINT;
  g_autofree char *description =
    position != G_MAXUINT ? cs_part_dup_description (&catalog->parts[position]) : NULL;

  if (description == NULL || *description == '\0')
    return (CsDiagnosticSummary){ g_strdup (diagnostic->actor_name), cs_diagnostic_dup_place (diagnostic),
                                  NULL, FALSE, NULL };
  return (CsDiagnosticSummary){ g_steal_pointer (&description),
                                cs_name_with_suffix (diagnostic->actor_name, ""),
                                dup_figure (diagnostic, "LDU"), FALSE, NULL };
}

void
cs_diagnostic_summary_clear (CsDiagnosticSummary *summary)
{
  g_clear_pointer (&summary->title, g_free);
  g_clear_pointer (&summary->facts, g_free);
  g_clear_pointer (&summary->figure, g_free);
  g_clear_pointer (&summary->place, g_free);
}
