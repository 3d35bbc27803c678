/* What is selected in a scene: some shapes of one actor, or some actors.
 *
 * Properties:
 *   elements  GArray of CsElement, with the main one last
 *   plane     guint: the selected plane of the one selected volume, or CS_NO_INDEX
 *
 * Signals:
 *   changed ()  Once after any of them has changed. */
#pragma once

#include "collision/scene/scene.h"

#include <glib-object.h>

#define CS_TYPE_SELECTION (cs_selection_get_type ())
G_DECLARE_FINAL_TYPE (CsSelection, cs_selection, CS, SELECTION, GObject)

CsSelection *cs_selection_new (void);

/* Moves on to another version of the scene, and leaves out what that does not have. */
void cs_selection_set_scene (CsSelection *self, CsScene *scene);

const GArray *cs_selection_get_elements (CsSelection *self);

/* The one that was selected last, or CS_ELEMENT_NONE. */
CsElement cs_selection_get_main (CsSelection *self);

/* Setting the selection leaves out what the scene does not have, and deselects any plane. */
void cs_selection_set (CsSelection *self, CsElement element);
void cs_selection_set_many (CsSelection *self, const CsElement *elements, guint count);

/* Like cs_selection_set(), but a selected plane stays so if the volume has it. For undoing a step. */
void cs_selection_restore (CsSelection *self, CsElement element);

/* Adds @element, or takes it away. One that does not go with the others replaces them. */
void cs_selection_toggle (CsSelection *self, CsElement element);

/* The actor that the inspector is about: the scene's one subject, or the main selected actor. May be
 * CS_NO_INDEX. */
guint cs_selection_get_subject (CsSelection *self);

/* The indices, as guint, of the subject's selected shapes. An entity that has only one need not select it. */
GArray *cs_selection_list_shapes (CsSelection *self);

/* The selected shape if there is exactly one, and else NULL. cs_selection_get_volume() also gives NULL unless
 * it is a collision volume. */
const CsShape *cs_selection_get_shape (CsSelection *self);
const CsShape *cs_selection_get_volume (CsSelection *self);

guint cs_selection_get_plane (CsSelection *self);
void cs_selection_set_plane (CsSelection *self, guint plane);

/* Whether an edit to a single selected box is made to its mirror images and repeats as well. */
gboolean cs_selection_get_with_twins (CsSelection *self);
void cs_selection_set_with_twins (CsSelection *self, gboolean with_twins);
