#include "collision/verify/describe.h"

#include "collision/math/decimal.h"
#include "collision/scene/parts.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define PLATE_HEIGHT 8.0f

/* Without the number of the set and the suffix, which a submodel's file name often has. */
char *
cs_scene_name_submodel (const CsScene *scene, guint index)
{
  const char *name = index > 0 ? scene->groups[index - 1].name : NULL;
  const char *rest = name != NULL ? name + strspn (name, "0123456789-") : NULL;
  const char *dot = name != NULL ? strrchr (name, '.') : NULL;

  if (name == NULL)
    return NULL;
  if (rest > name && g_str_has_prefix (rest, " - ") && rest + 3 != dot)
    name = rest + 3;
  return dot != NULL && dot > name && strlen (dot) == 4 && g_ascii_isalpha (dot[1])
           ? g_strndup (name, (gsize) (dot - name))
           : g_strdup (name);
}

char *
cs_scene_name_part (const CsScene *scene, guint actor)
{
  const CsActor *part = cs_scene_get_actor (scene, actor);
  g_autofree char *title = cs_scene_get_flexible (scene, part) != NULL
                             ? cs_scene_name_submodel (scene, part->group)
                             : cs_actor_dup_title (scene, part);

  return part->color_name != NULL ? g_strdup_printf ("%s %s", part->color_name, title)
                                  : g_steal_pointer (&title);
}

CsFindingPlace
cs_finding_get_place (const CsFinding *finding, const CsScene *scene)
{
  const CsActor *actor = cs_scene_get_actor (scene, finding->part);
  const CsGroup *group =
    finding->submodel > 0 ? &scene->groups[finding->submodel - 1] : cs_scene_get_flexible (scene, actor);

  return group != NULL ? (CsFindingPlace){ group->file, group->line, group->step, group->parent }
                       : (CsFindingPlace){ actor->file, actor->line, actor->step, actor->group };
}

/* What is at fault and where it is, as the start of a sentence. */
static char *
name_subject (const CsFinding *finding, const CsScene *scene)
{
  CsFindingPlace place = cs_finding_get_place (finding, scene);
  gboolean is_submodel = finding->submodel > 0 && !scene->groups[finding->submodel - 1].is_flexible;
  g_autofree char *name = is_submodel ? cs_scene_name_submodel (scene, finding->submodel)
                                      : cs_scene_name_part (scene, finding->part);
  g_autofree char *submodel = cs_scene_name_submodel (scene, place.submodel);
  GString *text = g_string_new (NULL);

  if (is_submodel)
    g_string_printf (text, _ ("The submodel “%s”"), name);
  else if (finding->submodel == 0 && finding->movers->len > 1)
    g_string_printf (text, _ ("The assembly of %u parts with %s"), finding->movers->len, name);
  else
    g_string_assign (text, name);
  if (submodel != NULL)
    g_string_append_printf (text, ", %s", submodel);
  if (scene->has_steps)
    g_string_append_printf (g_string_append (text, ", "), _ ("step %u"), place.step);
  return g_string_free (submodel != NULL || scene->has_steps ? g_string_append_c (text, ',') : text, FALSE);
}

static gboolean
is_about (float value, float wanted)
{
  return fabsf (fabsf (value) - wanted) < 0.3f;
}

/* Up and sideways are the part's own, so that a brick in a wall that lies on its side can be sunk too. */
static void
say_how_far_off (GString *text, const CsFinding *finding, const CsActor *part, const char *subject)
{
  CsVec3 own = cs_transform_transposed (&part->transform, finding->seating);
  float length = cs_vec3_length (finding->seating);
  gboolean is_upright = is_about (own.y, length);
  CsDecimal distance = cs_decimal (length, 1);

  if (is_upright && finding->thickness == 0)
    g_string_printf (text, _ ("%s is not pressed home, by %s LDU."), subject, distance.text);
  else if (is_upright && own.y < 0 && is_about (length, PLATE_HEIGHT))
    g_string_printf (text, _ ("%s is sunk by one plate."), subject);
  else if (is_upright && own.y < 0)
    g_string_printf (text, _ ("%s is sunk by %s LDU."), subject, distance.text);
  else if (is_about (length, CS_HALF_STUD))
    g_string_printf (text, _ ("%s is half a stud off."), subject);
  else if (is_about (own.x, CS_HALF_STUD) && is_about (own.z, CS_HALF_STUD))
    g_string_printf (text, _ ("%s is half a stud off in both directions."), subject);
  else
    g_string_printf (text, _ ("%s is %s LDU off."), subject, distance.text);
}

static void
say_what_is_wrong (GString *text, const CsFinding *finding, const CsActor *part, const char *subject,
                   const char *other)
{
  switch (finding->code) {
  case CS_CODE_PART_UNKNOWN:
    g_string_printf (text,
                     part->mesh != NULL && part->mesh->source->base.file != NULL
                       ? _ ("%s lacks some or all of its shape, so it could not be checked.")
                       : _ ("%s is in no library, so it could not be checked."),
                     subject);
    break;
  case CS_CODE_DUPLICATE_PART:
    g_string_printf (text, _ ("%s stands twice in one place."), subject);
    break;
  case CS_CODE_WRONG_CONNECTOR:
    /* Translators: the last two are kinds of connector, such as "Pin" and "Axle hole". */
    g_string_printf (text, _ ("%s does not fit %s (%s in %s)."), subject, other,
                     cs_connector_kind_label (finding->rod), cs_connector_kind_label (finding->hole));
    break;
  case CS_CODE_FLOATING:
    g_string_printf (text, _ ("%s is in mid-air."), subject);
    break;
  case CS_CODE_NOT_ATTACHED:
    g_string_printf (text, _ ("%s touches %s, but nothing holds it."), subject, other);
    break;
  case CS_CODE_FLEXES:
    g_string_printf (text, _ ("%s has to give way to %s."), subject, other);
    break;
  case CS_CODE_GRAZES:
    g_string_printf (text, _ ("%s grazes %s."), subject, other);
    break;
  case CS_CODE_MISALIGNED:
    g_string_printf (text, _ ("%s is slightly in the way of %s."), subject, other);
    break;
  default:
    g_string_printf (text, _ ("%s runs into %s."), subject, other);
    break;
  }
}

char *
cs_finding_describe (const CsFinding *finding, const CsScene *scene)
{
  const CsActor *part = cs_scene_get_actor (scene, finding->part);
  g_autofree char *subject = name_subject (finding, scene);
  g_autofree char *other = finding->other != CS_NO_INDEX ? cs_scene_name_part (scene, finding->other) : NULL;
  g_autofree char *others = finding->n_others > 1
                              ? g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s and %u more part",
                                                              "%s and %u more parts", finding->n_others - 1),
                                                 other, finding->n_others - 1)
                              : g_strdup (other);
  GString *text;

  if (finding->code == CS_CODE_LIMIT_EXCEEDED)
    return g_strdup (_ ("So many parts are in one place that nothing was checked."));
  text = g_string_new (NULL);
  if (cs_finding_has_seating (finding))
    say_how_far_off (text, finding, part, subject);
  else
    say_what_is_wrong (text, finding, part, subject,
                       finding->code == CS_CODE_WRONG_CONNECTOR ? other : others);
  if (cs_finding_has_seating (finding) && finding->thickness > 0)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("It runs into %s."), others);
  if (finding->n_places > 1)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("The model has this in %u places."),
                            finding->n_places);
  return g_string_free (text, FALSE);
}

char *
cs_finding_describe_moves (const CsFinding *finding)
{
  GString *text = g_string_new (NULL);

  if (finding->code == CS_CODE_DUPLICATE_PART || finding->code == CS_CODE_WRONG_CONNECTOR)
    return g_string_free (text, TRUE);
  if (cs_finding_has_parting (finding))
    g_string_printf (text, _ ("Clearance: %s LDU."), cs_decimal (cs_vec3_length (finding->parting), 2).text);
  if (text->len > 0 && cs_code_severity (finding->code) != CS_SEVERITY_INFO)
    g_string_append_c (text, ' ');
  if (cs_finding_has_seating (finding))
    g_string_append_printf (text, _ ("A move of (%s) seats it."),
                            cs_decimal_triple (finding->seating, 2, ", ").text);
  else if (text->len > 0 && cs_code_severity (finding->code) != CS_SEVERITY_INFO)
    g_string_append_printf (text, _ ("A move of (%s) parts the two."),
                            cs_decimal_triple (finding->parting, 2, ", ").text);
  return g_string_free (text, text->len == 0);
}

char *
cs_scene_name_assembly (const CsScene *scene, const GArray *actors)
{
  const CsActor *first = cs_scene_get_actor (scene, g_array_index (actors, guint, 0));
  const CsGroup *flexible = cs_scene_get_flexible (scene, first);
  g_autofree char *part = cs_scene_name_part (scene, g_array_index (actors, guint, 0));
  g_autofree char *submodel =
    cs_scene_name_submodel (scene, flexible != NULL ? flexible->parent : first->group);

  return submodel != NULL ? g_strdup_printf (_ ("%s, starting with %s"), submodel, part)
                          : g_strdup_printf (_ ("Starting with %s"), part);
}
