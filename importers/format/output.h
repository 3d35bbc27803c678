/* What every writer is told, and how it says what it had to leave out. */
#pragma once

#include "collision/scene/format-options.h"

typedef enum {
  CS_EXPORT_PLAIN = 0,
  CS_EXPORT_OVERLAY = 1 << 0, /* With the parts themselves, transparent */
} CsExportFlags;

/* What a format may be unable to hold. */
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
  CS_N_LOSSES,
} CsLoss;

typedef struct {
  const char *path;
  CsExportFlags flags;
  const char *handle; /* For a .3do: the name of its collision tree. With NULL it has none */
  CsFormatOptions options;

  guint losses[CS_N_LOSSES]; /* How often each came up */
  guint bsp_depth;           /* Of a .3do's tree */
  gboolean is_untried;       /* The program that the file is for has never read one of ours */
} CsOutput;

/* A translated sentence for each kind of loss that there was. */
GStrv cs_output_describe_losses (const CsOutput *output);
