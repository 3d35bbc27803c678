/* The .3do objects of Grand Prix Legends. docs/objects.md describes what is written. */
#pragma once

#include "importers/format/format.h"

typedef enum {
  CS_3DO_GROUP = 0x04,
  CS_3DO_MATERIAL = 0x05,
  CS_3DO_IF_IN_FRONT = 0x06,
  CS_3DO_EITHER = 0x07,
  CS_3DO_SORT_BOTH_FACES = 0x08, /* Its children: front, facing, averted, back */
  CS_3DO_SORT_ONE_FACE = 0x09,   /* Its children: front, facing, back */
  CS_3DO_SORT_TWO_SIDED = 0x0a,  /* Its children: front, two-sided polygons, back */
  CS_3DO_SORT = 0x0b,            /* Its children: front, back */
  CS_3DO_NUMBERS = 0x10,
  CS_3DO_FLAT = 0x1b,
  CS_3DO_TEXTURED = 0x1f,
} Cs3doNode;

#define CS_3DO_NO_CHILD 0xffffffffu
#define CS_3DO_LITERAL_COLOR 0x800u
#define CS_3DO_HAS_TEXTURE 1u

/* The most bytes that we take for the name of a texture or a handle. */
#define CS_3DO_MAX_NAME 255u

typedef enum {
  CS_3DO_NORMALS,
  CS_3DO_VERTICES,
  CS_3DO_PLANES,
  CS_3DO_STRINGS,
  CS_3DO_NODES,
  CS_3DO_HANDLES,
  CS_3DO_N_CHUNKS,
} Cs3doChunk;

/* The four-letter tags as on disk: the file's own, and one for each Cs3doChunk in order. */
#define CS_3DO_MAGIC "4OD3"
#define CS_3DO_TAGS "MRONSZYXNALPNRTSMIRPDNAH"

extern const CsFormat cs_3do_format;

GBytes *cs_3do_write (const CsScene *scene, CsOutput *output, GError **error);
