/* Changes to RON or JSON text that leave the rest of it as it is, comments included. */
#pragma once

#include "collision/math/vec3.h"
#include "importers/syntax/ron.h"

typedef struct CsPatch CsPatch;

/* For the tree of @text. Where a container has nothing to go by, its first item is indented by @indent. */
CsPatch *cs_patch_new (CsText text, const char *indent);
void cs_patch_free (CsPatch *patch);

/* Each takes over @text. A NULL node is left alone. */
void cs_patch_replace (CsPatch *patch, const CsRon *node, char *text);
void cs_patch_append (CsPatch *patch, const CsRon *container, char *text);

/* Removes a value from its container, with its key. */
void cs_patch_remove (CsPatch *patch, const CsRon *node);

/* Gives the value under @key, or at @position, these numbers. Only those that differ are written. If there is
 * no such value, it is added, in a list or a tuple as @container's own style has it. */
void cs_patch_set_floats (CsPatch *patch, const CsRon *container, const char *key, int position,
                          const float *values, int count);

static inline void
cs_patch_set_vector (CsPatch *patch, const CsRon *container, const char *key, int position, CsVec3 v)
{
  cs_patch_set_floats (patch, container, key, position, (float[]){ v.x, v.y, v.z }, 3);
}

/* Likewise for any text, which it takes over. */
void cs_patch_set (CsPatch *patch, const CsRon *container, const char *key, char *text);

/* The text of @node as changed. The changes within it are then forgotten. */
char *cs_patch_render (CsPatch *patch, const CsRon *node);

/* Likewise for the whole text, in the encoding of @raw, which may be NULL. */
GBytes *cs_patch_finish (CsPatch *patch, const CsRon *root, GBytes *raw);

/* One number with a point, or several between @brackets, "()" in RON and "[]" in JSON. JSON has only
 * null for what is not finite. */
char *cs_format_floats (const float *values, int count, const char *brackets);

/* A string that JSON and RON read alike. */
char *cs_format_quoted (const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPatch, cs_patch_free)
