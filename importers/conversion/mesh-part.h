/* Makes an LDraw part of a mesh from a CAD program, a 3D print or a scan. Any thread may call these. */
#pragma once

#include "collision/base/progress.h"
#include "collision/scene/connector-set.h"
#include "collision/shapes/mesh.h"

typedef enum {
  CS_UNIT_MM,
  CS_UNIT_CM,
  CS_UNIT_M,
  CS_UNIT_INCH,
  CS_UNIT_LDU,
  CS_N_UNITS,
} CsMeshUnit;

typedef enum {
  CS_UP_X,
  CS_UP_Y,
  CS_UP_Z,
  CS_UP_MINUS_X,
  CS_UP_MINUS_Y,
  CS_UP_MINUS_Z,
  CS_N_UPS,
} CsMeshUp;

/* How the numbers of a mesh file are meant. */
typedef struct {
  CsMeshUnit unit;
  CsMeshUp up;
} CsMeshReading;

/* Each list ends in NULL. They are in the order of their enums: "mm" and so on, and "x" to "-z". */
extern const char *const cs_mesh_unit_names[];
extern const char *const cs_mesh_up_names[];
extern const char *const cs_mesh_part_suffixes[];

gboolean cs_path_is_importable (const char *path);

/* Millimetres, and the axis that is usually up in the format of @path. */
CsMeshReading cs_mesh_reading_default (const char *path);

typedef struct {
  CsMesh *mesh;               /* In LDU, upright, and about its origin */
  CsConnectorSet *connectors; /* Those that are found in it */
  guint n_read;               /* How many triangles the file has */
  float error;                /* How far leaving some of those out has moved the surface, in LDU */
} CsMeshPart;

/* The error names the file. */
CsMeshPart *cs_mesh_part_new (const char *path, CsMeshReading reading, const CsProgress *progress,
                              GError **error);
void cs_mesh_part_free (CsMeshPart *part);

/* Translated sentences on its size and its triangles. */
char *cs_mesh_part_describe (const CsMeshPart *part);

/* The contents of its file, which is to be at @path. */
GBytes *cs_mesh_part_write (const CsMeshPart *part, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMeshPart, cs_mesh_part_free)
