#include "importers/bevy/bevy.h"

#include "collision/scene/level.h"
#include "importers/bevy/options.h"
#include "importers/format/convert.h"
#include "importers/format/mesh-loader.h"

#include <glib/gi18n-lib.h>

const CsFormatCaps cs_bevy_caps = {
  .suffix = ".scn.ron",
  .units = CS_LEVEL_UNITS,
  .stores = CS_STORES_BOX | CS_STORES_ROUND | CS_STORES_MESH | CS_STORES_DISABLED | CS_STORES_TRIGGER |
            CS_STORES_BODY | CS_STORES_KINEMATIC | CS_STORES_POSE | CS_STORES_ACTORS,
  .traits = CS_LEVEL_TRAITS,
  .clash_slop = CS_LEVEL_SLOP,
};

CsFormatCaps
cs_bevy_caps_for (const CsBevyGame *game)
{
  static const CsRefusal refusals[] = {
    { CS_STORES_ANYTHING, N_ ("This scene is for a physics engine whose colliders cannot be written to a "
                              "scene file. Export it for Avian to give it some.") },
    { 0 },
  };
  CsFormatCaps caps = cs_bevy_caps;

  if (game->has_own_types)
    return caps;
  caps.scaling = CS_SCALING_STRETCH;
  caps.embeds_meshes = TRUE;
  if (game->physics == CS_PHYSICS_RAPIER || game->physics == CS_PHYSICS_XPBD) {
    caps.stores = CS_STORES_BODY | CS_STORES_KINEMATIC | CS_STORES_POSE | CS_STORES_ACTORS;
    caps.refusals = refusals;
  }
  return caps;
}

/* The triangles of a mesh that has no file to be named by are written out, once for each placement. */
static GBytes *
write_within_limit (const CsScene *scene, CsOutput *output, GError **error)
{
  if (cs_scene_has (scene, CS_TRAIT_MANY_PARTS) && !cs_format_options_has (output->options, CS_BEVY_AVIAN) &&
      !cs_mesh_check_triangles (cs_scene_count_carried_triangles (scene), error))
    return NULL;
  return cs_bevy_write (scene, output, error);
}

const CsFormat cs_bevy_format = {
  .suffixes = { ".scn.ron" },
  .flags = CS_FORMAT_SCENE | CS_FORMAT_LEVEL,
  .caps = &cs_bevy_caps,
  .read = cs_bevy_read,
  .write = write_within_limit,
};
