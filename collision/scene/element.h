/* What a selection or a diagnostic points at. */
#pragma once

#include "collision/base/index.h"

/* The kinds of data that an actor can have. For a building part, each has a file of its own. */
typedef enum {
  CS_ATTACHMENT_GEOMETRY,
  CS_ATTACHMENT_COLLIDER,
  CS_ATTACHMENT_CONNECTORS,
} CsAttachmentKind;

#define CS_N_ATTACHMENT_KINDS (CS_ATTACHMENT_CONNECTORS + 1)

/* An actor, or one item of one of its attachments, such as the third shape of its collider. */
typedef struct {
  guint actor; /* Its index in the scene, or CS_NO_INDEX for nothing */
  CsAttachmentKind kind;
  guint index; /* Within the attachment, or CS_NO_INDEX for the actor as a whole */
} CsElement;

#define CS_ELEMENT_NONE ((CsElement){ CS_NO_INDEX, CS_ATTACHMENT_GEOMETRY, CS_NO_INDEX })

static inline CsElement
cs_element_for_actor (guint actor)
{
  return (CsElement){ actor, CS_ATTACHMENT_GEOMETRY, CS_NO_INDEX };
}

static inline CsElement
cs_element_for_shape (guint actor, guint shape)
{
  return (CsElement){ actor, CS_ATTACHMENT_COLLIDER, shape };
}

/* The index of the collider's shape that @element is, or CS_NO_INDEX if it is something else. */
static inline guint
cs_element_get_shape (CsElement element)
{
  return element.kind == CS_ATTACHMENT_COLLIDER ? element.index : CS_NO_INDEX;
}

static inline CsElement
cs_element_for_connector (guint actor, guint connector)
{
  return (CsElement){ actor, CS_ATTACHMENT_CONNECTORS, connector };
}

/* The index of the connector that @element is, or CS_NO_INDEX if it is something else. */
static inline guint
cs_element_get_connector (CsElement element)
{
  return element.kind == CS_ATTACHMENT_CONNECTORS ? element.index : CS_NO_INDEX;
}

static inline gboolean
cs_element_equal (CsElement a, CsElement b)
{
  return a.actor == b.actor && a.index == b.index && (a.index == CS_NO_INDEX || a.kind == b.kind);
}
