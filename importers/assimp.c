#include "importers/assimp.h"

#include "importers/file.h"

#include <glib/gi18n-lib.h>

#ifdef CS_ASSIMP_LIBRARY

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <gmodule.h>

/* Linking Assimp would add its start-up to every command, so it is loaded when the first such mesh is. */
static struct {
  GModule *module;
  __typeof__ (aiImportFile) *import;
  __typeof__ (aiReleaseImport) *release;
  __typeof__ (aiGetErrorString) *get_error;
} assimp;

/* It keeps its last error in one place for all threads. */
static GMutex lock;

static gboolean
load_library (GError **error)
{
  if (assimp.module == NULL)
    assimp.module = g_module_open (CS_ASSIMP_LIBRARY, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  if (assimp.module != NULL && g_module_symbol (assimp.module, "aiImportFile", (gpointer *) &assimp.import) &&
      g_module_symbol (assimp.module, "aiReleaseImport", (gpointer *) &assimp.release) &&
      g_module_symbol (assimp.module, "aiGetErrorString", (gpointer *) &assimp.get_error))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
               _ ("Reading it needs Assimp, and %s is not installed"), CS_ASSIMP_LIBRARY);
  return FALSE;
}

static CsMesh *
convert (const struct aiMesh *source, const char *path)
{
  CsMesh *mesh = cs_mesh_new (path);

  for (guint i = 0; i < source->mNumFaces; i++) {
    const struct aiFace *face = &source->mFaces[i];
    CsVec3 corners[3];

    for (guint k = 0; k < 3 && face->mNumIndices == 3; k++)
      corners[k] = cs_vec3 (source->mVertices[face->mIndices[k]].x, source->mVertices[face->mIndices[k]].y,
                            source->mVertices[face->mIndices[k]].z);
    if (face->mNumIndices == 3)
      cs_mesh_add_triangle (mesh, corners[0], corners[1], corners[2]);
  }
  return mesh;
}

gboolean
cs_assimp_read (const char *path, gboolean with_nodes, GPtrArray *primitives, GError **error)
{
  /* This refuses a pipe or a huge file, as for every other format. */
  g_autoptr (GBytes) contents = cs_file_read (path, CS_READ_ALL, error);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autofree char *reason = NULL;
  const struct aiScene *scene;

  if (contents == NULL || !load_library (error))
    return FALSE;
  scene = assimp.import (path, aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                 (with_nodes ? aiProcess_PreTransformVertices : 0));
  if (scene == NULL) {
    reason = g_utf8_make_valid (assimp.get_error (), -1);
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("Assimp cannot read it: %s"), reason);
    return FALSE;
  }
  for (guint i = 0; i < scene->mNumMeshes; i++)
    g_ptr_array_add (primitives, convert (scene->mMeshes[i], path));
  assimp.release (scene);
  return TRUE;
}

#else

gboolean
cs_assimp_read (const char *path, gboolean with_nodes, GPtrArray *primitives, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                       _ ("Reading it needs Assimp, which this build was made without"));
  return FALSE;
}

#endif
