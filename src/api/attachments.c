/* The collider and the connectors of a part. */
#include "importers/catalog/generate.h"
#include "importers/io/problem.h"
#include "src/api/parts.h"

#include <glib/gi18n-lib.h>

/* Fails if some of the file of @attachment, which may be NULL, could not be used. */
static bool
check_whole (const CsAttachment *attachment, ColliderscopeError **error)
{
  for (guint i = 0; attachment != NULL && i < attachment->problems.len; i++) {
    if (cs_problem_is_loss (attachment->problems.items[i])) {
      g_autofree char *message = cs_describe_diagnostic (attachment->problems.items[i]);

      return cs_fail (error, COLLIDERSCOPE_ERROR_FILE, "%s", message);
    }
  }
  return true;
}

static bool
check_usable (const CsColliderDesc *collider, ColliderscopeError **error)
{
  for (guint i = 0; collider != NULL && i < collider->n_shapes; i++) {
    if (!cs_collider_desc_is_usable (collider, i)) {
      g_autofree char *message = cs_describe_problem (collider->base.file, collider->shapes[i].line,
                                                      _ ("The size or the axes of this box cannot be used"));

      return cs_fail (error, COLLIDERSCOPE_ERROR_FILE, "%s", message);
    }
  }
  return true;
}

static ColliderscopeBox *
write_boxes (const CsColliderDesc *collider, size_t *count)
{
  guint n_boxes = collider != NULL ? collider->n_shapes : 0;
  ColliderscopeBox *boxes = cs_result_new (n_boxes * sizeof *boxes, NULL);

  for (guint i = 0; i < n_boxes; i++) {
    const CsBox *box = &collider->shapes[i].box;

    cs_write_vector (box->center, boxes[i].center);
    cs_write_vector (cs_vec3_abs (box->half_extents), boxes[i].half_extents);
    for (int axis = 0; axis < 3; axis++)
      cs_write_vector (box->axes[axis], boxes[i].axes[axis]);
  }
  *count = n_boxes;
  return boxes;
}

static ColliderscopeConnector *
write_connectors (const CsConnectorSet *set, size_t *count)
{
  CsConnectors all = cs_connector_set_get_all (set);
  ColliderscopeConnector *connectors = cs_result_new (all.len * sizeof *connectors, NULL);

  for (guint i = 0; i < all.len; i++) {
    const CsConnector *own = &all.items[i];

    connectors[i] =
      (ColliderscopeConnector){ cs_connector_kind_name (own->kind), cs_connector_source_name (own->source),
                                .length = cs_write_number (own->length),
                                .radius = cs_write_number (own->radius) };
    cs_write_vector (own->frame.origin, connectors[i].position);
    cs_write_vector (cs_connector_direction (own), connectors[i].direction);
  }
  *count = all.len;
  return connectors;
}

ColliderscopeBox *
colliderscope_parts_read_collider (ColliderscopeParts *parts, const char *name, size_t *count,
                                   ColliderscopeError **error)
{
  const CsStockPart *part = CS_REQUIRE (count, error) ? cs_parts_find (parts, name, error) : NULL;

  if (part == NULL || !check_whole (cs_actor_get_attachment (&part->actor, CS_ATTACHMENT_COLLIDER), error) ||
      !check_usable (part->actor.collider, error))
    return NULL;
  return write_boxes (part->actor.collider, count);
}

ColliderscopeConnector *
colliderscope_parts_read_connectors (ColliderscopeParts *parts, const char *name, size_t *count,
                                     ColliderscopeError **error)
{
  const CsStockPart *part = CS_REQUIRE (count, error) ? cs_parts_find (parts, name, error) : NULL;

  if (part == NULL || !check_whole (cs_actor_get_attachment (&part->actor, CS_ATTACHMENT_CONNECTORS), error))
    return NULL;
  return write_connectors (part->actor.connectors, count);
}

static CsAttachment *
generate (ColliderscopeParts *parts, const char *name, CsAttachmentKind kind, ColliderscopeTask *task,
          ColliderscopeError **error)
{
  const CsStockPart *part = cs_parts_find (parts, name, error);
  g_autoptr (CsAttachment) generated = NULL;

  if (part == NULL)
    return NULL;
  generated = cs_generate_attachment (parts->index, &part->actor, (CsRecipe){ kind, CS_FIT_DEFAULTS },
                                      cs_task_get_work (task).progress);
  return cs_task_goes_on (task, error) ? g_steal_pointer (&generated) : NULL;
}

ColliderscopeBox *
colliderscope_parts_generate_collider (ColliderscopeParts *parts, const char *name, size_t *count,
                                       ColliderscopeTask *task, ColliderscopeError **error)
{
  g_autoptr (CsAttachment) generated =
    CS_REQUIRE (count, error) ? generate (parts, name, CS_ATTACHMENT_COLLIDER, task, error) : NULL;

  return generated != NULL ? write_boxes ((const CsColliderDesc *) generated, count) : NULL;
}

ColliderscopeConnector *
colliderscope_parts_generate_connectors (ColliderscopeParts *parts, const char *name, size_t *count,
                                         ColliderscopeError **error)
{
  g_autoptr (CsAttachment) generated =
    CS_REQUIRE (count, error) ? generate (parts, name, CS_ATTACHMENT_CONNECTORS, NULL, error) : NULL;

  return generated != NULL ? write_connectors ((const CsConnectorSet *) generated, count) : NULL;
}
