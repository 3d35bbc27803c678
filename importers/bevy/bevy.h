/* Bevy's .scn.ron scenes, with the components of the Avian physics engine and Colliderscope's own.
 * docs/scenes.md describes them. */
#pragma once

#include "importers/bevy/components.h"
#include "importers/format/format.h"

extern const CsFormat cs_bevy_format;

/* What a scene for @game can hold. One that lacks Colliderscope's own components never gains them. */
CsFormatCaps cs_bevy_caps_for (const CsBevyGame *game);

/* Those of a scene that has Colliderscope's own components. */
extern const CsFormatCaps cs_bevy_caps;

/* The version of Colliderscope's own components. */
#define CS_BEVY_FORMAT_VERSION 1

CsScene *cs_bevy_read (CsImport import, const char *path, GError **error);

/* The .scn.ron for @scene. If it was read from one, only the text of what has been edited changes. */
GBytes *cs_bevy_write (const CsScene *scene, CsOutput *output, GError **error);
