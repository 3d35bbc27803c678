#include "importers/mesh/assimp.h"

#include "importers/format/mesh-loader.h"
#include "importers/io/file.h"
#include "importers/mesh/gltf.h"
#include "importers/mesh/obj.h"
#include "importers/mesh/stl.h"

#include <glib/gi18n-lib.h>

#ifdef CS_ASSIMP_LIBRARY

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <gmodule.h>
#include <string.h>

/* Linking Assimp would add its start-up to every command, so it is loaded when the first such mesh is. */
static struct {
  GModule *module;
  __typeof__ (aiImportFileEx) *import;
  __typeof__ (aiReleaseImport) *release;
  __typeof__ (aiGetErrorString) *get_error;
} assimp;

/* Assimp keeps its last error in one place for all threads. */
static GMutex lock;

static gboolean
load_library (GError **error)
{
  if (assimp.module == NULL)
    assimp.module = g_module_open (CS_ASSIMP_LIBRARY, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  if (assimp.module != NULL &&
      g_module_symbol (assimp.module, "aiImportFileEx", (gpointer *) &assimp.import) &&
      g_module_symbol (assimp.module, "aiReleaseImport", (gpointer *) &assimp.release) &&
      g_module_symbol (assimp.module, "aiGetErrorString", (gpointer *) &assimp.get_error))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
               _ ("Reading it needs Assimp, and %s is not installed"), CS_ASSIMP_LIBRARY);
  return FALSE;
}

/* The file as Assimp is to see it: checked, and if it is text, in UTF-8 with no byte order mark. */
static GBytes *
read_checked (const char *path, GError **error)
{
  g_autoptr (GBytes) contents = cs_file_read (path, CS_READ_ALL, error);

  if (contents == NULL)
    return NULL;
  if (cs_name_has_suffix (path, ".stl"))
    return cs_stl_prepare (contents, error);
  if (!cs_name_has_suffix (path, ".glb")) {
    g_autoptr (GBytes) decoded = cs_text_decode (contents);
    char *valid = cs_text_to_utf8 (cs_text_from_bytes (decoded));

    contents = g_bytes_new_take (valid, strlen (valid));
  }
  if (cs_name_has_suffix (path, ".obj"))
    return cs_obj_prepare (cs_text_from_bytes (contents), error);
  return cs_gltf_check (path, cs_text_from_bytes (contents), error) ? g_steal_pointer (&contents) : NULL;
}

typedef struct {
  struct aiFileIO io;
  const char *path; /* The path of the mesh file */
  GBytes *contents; /* The contents of the mesh file, which Assimp opens several times */
} Files;

typedef struct {
  struct aiFile file;
  GBytes *contents;
  size_t position;
} Stream;

static size_t
stream_get_size (struct aiFile *file)
{
  return g_bytes_get_size (((Stream *) file)->contents);
}

static size_t
stream_tell (struct aiFile *file)
{
  return ((Stream *) file)->position;
}

static size_t
stream_read (struct aiFile *file, char *buffer, size_t size, size_t count)
{
  Stream *stream = (Stream *) file;
  CsText all = cs_text_from_bytes (stream->contents);

  count = size > 0 ? MIN (count, (all.len - stream->position) / size) : 0;
  if (count > 0)
    memcpy (buffer, all.data + stream->position, count * size);
  stream->position += count * size;
  return count;
}

static enum aiReturn
stream_seek (struct aiFile *file, size_t offset, enum aiOrigin origin)
{
  size_t position = offset + (origin == aiOrigin_CUR   ? stream_tell (file)
                              : origin == aiOrigin_END ? stream_get_size (file)
                                                       : 0);

  if (position > stream_get_size (file))
    return aiReturn_FAILURE;
  ((Stream *) file)->position = position;
  return aiReturn_SUCCESS;
}

/* Assimp asks for a buffer by the folder of the glTF and then its URI. It may be a pipe or a huge file, which
 * cs_file_read() refuses. */
static GBytes *
read_beside (const Files *files, const char *wanted)
{
  g_autofree char *folder = g_path_get_dirname (files->path);
  g_autofree char *path =
    cs_file_is_within (wanted, folder)
      ? cs_gltf_resolve_uri (folder, wanted + strlen (folder) + G_IS_DIR_SEPARATOR (wanted[strlen (folder)]))
      : g_strdup (wanted);

  return cs_file_read (path, CS_READ_ALL, NULL);
}

static struct aiFile *
stream_open (struct aiFileIO *io, const char *path, const char *mode)
{
  const Files *files = (const Files *) io;
  GBytes *contents =
    g_str_equal (path, files->path) ? g_bytes_ref (files->contents) : read_beside (files, path);
  Stream stream = { { .ReadProc = stream_read,
                      .TellProc = stream_tell,
                      .FileSizeProc = stream_get_size,
                      .SeekProc = stream_seek },
                    contents,
                    0 };

  return contents != NULL ? g_memdup2 (&stream, sizeof stream) : NULL;
}

static void
stream_close (struct aiFileIO *io, struct aiFile *file)
{
  g_bytes_unref (((Stream *) file)->contents);
  g_free (file);
}

static CsMesh *
convert (const struct aiMesh *source, const char *path)
{
  CsMesh *mesh = cs_mesh_new_for_file (path);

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

static void
add_node (const struct aiNode *node, const GPtrArray *meshes, GPtrArray *primitives)
{
  for (guint i = 0; i < node->mNumMeshes; i++)
    g_ptr_array_add (primitives, cs_mesh_ref (g_ptr_array_index (meshes, node->mMeshes[i])));
  for (guint i = 0; i < node->mNumChildren; i++)
    add_node (node->mChildren[i], meshes, primitives);
}

/* The engine numbers primitives node by node, a parent before its children, so a shared mesh counts each
 * time. */
static void
list_primitives (const struct aiScene *scene, const char *path, GPtrArray *primitives)
{
  g_autoptr (GPtrArray) meshes = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_mesh_unref);

  for (guint i = 0; i < scene->mNumMeshes; i++)
    g_ptr_array_add (meshes, convert (scene->mMeshes[i], path));
  if (scene->mRootNode != NULL)
    add_node (scene->mRootNode, meshes, primitives);
  if (primitives->len == 0)
    g_ptr_array_extend_and_steal (primitives, g_steal_pointer (&meshes));
}

static gboolean
read_primitives (const char *path, gboolean with_nodes, GPtrArray *primitives, GError **error)
{
  g_autoptr (GBytes) contents = read_checked (path, error);
  Files files = { { .OpenProc = stream_open, .CloseProc = stream_close }, path, contents };
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autofree char *reason = NULL;
  const struct aiScene *scene;

  if (contents == NULL || !load_library (error))
    return FALSE;
  scene = assimp.import (path,
                         aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                           (with_nodes ? aiProcess_PreTransformVertices : 0),
                         &files.io);
  if (scene == NULL) {
    reason = g_utf8_make_valid (assimp.get_error (), -1);
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("Assimp cannot read it: %s"), reason);
    return FALSE;
  }
  list_primitives (scene, path, primitives);
  assimp.release (scene);
  return TRUE;
}

#else

static gboolean
read_primitives (const char *path, gboolean with_nodes, GPtrArray *primitives, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                       _ ("Reading it needs Assimp, which this build was made without"));
  return FALSE;
}

#endif

static gboolean
read_mesh (CsImport import, const CsMeshLink *link, CsScene *level, GPtrArray *primitives, GError **error)
{
  return read_primitives (link->path, link->with_nodes, primitives, error);
}

CsMesh *
cs_assimp_read_whole (const char *path, GError **error)
{
  g_autoptr (GPtrArray) primitives = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_mesh_unref);
  CsMesh *whole;

  if (!read_primitives (path, TRUE, primitives, error))
    return NULL;
  whole = cs_mesh_new ();
  for (guint i = 0; i < primitives->len; i++) {
    const CsMesh *mesh = g_ptr_array_index (primitives, i);

    for (guint k = 0; k < mesh->n_faces; k++)
      cs_mesh_add_face (whole, &mesh->faces[k]);
  }
  return whole;
}

const CsFormat cs_assimp_format = {
  .suffixes = { ".gltf", ".glb", ".obj" },
  .flags = CS_FORMAT_MESH,
  .caps = &cs_mesh_file_caps,
  .read = cs_mesh_file_read,
  .read_mesh = read_mesh,
};
