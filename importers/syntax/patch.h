/* Changes to the values of a CsRon tree that leave the rest of its text as it is, comments included. */
#pragma once

#include "collision/math/vec3.h"
#include "importers/syntax/ron.h"

typedef struct CsPatch CsPatch;

/* Returns the text of one number, or of a vector of @count. */
typedef char *(*CsFloatsFormatter) (const float *values, int count);

/* A patch for a tree that points into @text, which must outlive it. An item that is added to a container is
 * indented like the last one there, or in an empty container by @indent more than the container's line. */
CsPatch *cs_patch_new (CsText text, const char *indent);

/* Likewise for a notation that writes numbers differently from RON. */
CsPatch *cs_patch_new_with_formatter (CsText text, const char *indent, CsFloatsFormatter format_floats);
void cs_patch_free (CsPatch *patch);

/* Each takes over @text. A NULL node is left alone. */
void cs_patch_replace (CsPatch *patch, const CsRon *node, char *text);
void cs_patch_append (CsPatch *patch, const CsRon *container, char *text);

/* Removes a value from its container, with its key. */
void cs_patch_remove (CsPatch *patch, const CsRon *node);

/* Gives the value under @key, or at @position, these numbers. Only those that differ are written. If there is
 * no such value, it is added. */
void cs_patch_set_floats (CsPatch *patch, const CsRon *container, const char *key, int position,
                          const float *values, int count);

static inline void
cs_patch_set_vector (CsPatch *patch, const CsRon *container, const char *key, int position, CsVec3 v)
{
  cs_patch_set_floats (patch, container, key, position, (float[]){ v.x, v.y, v.z }, 3);
}

/* Replaces the value under @key with @text, or adds it if there is none. Takes over @text. */
void cs_patch_set (CsPatch *patch, const CsRon *container, const char *key, char *text);

/* The text of @node as changed. The changes within it are then forgotten. */
char *cs_patch_render (CsPatch *patch, const CsRon *node);

/* The whole text as changed, in the encoding of the file @raw, which is NULL for a new file. */
GBytes *cs_patch_finish (CsPatch *patch, const CsRon *root, GBytes *raw);

/* One number, always with a decimal point, or several between the two characters of @brackets. */
char *cs_format_floats (const float *values, int count, const char *brackets);

/* @text in double quotes. Only quotes and backslashes are escaped; control characters become spaces. */
char *cs_format_quoted (const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPatch, cs_patch_free)
