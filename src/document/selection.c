#include "src/document/selection.h"

#include "src/jobs/job.h"

struct _CsSelection {
  GObject parent_instance;

  CsScene *scene; /* NULL until there is one */
  GArray *elements;
  guint plane;
  gboolean with_twins;
};

G_DEFINE_FINAL_TYPE (CsSelection, cs_selection, G_TYPE_OBJECT)

typedef enum {
  PROP_ELEMENTS = 1,
  PROP_PLANE,
} Property;

static GParamSpec *properties[PROP_PLANE + 1];
static guint changed_signal;

static void
notify (CsSelection *self, Property property)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

static void
cs_selection_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CsSelection *self = CS_SELECTION (object);

  switch ((Property) id) {
  case PROP_ELEMENTS:
    g_value_set_boxed (value, self->elements);
    break;
  case PROP_PLANE:
    g_value_set_uint (value, cs_selection_get_plane (self));
    break;
  }
}

static void
cs_selection_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CsSelection *self = CS_SELECTION (object);

  switch (id) {
  case PROP_PLANE:
    cs_selection_set_plane (self, g_value_get_uint (value));
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
cs_selection_dispatch_properties_changed (GObject *object, guint n_pspecs, GParamSpec **pspecs)
{
  G_OBJECT_CLASS (cs_selection_parent_class)->dispatch_properties_changed (object, n_pspecs, pspecs);
  g_signal_emit (object, changed_signal, 0);
}

static void
cs_selection_finalize (GObject *object)
{
  CsSelection *self = CS_SELECTION (object);

  g_clear_pointer (&self->scene, cs_scene_unref);
  g_array_unref (self->elements);
  G_OBJECT_CLASS (cs_selection_parent_class)->finalize (object);
}

static void
cs_selection_class_init (CsSelectionClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->dispatch_properties_changed = cs_selection_dispatch_properties_changed;
  object_class->finalize = cs_selection_finalize;
  object_class->get_property = cs_selection_get_property;
  object_class->set_property = cs_selection_set_property;

  properties[PROP_ELEMENTS] = g_param_spec_boxed ("elements", NULL, NULL, G_TYPE_ARRAY, CS_PARAM_READ_ONLY);
  properties[PROP_PLANE] =
    g_param_spec_uint ("plane", NULL, NULL, 0, CS_NO_INDEX, CS_NO_INDEX, CS_PARAM_WRITABLE);
  g_object_class_install_properties (object_class, G_N_ELEMENTS (properties), properties);

  changed_signal =
    g_signal_new ("changed", CS_TYPE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
cs_selection_init (CsSelection *self)
{
  self->elements = g_array_new (FALSE, FALSE, sizeof (CsElement));
  self->plane = CS_NO_INDEX;
}

CsSelection *
cs_selection_new (void)
{
  return g_object_new (CS_TYPE_SELECTION, NULL);
}

/* Leaves out what the scene does not have. The only selected item leaves its actor selected when it goes.
 * Returns whether anything changed. */
static gboolean
clamp (CsSelection *self)
{
  guint n_before = self->elements->len, n_kept = 0;
  gboolean changed = FALSE;

  for (guint i = 0; i < n_before; i++) {
    CsElement element = g_array_index (self->elements, CsElement, i);

    if (self->scene == NULL || element.actor >= self->scene->actors.len)
      continue;
    if (element.index != CS_NO_INDEX &&
        element.index >=
          cs_actor_count_elements (cs_scene_get_actor (self->scene, element.actor), element.kind)) {
      if (n_before > 1)
        continue;
      element = cs_element_for_actor (element.actor);
      changed = TRUE;
    }
    g_array_index (self->elements, CsElement, n_kept++) = element;
  }
  g_array_set_size (self->elements, n_kept);
  return changed || n_kept < n_before;
}

void
cs_selection_set_scene (CsSelection *self, CsScene *scene)
{
  cs_scene_set (&self->scene, scene);
  if (clamp (self))
    notify (self, PROP_ELEMENTS);
}

const GArray *
cs_selection_get_elements (CsSelection *self)
{
  return self->elements;
}

CsElement
cs_selection_get_main (CsSelection *self)
{
  return self->elements->len > 0 ? g_array_index (self->elements, CsElement, self->elements->len - 1)
                                 : CS_ELEMENT_NONE;
}

static void
replace (CsSelection *self, const CsElement *elements, guint count, guint plane)
{
  g_array_append_vals (g_array_set_size (self->elements, 0), elements, count);
  clamp (self);
  g_object_freeze_notify (G_OBJECT (self));
  cs_selection_set_plane (self, plane);
  notify (self, PROP_ELEMENTS);
  g_object_thaw_notify (G_OBJECT (self));
}

void
cs_selection_set (CsSelection *self, CsElement element)
{
  replace (self, &element, 1, CS_NO_INDEX);
}

void
cs_selection_set_many (CsSelection *self, const CsElement *elements, guint count)
{
  replace (self, elements, count, CS_NO_INDEX);
}

void
cs_selection_restore (CsSelection *self, CsElement element)
{
  replace (self, &element, 1, self->plane);
}

void
cs_selection_toggle (CsSelection *self, CsElement element)
{
  g_autoptr (GArray) wanted = g_array_copy (self->elements);
  CsElement main = cs_selection_get_main (self);
  gboolean is_beside_main = element.actor == main.actor && main.index != CS_NO_INDEX;
  guint position = 0;

  if (element.actor == CS_NO_INDEX)
    return;

  /* Entities are selected together as wholes. Otherwise only items of one attachment go together. */
  if (cs_scene_has (self->scene, CS_TRAIT_ENTITIES) && !is_beside_main) {
    element = cs_element_for_actor (element.actor);
    if (main.index != CS_NO_INDEX)
      g_array_append_vals (g_array_set_size (wanted, 0), (CsElement[]){ cs_element_for_actor (main.actor) },
                           1);
  } else if (!is_beside_main || element.index == CS_NO_INDEX || element.kind != main.kind) {
    g_array_set_size (wanted, 0);
  }

  while (position < wanted->len && !cs_element_equal (g_array_index (wanted, CsElement, position), element))
    position++;
  if (position < wanted->len)
    g_array_remove_index (wanted, position);
  else
    g_array_append_val (wanted, element);
  cs_selection_set_many (self, (const CsElement *) wanted->data, wanted->len);
}

guint
cs_selection_get_subject (CsSelection *self)
{
  return self->scene != NULL && cs_scene_has (self->scene, CS_TRAIT_ONE_SUBJECT)
           ? 0
           : cs_selection_get_main (self).actor;
}

GArray *
cs_selection_list_shapes (CsSelection *self)
{
  GArray *shapes = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->elements->len; i++) {
    guint shape = cs_element_get_shape (g_array_index (self->elements, CsElement, i));

    if (shape != CS_NO_INDEX)
      g_array_append_val (shapes, shape);
  }
  if (shapes->len == 0 && self->elements->len == 1 && cs_scene_has (self->scene, CS_TRAIT_ENTITIES) &&
      cs_actor_count_elements (cs_scene_get_actor (self->scene, cs_selection_get_subject (self)),
                               CS_ATTACHMENT_COLLIDER) == 1)
    g_array_append_vals (shapes, &(guint){ 0 }, 1);
  return shapes;
}

const CsShape *
cs_selection_get_shape (CsSelection *self)
{
  g_autoptr (GArray) shapes = cs_selection_list_shapes (self);

  if (shapes->len != 1)
    return NULL;
  return &cs_scene_get_actor (self->scene, cs_selection_get_subject (self))
            ->collider->shapes[g_array_index (shapes, guint, 0)];
}

const CsShape *
cs_selection_get_volume (CsSelection *self)
{
  return self->scene != NULL && cs_scene_has (self->scene, CS_TRAIT_VOLUMES) ? cs_selection_get_shape (self)
                                                                             : NULL;
}

guint
cs_selection_get_plane (CsSelection *self)
{
  const CsShape *volume = cs_selection_get_volume (self);

  return volume != NULL && self->plane < volume->convex.n_planes ? self->plane : CS_NO_INDEX;
}

void
cs_selection_set_plane (CsSelection *self, guint plane)
{
  if (plane == self->plane)
    return;
  self->plane = plane;
  notify (self, PROP_PLANE);
}

gboolean
cs_selection_get_with_twins (CsSelection *self)
{
  return self->with_twins;
}

void
cs_selection_set_with_twins (CsSelection *self, gboolean with_twins)
{
  self->with_twins = with_twins;
}
