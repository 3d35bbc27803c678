/* What the readers and writers of .ase and .3do files, the trackside objects of Grand Prix Legends, have in
 * common. */
#pragma once

#include "importers/format/level-file.h"

/* Metres, in a right-handed space with Z up. */
#define CS_OBJECT_UNITS ((CsUnits){ { 0, 0, 1 }, 1, 1, 0.5f, "m" })

#define CS_OBJECT_TRAITS \
  (CS_LEVEL_TRAITS | CS_TRAIT_VOLUMES | CS_TRAIT_SOLID_MESHES | CS_TRAIT_ONE_SUBJECT | CS_TRAIT_CAN_PROBE)

/* A format option: the BSP tree has only the planes of the clippers and the polygons. */
#define CS_GPL_MANUAL_PLANES "manual-planes"

static inline CsBspPlanes
cs_object_get_planes (CsFormatOptions options)
{
  return cs_format_options_has (options, CS_GPL_MANUAL_PLANES) ? CS_BSP_MANUAL : CS_BSP_AUTOMATIC;
}

/* Turns an empty level into a trackside object, by giving it a CsBspModel. */
void cs_object_begin (CsScene *level, const char *description);

/* Adds an actor at the origin. @name and @mesh may be NULL. */
void cs_object_add_actor (CsScene *level, const char *name, guint line, CsMesh *mesh);

/* Call this once the soup is complete. It computes the bounds of the object and the limits of @volumes, and
 * makes @volumes the first actor's collider. */
void cs_object_set_volumes (CsScene *level, CsColliderDesc *volumes);

/* Sets G_IO_ERROR_MESSAGE_TOO_LARGE and returns FALSE if @count is above CS_MAX_VOLUMES. */
gboolean cs_object_check_volumes (guint64 count, GError **error);

/* A new BSP tree for the geometry of any scene, in CS_OBJECT_UNITS. Returns NULL if cancelled or beyond the
 * limits. */
CsBsp *cs_scene_build_bsp (const CsScene *scene, CsBspPlanes planes, CsWork work, GError **error);
