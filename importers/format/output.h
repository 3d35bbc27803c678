/* The settings that are passed to every format's writer, and its report of what it had to leave out. */
#pragma once

#include "collision/scene/format-options.h"

typedef enum {
  CS_EXPORT_PLAIN = 0,
  CS_EXPORT_OVERLAY = 1 << 0, /* With the parts themselves, transparent */
} CsExportFlags;

/* What a format may be unable to hold. cs_output_describe_losses() has a sentence on each. */
typedef enum {
  CS_LOSS_SHAPE,
  CS_LOSS_APPROXIMATED,
  CS_LOSS_INVALID,
  CS_LOSS_DISABLED,
  CS_LOSS_TRIGGER,
  CS_LOSS_BODY,
  CS_LOSS_MESH,
  CS_LOSS_MESH_PATH,
  CS_LOSS_HIERARCHY,
  CS_LOSS_FOREIGN,
  CS_LOSS_UNSEEN,
  CS_LOSS_VOLUME,
  CS_LOSS_NO_HANDLE,
  CS_LOSS_SPLIT,
  CS_LOSS_SPLIT_DYNAMIC,
  CS_LOSS_NAME_CHANGED,
  CS_LOSS_NAME_OMITTED,
  CS_LOSS_MERGED,
  CS_LOSS_NEEDS_AVIAN,
  CS_LOSS_TOO_MANY,
  CS_N_LOSSES,
} CsLoss;

typedef struct {
  const char *path;
  CsExportFlags flags;
  const char *handle; /* For a .3do: the name of its collision tree. With NULL it has none */
  CsFormatOptions options;

  guint losses[CS_N_LOSSES]; /* Set by the writer: how often each CsLoss occurred */
  guint bsp_depth;           /* Set by the writer: the depth of a .3do's BSP tree */
  gboolean is_untried;       /* Set by the writer: this format's output has never been tried in the game */
  gboolean has_own_types;    /* Set by the writer: the file has components that no game knows */
} CsOutput;

/* Whether the file lacks anything that the scene has, or may behave otherwise in the game. */
gboolean cs_output_has_losses (const CsOutput *output);

/* A translated sentence for each kind of loss that there was, and for whatever else the user should know. */
GStrv cs_output_describe_losses (const CsOutput *output);
