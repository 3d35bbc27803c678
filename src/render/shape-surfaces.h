/* The surfaces that stand for collision shapes. Shapes of one form share a surface, which is stretched to
 * fit.
 */
#pragma once

#include "src/render/surface.h"

typedef struct CsForms CsForms;

CsForms *cs_forms_new (void);
void cs_forms_free (CsForms *forms);

/* A surface that fills the cube from -1 to 1 as @shape fills its envelope. A static mesh gives the cube
 * itself. It belongs to @forms. */
CsSurface *cs_forms_get (CsForms *forms, const CsShape *shape);

/* A diamond in that cube. */
CsSurface *cs_forms_get_marker (CsForms *forms);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsForms, cs_forms_free)
