/* The glyphs of connectors. Each is put together from a few small surfaces that the whole picture shares. */
#pragma once

#include "collision/joints/connector.h"
#include "src/render/picture.h"

typedef struct CsGlyphs CsGlyphs;

CsGlyphs *cs_glyphs_new (void);
void cs_glyphs_free (CsGlyphs *glyphs);

/* Adds the glyph of @connector, which is in the picture's space. With @shows_through it is also drawn, paler,
 * where something hides it. */
void cs_glyphs_paint (const CsGlyphs *glyphs, CsPicture *picture, const CsConnector *connector,
                      gboolean shows_through);

/* Blue for one that enters, magenta for one that takes, and teal for a hinge, a ball and the like. */
CsColor cs_connector_color (const CsConnector *connector);

/* The map from the cube that spans -1 to 1 onto a box around the glyph. */
CsTransform cs_glyph_frame (const CsConnector *connector);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsGlyphs, cs_glyphs_free)
