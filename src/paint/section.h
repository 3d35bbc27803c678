/* The cap of a section: the plastic that its plane cuts, filled and outlined. */
#pragma once

#include "collision/scene/scene.h"
#include "src/render/picture.h"

/* Adds the cap of @part in @paint, if @section cuts it. It lies a little behind the plane, so that the caps
 * of boxes cover it. */
void cs_picture_add_cap (CsPicture *picture, const CsActor *part, CsPlane section, CsPaint paint);

/* The plane across @axis at @position that cuts away the side of @towards_viewer. @bounds are the scene's. */
CsPlane cs_section_new (int axis, float position, CsVec3 towards_viewer, CsAabb bounds);
