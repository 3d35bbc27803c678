/* A scene's actors as the rows of a tree of its submodels. Its items are blank: rows are known by position.
 */
#pragma once

#include "collision/scene/scene.h"

#include <gio/gio.h>

typedef enum {
  CS_ROW_ACTOR,
  CS_ROW_SUBMODEL,
  CS_ROW_FLEXIBLE, /* A flexible part, whose segments have no rows */
} CsOutlineRowKind;

typedef struct {
  guint index; /* Of the group or the actor */
  guint depth;
  CsOutlineRowKind kind;
} CsOutlineRow;

#define CS_TYPE_OUTLINE_LIST (cs_outline_list_get_type ())
G_DECLARE_FINAL_TYPE (CsOutlineList, cs_outline_list, CS, OUTLINE_LIST, GObject)

/* It keeps a reference to @scene, which may be NULL. With @keep_open, it is the same scene read again. */
void cs_outline_list_set_scene (CsOutlineList *self, CsScene *scene, gboolean keep_open);

CsOutlineRow cs_outline_list_get_row (CsOutlineList *self, guint position);
gboolean cs_outline_list_is_open (CsOutlineList *self, guint group);

/* Opens or closes the group at @position. */
void cs_outline_list_toggle (CsOutlineList *self, guint position);

/* Opens the groups around @actor, and returns its position. */
guint cs_outline_list_reveal (CsOutlineList *self, guint actor);
