/* Checks a glTF before Assimp reads it. Assimp trusts the sizes that a file states, and its errors for one
 * that is cut short do not say so. */
#pragma once

#include "importers/io/text.h"

/* Whether the .gltf or .glb at @path, which holds @contents, is whole and within the limits. */
gboolean cs_gltf_check (const char *path, CsText contents, GError **error);

/* The path of the file that the relative @uri names from @folder. A URI is percent-encoded, but some
 * exporters write the name as it is, so that is used if the other does not exist. */
char *cs_gltf_resolve_uri (const char *folder, const char *uri);
