#include "importers/format/output.h"

#include "collision/scene/bsp-model.h"

#include <glib/gi18n-lib.h>

gboolean
cs_output_has_losses (const CsOutput *output)
{
  for (CsLoss loss = 0; loss < CS_N_LOSSES; loss++) {
    if (output->losses[loss] > 0 && loss != CS_LOSS_SPLIT)
      return TRUE;
  }
  return output->bsp_depth > CS_BSP_SAFE_DEPTH;
}

GStrv
cs_output_describe_losses (const CsOutput *output)
{
  static const char *const texts[CS_N_LOSSES] = {
    [CS_LOSS_SHAPE] = N_ ("Shapes of a kind that the format cannot hold, left out"),
    [CS_LOSS_APPROXIMATED] = N_ ("Sheared or stretched shapes that the format cannot hold, approximated"),
    [CS_LOSS_INVALID] = N_ ("Invalid shapes, left out"),
    [CS_LOSS_DISABLED] = N_ ("Disabled colliders, which the format cannot hold, left out"),
    [CS_LOSS_TRIGGER] = N_ ("Triggers that the format cannot hold, written as solid"),
    [CS_LOSS_BODY] = N_ ("Rigid bodies that the format cannot hold as they are"),
    [CS_LOSS_MESH] = N_ ("Rendered meshes that the format cannot refer to, left out"),
    [CS_LOSS_MESH_PATH] = N_ ("Mesh paths that still start from the original's project folder"),
    [CS_LOSS_HIERARCHY] = N_ ("Actors whose parent the format cannot hold, placed directly in the world"),
    [CS_LOSS_FOREIGN] = N_ ("Keys and components that only the original format has, left out"),
    [CS_LOSS_UNSEEN] =
      N_ ("Colliders that the game also makes from a component of its own, which was left as it is"),
    [CS_LOSS_VOLUME] = N_ ("Volumes written without their surface types, and closed where they were open"),
    [CS_LOSS_NO_HANDLE] = N_ ("Collision volumes left out, since no name was given for their handle"),
    [CS_LOSS_SPLIT] =
      N_ ("Further shapes written as entities of their own, since the engine takes one an entity"),
    [CS_LOSS_SPLIT_DYNAMIC] = N_ ("Dynamic bodies whose shapes are now separate bodies, which will not move "
                                  "as one and may push each other apart"),
    [CS_LOSS_NAME_CHANGED] =
      N_ ("Names whose quotes or backslashes the engine cannot read, written with other characters"),
    [CS_LOSS_NAME_OMITTED] =
      N_ ("Names left out, since the file does not show which version of Bevy it is for"),
    [CS_LOSS_MERGED] =
      N_ ("Colliders written as one hollow mesh, since Avian cannot put a mesh among other shapes"),
    [CS_LOSS_NEEDS_AVIAN] =
      N_ ("Components of Avian added to a scene that had none, which loads only if the game uses Avian"),
    [CS_LOSS_TOO_MANY] =
      N_ ("Entities beyond the 4,096 that the engine holds, so that it will not load the scene"),
  };
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (CsLoss loss = 0; loss < CS_N_LOSSES; loss++) {
    g_autofree char *text = g_strdup_printf ("%s: %u.", _ (texts[loss]), output->losses[loss]);

    if (output->losses[loss] > 0)
      g_strv_builder_add (builder, text);
  }
  if (output->bsp_depth > CS_BSP_SAFE_DEPTH) {
    g_autofree char *cause = cs_bsp_describe_excess (output->bsp_depth);
    g_autofree char *text = g_strconcat (cause, ".", NULL);

    g_strv_builder_add (builder, text);
  }
  if (output->has_own_types)
    g_strv_builder_add (builder,
                        _ ("A game will not load this scene, since it has Colliderscope's own components. "
                           "Export for Avian, with --avian, to write one that it will."));
  if (output->is_untried)
    g_strv_builder_add (builder, _ ("This output has not been tried in the game."));
  return g_strv_builder_end (builder);
}
