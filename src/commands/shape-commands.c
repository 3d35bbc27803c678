#include "src/commands/shape-commands.h"

#include "collision/fit/fit.h"
#include "collision/fit/trim.h"
#include "collision/fit/twins.h"
#include "collision/health/shape-health.h"
#include "collision/shapes/shape-edit.h"
#include "collision/shapes/volume.h"

#include <glib/gi18n-lib.h>

static const CsScene *
scene_of (CsDocument *document)
{
  return cs_document_get_analysis (document)->scene;
}

static const CsActor *
subject_of (CsDocument *document)
{
  return cs_scene_get_actor (scene_of (document),
                             cs_selection_get_subject (cs_document_get_selection (document)));
}

static CsColliderDesc *
copy_collider (CsDocument *document)
{
  return cs_edit_copy_collider (document, cs_selection_get_subject (cs_document_get_selection (document)));
}

/* Sets @desc, and selects its shapes from @first_selected on, unless that is CS_NO_INDEX. */
static void
commit (CsDocument *document, const char *label, CsColliderDesc *desc, guint first_selected)
{
  guint actor = cs_selection_get_subject (cs_document_get_selection (document));
  gboolean is_level = cs_scene_has (scene_of (document), CS_TRAIT_ENTITIES);
  g_autoptr (GArray) selected = g_array_new (FALSE, FALSE, sizeof (CsElement));

  cs_editor_begin (cs_document_get_editor (document), label);
  cs_edit_set_collider (document, actor, is_level && cs_collider_desc_is_blank (desc) ? NULL : desc);
  for (guint i = first_selected; i < desc->n_shapes; i++)
    g_array_append_vals (selected, (CsElement[]){ cs_element_for_shape (actor, i) }, 1);
  if (selected->len > 0)
    cs_selection_set_many (cs_document_get_selection (document), &g_array_index (selected, CsElement, 0),
                           selected->len);
  else if (first_selected != CS_NO_INDEX)
    cs_selection_set (cs_document_get_selection (document), cs_element_for_actor (actor));
  cs_editor_end (cs_document_get_editor (document));
}

/* A first box fills the actor's mesh, and later ones sit small in its middle. */
static CsShape
starting_box (const CsScene *scene, const CsActor *actor, gboolean is_first)
{
  CsAabb bounds = actor->mesh != NULL ? actor->mesh->bounds : CS_AABB_EMPTY;
  CsVec3 usual = cs_vec3_splat (scene->caps.units.shape_size), unknown = cs_vec3_splat (NAN), half;

  if (cs_scene_has (scene, CS_TRAIT_VOLUMES))
    return cs_shape_box (
      cs_aabb_center (scene->bsp_model->bounds),
      cs_vec3_max (cs_aabb_half (scene->bsp_model->bounds), cs_vec3_splat (CS_LEAST_SIZE)));
  if (cs_aabb_is_empty (bounds))
    return cs_shape_box (cs_vec3_splat (0), usual);
  half = cs_aabb_half (bounds);
  if (actor->is_part)
    half = cs_vec3_max (cs_vec3_sub (half, cs_vec3_splat (CS_FIT_STUDIO_INSET)), cs_vec3_scale (half, 0.4f));
  half = cs_vec3_max (is_first ? half : cs_vec3_min (half, usual), cs_vec3_splat (CS_LEAST_SIZE));
  return cs_shape_box (cs_vec3_tidy (unknown, cs_aabb_center (bounds)), cs_vec3_tidy (unknown, half));
}

void
cs_edit_add_shape (CsDocument *document)
{
  g_autoptr (CsColliderDesc) desc = copy_collider (document);

  cs_collider_desc_add (desc, starting_box (scene_of (document), subject_of (document), desc->n_shapes == 0));
  commit (document, _ ("Add Box"), desc, desc->n_shapes - 1);
}

void
cs_edit_duplicate_shapes (CsDocument *document)
{
  g_autoptr (GArray) shapes = cs_selection_list_shapes (cs_document_get_selection (document));
  g_autoptr (CsColliderDesc) desc = copy_collider (document);

  for (guint i = 0; i < shapes->len; i++) {
    CsShape copy = cs_shape_copy (&desc->shapes[g_array_index (shapes, guint, i)]);

    copy.line = copy.record = 0;
    cs_collider_desc_add (desc, copy);
  }
  commit (document, _ ("Duplicate"), desc, desc->n_shapes - shapes->len);
}

static void
remove_marked (CsColliderDesc *desc, const gboolean *marked)
{
  guint n_kept = 0;

  for (guint i = 0; i < desc->n_shapes; i++) {
    if (marked == NULL || marked[i])
      cs_shape_clear (&desc->shapes[i]);
    else
      desc->shapes[n_kept++] = desc->shapes[i];
  }
  desc->n_shapes = n_kept;
}

void
cs_edit_delete_shapes (CsDocument *document)
{
  g_autoptr (GArray) shapes = cs_selection_list_shapes (cs_document_get_selection (document));
  g_autoptr (CsColliderDesc) desc = copy_collider (document);
  g_autofree gboolean *marked = g_new0 (gboolean, desc->n_shapes + 1);

  for (guint i = 0; i < shapes->len; i++)
    marked[g_array_index (shapes, guint, i)] = TRUE;
  if (shapes->len == 1 && cs_selection_get_with_twins (cs_document_get_selection (document))) {
    g_autoptr (GArray) twins = cs_twins_find (desc, g_array_index (shapes, guint, 0));

    for (guint i = 0; i < twins->len; i++)
      marked[g_array_index (twins, CsTwin, i).shape] = TRUE;
  }
  remove_marked (desc, marked);
  commit (document, _ ("Delete"), desc, desc->n_shapes);
}

void
cs_edit_mirror_shapes (CsDocument *document, int axis)
{
  g_autoptr (GArray) shapes = cs_selection_list_shapes (cs_document_get_selection (document));
  g_autoptr (CsColliderDesc) desc = copy_collider (document);
  CsTransform mirror = cs_transform_scaling (cs_vec3_with (cs_vec3_splat (1), axis, -1));

  for (guint i = 0; i < shapes->len; i++)
    cs_shape_move (&desc->shapes[g_array_index (shapes, guint, i)], &mirror);
  commit (document, _ ("Mirror"), desc, CS_NO_INDEX);
}

static void
put_shape (CsColliderDesc *desc, guint index, CsShape shape)
{
  shape.line = desc->shapes[index].line;
  shape.record = desc->shapes[index].record;
  cs_shape_clear (&desc->shapes[index]);
  desc->shapes[index] = shape;
}

void
cs_edit_replace_shape (CsDocument *document, CsShape shape, const char *label)
{
  g_autoptr (GArray) shapes = cs_selection_list_shapes (cs_document_get_selection (document));
  g_autoptr (CsColliderDesc) desc = copy_collider (document);

  put_shape (desc, g_array_index (shapes, guint, 0), shape);
  if (cs_selection_get_with_twins (cs_document_get_selection (document)))
    cs_twins_follow (subject_of (document)->collider, desc, g_array_index (shapes, guint, 0));
  commit (document, label, desc, CS_NO_INDEX);
}

static CsShape
shape_of_type (const CsScene *scene, const CsActor *actor, guint index, CsShapeType type)
{
  CsBox envelope = cs_shape_envelope (&actor->collider->shapes[index], scene->caps.units.shape_size);

  if (type == CS_SHAPE_CONVEX)
    return starting_box (scene, actor, TRUE);
  return type == CS_SHAPE_MESH ? cs_shape_rendered (actor->mesh) : cs_shape_from_envelope (type, &envelope);
}

void
cs_edit_convert_shape (CsDocument *document, CsShapeType type)
{
  g_autoptr (GArray) shapes = cs_selection_list_shapes (cs_document_get_selection (document));

  cs_edit_replace_shape (
    document,
    shape_of_type (scene_of (document), subject_of (document), g_array_index (shapes, guint, 0), type),
    _ ("Change Shape"));
}

void
cs_edit_set_switches (CsDocument *document, gboolean enabled, gboolean trigger)
{
  g_autoptr (CsColliderDesc) desc = copy_collider (document);

  desc->enabled = enabled;
  desc->trigger = trigger;
  commit (document, _ ("Change Collider"), desc, CS_NO_INDEX);
}

static void
remove_duplicates (CsColliderDesc *desc)
{
  g_autoptr (GHashTable) seen = cs_box_set_new ();
  g_autofree gboolean *marked = g_new0 (gboolean, desc->n_shapes + 1);

  for (guint i = 0; i < desc->n_shapes; i++)
    marked[i] = desc->shapes[i].type == CS_SHAPE_BOX && cs_collider_desc_is_usable (desc, i) &&
                !g_hash_table_add (seen, &desc->shapes[i]);
  remove_marked (desc, marked);
}

/* A box that is nowhere in the plastic goes altogether. */
static void
trim (CsDocument *document, CsColliderDesc *desc, guint index)
{
  g_autofree gboolean *goes = g_new0 (gboolean, desc->n_shapes);

  goes[index] = !cs_fit_trim_box (&desc->shapes[index].box, subject_of (document)->mesh);
  remove_marked (desc, goes);
  commit (document, cs_repair_label (CS_REPAIR_TRIM), desc, goes[index] ? desc->n_shapes : CS_NO_INDEX);
}

void
cs_edit_repair (CsDocument *document, CsElement culprit, CsRepair repair)
{
  g_autoptr (CsColliderDesc) desc = NULL;

  cs_selection_set (cs_document_get_selection (document), culprit);
  desc = copy_collider (document);
  if (repair == CS_REPAIR_TRIM && cs_element_get_shape (culprit) < desc->n_shapes) {
    trim (document, desc, culprit.index);
    return;
  }
  if (repair == CS_REPAIR_DUPLICATES)
    remove_duplicates (desc);
  else if (repair == CS_REPAIR_RESET && cs_element_get_shape (culprit) < desc->n_shapes)
    put_shape (desc, cs_element_get_shape (culprit),
               shape_of_type (scene_of (document), subject_of (document), cs_element_get_shape (culprit),
                              desc->shapes[cs_element_get_shape (culprit)].type));
  for (guint i = 0; i < desc->n_shapes && (repair == CS_REPAIR_SIGNS || repair == CS_REPAIR_AXES); i++) {
    if (desc->shapes[i].type == CS_SHAPE_BOX)
      cs_box_repair (&desc->shapes[i].box,
                     cs_shape_faults (&desc->shapes[i]) &
                       (repair == CS_REPAIR_SIGNS ? CS_FAULT_NEGATIVE_SIZE : CS_FAULT_AXES));
  }
  for (guint i = 0; i < desc->n_shapes; i++) {
    if (cs_shape_is_volume (&desc->shapes[i]) && repair == CS_REPAIR_NORMALS)
      cs_volume_normalize (&desc->shapes[i].convex);
    else if (cs_shape_is_volume (&desc->shapes[i]) && repair == CS_REPAIR_PLANE_SIGNS)
      desc->shapes[i].convex.negated = FALSE;
  }
  commit (document, cs_repair_label (repair), desc,
          repair == CS_REPAIR_DUPLICATES ? desc->n_shapes : CS_NO_INDEX);
}

void
cs_edit_use_generated (CsDocument *document, const CsColliderDesc *generated)
{
  g_autoptr (CsColliderDesc) desc = copy_collider (document);

  remove_marked (desc, NULL);
  for (guint i = 0; i < generated->n_shapes; i++)
    cs_collider_desc_add (desc, generated->shapes[i]);
  commit (document, _ ("Generate Collider"), desc, desc->n_shapes);
}
