#include "importers/format/output.h"

#include "collision/scene/bsp-model.h"

#include <glib/gi18n-lib.h>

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
      N_ ("Colliders that the game's components cannot hold, so only Colliderscope's own has the change"),
    [CS_LOSS_VOLUME] = N_ ("Volumes written without their surface types, and closed where they were open"),
    [CS_LOSS_NO_HANDLE] = N_ ("Collision volumes left out, since no name was given for their handle"),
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
  if (output->is_untried)
    g_strv_builder_add (builder, _ ("This output has not been tried in the game."));
  return g_strv_builder_end (builder);
}
