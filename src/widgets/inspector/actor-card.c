#include "src/widgets/inspector/actor-card.h"

#include "collision/scene/parts.h"
#include "collision/shapes/shape-edit.h"
#include "src/commands/actor-commands.h"
#include "src/commands/model-commands.h"
#include "src/commands/shape-commands.h"
#include "src/widgets/common/fields.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef enum {
  ROW_POSITION,
  ROW_ROTATION,
  ROW_SCALE,
  N_ROWS,
} Row;

struct _CsActorCard {
  GtkBox parent_instance;

  GtkImage *health_icon;
  GtkLabel *name_label;
  GtkEditable *name_entry;
  GtkLabel *state_label;
  GtkWidget *drop_button;
  GtkWidget *delete_button;
  CsFields *fields;
  GtkWidget *engine_box;
  GtkCheckButton *enabled;
  GtkCheckButton *trigger;
  GtkMenuButton *body_button;
  GtkLabel *reach_label;
  GtkLabel *note_label;
  GtkWidget *open_button;

  CsDocument *document;
  char *name; /* As the entry last got it */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (CsActorCard, cs_actor_card, GTK_TYPE_BOX)

/* NULL while the card is being filled in, or has nothing to show. */
static const CsActor *
get_edited (CsActorCard *self)
{
  guint subject = !self->updating && gtk_widget_get_mapped (GTK_WIDGET (self))
                    ? cs_selection_get_subject (cs_document_get_selection (self->document))
                    : CS_NO_INDEX;

  return subject != CS_NO_INDEX ? cs_analysis_get_actor (cs_document_get_analysis (self->document), subject)
                                : NULL;
}

/* Turning keeps any scale that the part has. */
static void
edit_placement (CsActorCard *self, Row row, int axis, float value)
{
  CsScene *model = cs_editor_get_scene (cs_document_get_editor (self->document));
  guint part = cs_edit_get_movable_part (self->document);
  CsTransform placement, before, after, inverse, motion;

  if (part == CS_NO_INDEX)
    return;
  placement = cs_edit_get_placement (model, part);
  before = cs_transform_straighten (&placement);
  motion = cs_transform_translation (cs_vec3_sub (cs_vec3_with (before.origin, axis, value), before.origin));
  if (row == ROW_ROTATION) {
    CsVec3 angles = cs_transform_to_angles (&before);

    before = cs_transform_from_angles (angles);
    after = cs_transform_from_angles (cs_vec3_with (angles, axis, value));
    before.origin = after.origin = placement.origin;
    if (!cs_transform_invert (&before, &inverse))
      return;
    motion = cs_transform_compose (&after, &inverse);
  }
  if (cs_transform_is_finite (&motion))
    cs_edit_move_part (self->document, model, part, &motion, row == ROW_ROTATION ? _ ("Rotate") : _ ("Move"));
}

static void
on_edited (CsActorCard *self, guint row, int axis, float value)
{
  const CsActor *actor = get_edited (self);
  CsPose pose;

  if (actor == NULL)
    return;
  if (cs_scene_has (cs_document_get_analysis (self->document)->scene, CS_TRAIT_MANY_PARTS)) {
    edit_placement (self, row, axis, value);
    return;
  }
  pose = actor->pose;
  if (row == ROW_ROTATION)
    pose.motion =
      cs_transform_from_angles (cs_vec3_with (cs_transform_to_angles (&pose.motion), axis, value));
  pose.motion.origin =
    row == ROW_POSITION ? cs_vec3_with (actor->pose.motion.origin, axis, value) : actor->pose.motion.origin;
  if (row == ROW_SCALE)
    pose.scale = cs_vec3_with (pose.scale, axis, value != 0 ? value : CS_LEAST_SIZE);
  cs_edit_set_poses (self->document,
                     &(guint){ cs_selection_get_subject (cs_document_get_selection (self->document)) }, &pose,
                     1);
}

static void
on_renamed (CsActorCard *self)
{
  const char *name = get_edited (self) != NULL ? gtk_editable_get_text (self->name_entry) : "";

  if (*name != '\0' && g_strcmp0 (name, self->name) != 0)
    cs_edit_rename_actor (self->document, name);
}

/* Control commits the name, so that Ctrl+S saves what has been typed. */
static gboolean
on_name_key (CsActorCard *self, guint key)
{
  if (key == GDK_KEY_Control_L || key == GDK_KEY_Control_R)
    on_renamed (self);
  return GDK_EVENT_PROPAGATE;
}

static void
on_switched (CsActorCard *self)
{
  if (get_edited (self) != NULL)
    cs_edit_set_switches (self->document, gtk_check_button_get_active (self->enabled),
                          gtk_check_button_get_active (self->trigger));
}

/* Takes over @reason. Returns whether there is none. */
static gboolean
add_reason (GString *notes, char *reason)
{
  g_autofree char *owned = reason;

  if (owned != NULL && strstr (notes->str, owned) == NULL)
    g_string_append_printf (notes, "%s%s", notes->len > 0 ? " " : "", reason);
  return reason == NULL;
}

static void
show_switches (CsActorCard *self, const CsScene *scene, const CsActor *actor)
{
  static const char *const bodies[] = { N_ ("None"), N_ ("Static"), N_ ("Kinematic"), N_ ("Dynamic") };
  g_autoptr (GString) notes = g_string_new (cs_edit_explain_lock (
    self->document, cs_selection_get_subject (cs_document_get_selection (self->document))));
  const CsColliderDesc *desc = actor->collider;

  add_reason (notes, cs_edit_explain_drop (self->document));
  gtk_widget_set_sensitive (GTK_WIDGET (self->enabled),
                            add_reason (notes, cs_format_caps_explain (scene->caps, CS_STORES_DISABLED)) &&
                              desc != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->trigger),
                            add_reason (notes, cs_format_caps_explain (scene->caps, CS_STORES_TRIGGER)) &&
                              desc != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->body_button),
                            add_reason (notes, cs_format_caps_explain (scene->caps, CS_STORES_BODY)));
  add_reason (notes, cs_format_caps_explain (scene->caps, CS_STORES_KINEMATIC));
  add_reason (notes, cs_format_caps_explain (scene->caps, CS_STORES_MESH));

  gtk_check_button_set_active (self->enabled, desc != NULL && desc->enabled);
  gtk_check_button_set_active (self->trigger, desc != NULL && desc->trigger);
  gtk_menu_button_set_label (self->body_button, _ (bodies[actor->body.type]));
  cs_label_show (self->note_label, notes->len > 0 ? notes->str : NULL);
}

/* A building part has no rigid body and no switches, only boxes. */
static void
show_part_note (CsActorCard *self, const CsScene *scene, guint subject)
{
  const CsActor *part = cs_scene_get_actor (scene, subject);
  const char *lock = cs_edit_explain_lock (self->document, subject);
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autoptr (GArray) lines = cs_line_edits_new_one ((CsLineEdit){ .line = part->line });
  g_autofree char *reach = NULL;
  guint n_placements = 0;

  for (guint i = 0; i < scene->actors.len; i++)
    n_placements += cs_scene_get_actor (scene, i)->name == part->name;
  if (cs_scene_has (scene, CS_TRAIT_MANY_PARTS) &&
      add_reason (notes, cs_edit_explain_placement (scene, subject)) &&
      cs_edit_get_movable_part (self->document) != CS_NO_INDEX)
    reach = cs_model_describe_reach (scene, lines);
  cs_label_show (self->reach_label, reach);
  if (add_reason (notes, g_strdup (lock)) && n_placements > 1)
    add_reason (
      notes, g_strdup_printf (_ ("The boxes below are those of all %u parts of this kind."), n_placements));
  cs_label_show (self->note_label, notes->len > 0 ? notes->str : NULL);
}

static void
show_placement (CsActorCard *self, const CsScene *scene)
{
  guint part = cs_edit_get_movable_part (self->document);
  CsTransform placement;

  gtk_widget_set_visible (self->delete_button, part != CS_NO_INDEX);
  if (part == CS_NO_INDEX)
    return;
  placement = cs_edit_get_placement (scene, part);
  placement = cs_transform_straighten (&placement);
  gtk_widget_set_visible (GTK_WIDGET (self->fields), TRUE);
  cs_fields_show (self->fields, ROW_POSITION, cs_vec3_round (placement.origin, 1000), scene->caps.units.name,
                  1);
  cs_fields_show (self->fields, ROW_ROTATION, cs_transform_to_angles (&placement), "°", 15);
  cs_fields_hide (self->fields, ROW_SCALE);
}

static void
show_pose (CsActorCard *self, const CsScene *scene, const CsActor *actor)
{
  gboolean is_level = cs_scene_has (scene, CS_TRAIT_ENTITIES);
  g_autofree char *title = cs_actor_dup_title (scene, actor);

  cs_label_show (self->name_label, is_level ? NULL : title);
  cs_label_show (self->reach_label, NULL);
  gtk_widget_set_visible (self->engine_box, is_level);
  gtk_widget_set_visible (self->open_button, cs_scene_has (scene, CS_TRAIT_MANY_PARTS));
  gtk_widget_set_visible (GTK_WIDGET (self->name_entry), is_level);
  gtk_widget_set_visible (self->drop_button, is_level);
  gtk_widget_set_visible (GTK_WIDGET (self->fields), is_level);
  if (g_strcmp0 (actor->name, self->name) != 0) {
    g_free (self->name);
    self->name = g_strdup (actor->name);

    gtk_editable_set_text (self->name_entry, actor->name);
  }
  if (!is_level)
    return;
  cs_fields_show (self->fields, ROW_POSITION, actor->pose.motion.origin, scene->caps.units.name, 0.1f);
  cs_fields_show (self->fields, ROW_ROTATION, cs_transform_to_angles (&actor->pose.motion), "°", 15);
  cs_fields_show (self->fields, ROW_SCALE, actor->pose.scale, "", 0.1f);
}

static void
cs_actor_card_dispose (GObject *object)
{
  CS_ACTOR_CARD (object)->updating = TRUE;
  gtk_widget_dispose_template (GTK_WIDGET (object), CS_TYPE_ACTOR_CARD);
  g_clear_pointer (&CS_ACTOR_CARD (object)->name, g_free);
  G_OBJECT_CLASS (cs_actor_card_parent_class)->dispose (object);
}

static void
cs_actor_card_class_init (CsActorCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_actor_card_dispose;
  g_type_ensure (CS_TYPE_FIELDS);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("actor-card.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsActorCard, health_icon);
  gtk_widget_class_bind_template_child (widget_class, CsActorCard, name_label);
  gtk_widget_class_bind_template_child (widget_class, CsActorCard, name_entry);
  gtk_widget_class_bind_template_child (widget_class, CsActorCard, state_label);
  gtk_widget_class_bind_template_child (widget_class, CsActorCard, drop_button);
  gtk_widget_class_bind_template_child (widget_class, CsActorCard, delete_button);
  gtk_widget_class_bind_template_child (widget_class, CsActorCard, fields);
  gtk_widget_class_bind_template_child (widget_class, CsActorCard, engine_box);
  gtk_widget_class_bind_template_child (widget_class, CsActorCard, enabled);
  gtk_widget_class_bind_template_child (widget_class, CsActorCard, trigger);
  gtk_widget_class_bind_template_child (widget_class, CsActorCard, body_button);
  gtk_widget_class_bind_template_child (widget_class, CsActorCard, reach_label);
  gtk_widget_class_bind_template_child (widget_class, CsActorCard, note_label);
  gtk_widget_class_bind_template_child (widget_class, CsActorCard, open_button);
  gtk_widget_class_bind_template_callback (widget_class, on_renamed);
  gtk_widget_class_bind_template_callback (widget_class, on_name_key);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_switched);
}

static void
cs_actor_card_init (CsActorCard *self)
{
  static const CsFieldRow rows[N_ROWS] = { { N_ ("Position"), 3, -INFINITY },
                                           { N_ ("Rotation"), 3, -INFINITY },
                                           { N_ ("Scale"), 3, -INFINITY } };

  self->updating = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_fields_set_rows (self->fields, rows, N_ROWS);
}

void
cs_actor_card_update (CsActorCard *self, CsDocument *document)
{
  const CsAnalysis *analysis = cs_document_get_analysis (document);
  guint subject = cs_selection_get_subject (cs_document_get_selection (document));
  const CsActor *actor = cs_analysis_get_actor (analysis, subject);
  CsHealth health = cs_health_report_get (analysis->health, subject)->health;
  gboolean is_part = cs_scene_has (analysis->scene, CS_TRAIT_BUILDING_PARTS);
  g_autoptr (GString) state = g_string_new (is_part ? actor->name : NULL);

  self->document = document;
  self->updating = TRUE;
  cs_image_set_health (self->health_icon, health);
  cs_facts_add (state, g_strdup (cs_health_label (health)));
  if (actor->collider == NULL)
    cs_facts_add (state, g_strdup (_ ("no collider")));
  else if (!is_part)
    cs_facts_add (state,
                  g_strdup (cs_hydration_label (cs_scene_world_get_hydration (analysis->runtime, subject))));
  cs_facts_add (state, cs_collider_desc_describe_origin (actor->collider));
  cs_label_show (self->state_label, state->str);
  show_pose (self, analysis->scene, actor);
  show_placement (self, analysis->scene);
  if (is_part)
    show_part_note (self, analysis->scene, subject);
  else
    show_switches (self, analysis->scene, actor);
  self->updating = FALSE;
}
