/* The scene of the probe: a part, and something beside it. */
#pragma once

#include "importers/formats.h"

typedef enum {
  CS_PROBE_NONE,
  CS_PROBE_PART,
  CS_PROBE_SPHERE,
  CS_PROBE_POINT,
} CsProbeKind;

typedef struct {
  CsProbeKind kind;
  const char *part; /* Interned. A name in the libraries, or NULL for the first part again */
  float radius;
} CsProbeSpec;

/* The @first part, and what @spec asks for, which starts a stud's width away, along X. */
CsScene *cs_probe_scene_new (CsImport import, const CsScene *first, CsProbeSpec spec, GError **error);

/* A new scene with the volumes of @object, and a sphere or a point beside them. */
CsScene *cs_probe_scene_new_for_object (const CsScene *object, CsProbeSpec spec);
