#include "collision/verify/describe.h"

#include "collision/math/decimal.h"
#include "collision/scene/parts.h"
#include "collision/verify/directions.h"

#include <glib/gi18n-lib.h>
#include <string.h>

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
  const CsGroup *flexible = cs_scene_get_flexible (scene, part);
  g_autofree char *title = flexible != NULL && flexible->part_name == NULL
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
  else if (finding->submodel == 0 && finding->movers->len > 1 && finding->cause != CS_CAUSE_SIDE_BY_SIDE)
    g_string_printf (text, _ ("The assembly of %u parts with %s"),
                     cs_scene_count_parts_of (scene, finding->movers), name);
  else
    g_string_assign (text, name);
  if (submodel != NULL)
    g_string_append_printf (text, ", %s", submodel);
  if (scene->has_steps)
    g_string_append_printf (g_string_append (text, ", "), _ ("step %u"), place.step);
  return g_string_free (submodel != NULL || scene->has_steps ? g_string_append_c (text, ',') : text, FALSE);
}

/* Up and sideways are the part's own, so that a brick in a wall that lies on its side can be sunk too. */
static char *
say_how_far_off (const CsFinding *finding, const CsActor *part, const char *subject)
{
  CsVec3 own = cs_transform_transposed (&part->transform, finding->seating);
  float length = cs_vec3_length (finding->seating);
  gboolean is_upright = fabsf (fabsf (own.y) - length) < CS_SAME_MOVE;
  g_autofree char *distance = cs_describe_distance (length, is_upright);

  if (is_upright && own.y > 0 && finding->thickness == 0)
    return g_strdup_printf (_ ("%s is not pressed home, by %s."), subject, distance);
  if (is_upright && own.y < 0)
    return g_strdup_printf (_ ("%s is sunk by %s."), subject, distance);
  if (cs_vec3_distance (cs_vec3_abs (own), cs_vec3 (CS_HALF_STUD, 0, CS_HALF_STUD)) < CS_SAME_MOVE)
    return g_strdup_printf (_ ("%s is half a stud off in both directions."), subject);
  return g_strdup_printf (_ ("%s is %s off."), subject, distance);
}

/* The names of the finding's actors, each once. */
static char *
list_names (const CsFinding *finding, const CsScene *scene)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GString *names = g_string_new (NULL);

  for (guint i = 0; i <= finding->actors->len; i++) {
    const char *name =
      cs_scene_get_actor (scene, i == 0 ? finding->part : g_array_index (finding->actors, guint, i - 1))
        ->name;

    if (g_hash_table_add (seen, (gpointer) name))
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", name);
  }
  return g_string_free (names, FALSE);
}

static char *
say_unknown (const CsFinding *finding, const CsScene *scene, const char *subject)
{
  const CsActor *part = cs_scene_get_actor (scene, finding->part);
  g_autofree char *names = list_names (finding, scene);

  if (cs_scene_get_flexible (scene, part) != NULL)
    return g_strdup_printf (_ ("%s could not be checked, since no library has all of its segments: %s."),
                            subject, names);
  return g_strdup_printf (part->mesh != NULL && part->mesh->source->base.file != NULL
                            ? _ ("%s lacks some or all of its shape, so it could not be checked.")
                            : _ ("%s is in no library, so it could not be checked."),
                          subject);
}

static char *
say_distorted (const CsActor *part, const char *subject)
{
  CsVec3 lengths = cs_transform_lengths (&part->transform);
  float least = cs_vec3_smallest (lengths), most = cs_vec3_largest (lengths);
  float scale = most - 1 > 1 - least ? most : least,
        volume = fabsf (cs_transform_determinant (&part->transform));
  CsTransform inverse;

  if (!cs_transform_invert (&part->transform, &inverse))
    return g_strdup_printf (_ ("%s is flattened by its matrix."), subject);
  if (1 - volume / (lengths.x * lengths.y * lengths.z) > fabsf (scale - 1) / 2)
    return g_strdup_printf (_ ("%s is sheared: its matrix makes it lean."), subject);
  return g_strdup_printf (scale > 1 ? _ ("%s is stretched to %s times its size.")
                                    : _ ("%s is squashed to %s times its size."),
                          subject, cs_decimal (scale, 2).text);
}

/* For the findings that are about one part by itself; else NULL. */
static char *
say_what_it_is (const CsFinding *finding, const CsScene *scene, const char *subject)
{
  const CsActor *part = cs_scene_get_actor (scene, finding->part);

  switch (finding->code) {
  case CS_CODE_LIMIT_EXCEEDED:
    return g_strdup (_ ("So many parts are in one place that nothing was checked."));
  case CS_CODE_PART_UNKNOWN:
    return say_unknown (finding, scene, subject);
  case CS_CODE_DUPLICATE_PART:
    return g_strdup_printf (_ ("%s stands twice in one place."), subject);
  case CS_CODE_DISTORTED:
    return say_distorted (part, subject);
  case CS_CODE_MIRRORED:
    return part->opposite != NULL
             ? g_strdup_printf (_ ("%s is mirrored. The model needs its opposite, %s, and not %s."), subject,
                                part->opposite, part->name)
             : g_strdup_printf (_ ("%s is mirrored, and a real one is not its own mirror image."), subject);
  case CS_CODE_UNKNOWN_COLOR:
    return g_strdup_printf (_ ("%s is in a colour that neither the library nor the model defines."), subject);
  default:
    return NULL;
  }
}

/* For the findings that have a cause of their own; else NULL. */
static char *
say_cause (const CsFinding *finding, const CsScene *scene, const char *subject, const char *other)
{
  switch (finding->cause) {
  case CS_CAUSE_OFFSET:
    return g_strdup_printf (_ ("%s is %s LDU off its joint with %s."), subject,
                            cs_decimal (finding->offset, 1).text, other);
  case CS_CAUSE_PIN_OUT:
    return g_strdup_printf (_ ("%s is %s LDU from home on its pin joint with %s."), subject,
                            cs_decimal (finding->offset, 1).text, other);
  case CS_CAUSE_POSED:
    return g_strdup_printf (_ ("%s would have to be posed otherwise, to stay clear of %s."), subject, other);
  case CS_CAUSE_IN_AIR:
    return other != NULL
             ? g_strdup_printf (_ ("%s is in mid-air. It touches %s, but nothing holds it."), subject, other)
             : g_strdup_printf (_ ("%s is in mid-air."), subject);
  case CS_CAUSE_BELOW_FLOOR:
    return g_strdup_printf (_ ("%s is below the floor that the rest of the model stands on."), subject);
  case CS_CAUSE_ON_STUDS:
    return g_strdup_printf (_ ("%s lies on top of the studs of %s."), subject, other);
  case CS_CAUSE_SIDE_BY_SIDE:
    return g_strdup_printf (_ ("Nothing holds these %u parts together. They only stand side by side."),
                            cs_scene_count_parts_of (scene, finding->movers));
  case CS_CAUSE_STUDS_IN_HOLES:
    return g_strdup_printf (_ ("%s has several studs in the pin holes of %s, which takes force."), subject,
                            other);
  case CS_CAUSE_WEDGED:
    return g_strdup_printf (
      _ ("%s is wedged between the studs of %s. A plate is too thick for that, and a tile is not."), subject,
      other);
  default:
    return NULL;
  }
}

static char *
say_toppling (const CsFinding *finding, const char *subject)
{
  g_autofree char *way = cs_describe_move (cs_vec3_round (finding->miss, 1));

  if (cs_vec3_length (finding->miss) == 0)
    return g_strdup_printf (_ ("%s lies loose on a slope, and slides off."), subject);
  return g_strdup_printf (_ ("%s tips over. The centre of its mass is beyond what it stands on, by %s."),
                          subject, way);
}

static char *
say_what_it_meets (const CsFinding *finding, const char *subject, const char *other, const char *others)
{
  switch (finding->code) {
  case CS_CODE_WRONG_CONNECTOR:
    /* Translators: the last two are kinds of connector, such as "Pin" and "Axle hole". */
    return g_strdup_printf (_ ("%s does not fit %s (%s in %s)."), subject, other,
                            cs_connector_kind_label (finding->rod), cs_connector_kind_label (finding->hole));
  case CS_CODE_FALLS_APART:
  case CS_CODE_WEAK_JOINT:
    return g_strdup_printf (
      finding->code == CS_CODE_FALLS_APART
        ? _ ("%s comes off %s. With %s g hanging there, the studs bear about %s times what they hold.")
        : _ ("%s may come off %s. With %s g hanging there, the studs bear about %s times what they hold."),
      subject, other, cs_decimal (finding->grams, finding->grams < 10).text,
      cs_decimal (finding->utilisation, 1).text);
  case CS_CODE_TOPPLES:
    return say_toppling (finding, subject);
  case CS_CODE_NOT_ATTACHED:
    return g_strdup_printf (_ ("%s touches %s, but nothing holds it."), subject, others);
  case CS_CODE_FLEXES:
    return g_strdup_printf (_ ("%s has to give way to %s."), subject, others);
  case CS_CODE_GRAZES:
    return g_strdup_printf (_ ("%s grazes %s."), subject, others);
  case CS_CODE_MISALIGNED:
    return g_strdup_printf (_ ("%s is slightly in the way of %s."), subject, others);
  default:
    return g_strdup_printf (_ ("%s runs into %s."), subject, others);
  }
}

/* Whether the way to its seat says best what is wrong. */
static gboolean
is_told_by_seating (const CsFinding *finding)
{
  return cs_finding_has_seating (finding) && finding->cause != CS_CAUSE_PIN_OUT &&
         (finding->code == CS_CODE_PARTS_INTERSECT || finding->code == CS_CODE_MISALIGNED);
}

char *
cs_finding_describe (const CsFinding *finding, const CsScene *scene)
{
  g_autofree char *subject = name_subject (finding, scene);
  g_autofree char *other = finding->other != CS_NO_INDEX ? cs_scene_name_part (scene, finding->other) : NULL;
  g_autofree char *others = finding->n_others > 1
                              ? g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s and %u more part",
                                                              "%s and %u more parts", finding->n_others - 1),
                                                 other, finding->n_others - 1)
                              : g_strdup (other);
  g_autofree char *sentence =
    is_told_by_seating (finding)
      ? say_how_far_off (finding, cs_scene_get_actor (scene, finding->part), subject)
      : say_what_it_is (finding, scene, subject);
  GString *text;

  if (sentence == NULL)
    sentence = say_cause (finding, scene, subject, others);
  if (sentence == NULL)
    sentence = say_what_it_meets (finding, subject, other, others);
  text = g_string_new (sentence);
  if (is_told_by_seating (finding) && finding->thickness > 0)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("It runs into %s."), others);
  if (finding->n_places > 1)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("The model has this in %u places."),
                            finding->n_places);
  return g_string_free (text, FALSE);
}

char *
cs_finding_describe_repair (const CsFinding *finding)
{
  g_autofree char *move = cs_describe_move (cs_finding_get_move (finding));

  if (finding->repair == CS_REPAIR_SEAT)
    return g_strdup_printf (_ ("Moving it %s joins it to the model."), move);
  if (finding->repair == CS_REPAIR_PART)
    return g_strdup_printf (_ ("Moving it %s only takes it out of the way. It then stands loose."), move);
  if (finding->code == CS_CODE_DUPLICATE_PART || finding->code == CS_CODE_WRONG_CONNECTOR ||
      !cs_finding_has_parting (finding))
    return NULL;
  return g_strdup_printf (_ ("Clearance: %s LDU."), cs_decimal (cs_vec3_length (finding->parting), 2).text);
}

char *
cs_finding_describe_done (const CsFinding *finding, const CsScene *scene)
{
  g_autofree char *subject = name_subject (finding, scene);
  g_autofree char *move = cs_describe_move (cs_finding_get_move (finding));

  if (finding->repair == CS_REPAIR_REMOVE_COPY)
    return g_strdup_printf (_ ("%s stood twice in one place. This line is removed."), subject);
  return g_strdup_printf (finding->repair == CS_REPAIR_SEAT ? _ ("%s goes %s, into its place.")
                                                            : _ ("%s goes %s, out of the way."),
                          subject, move);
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
