#include "collision/shapes/hull.h"
#include "collision/shapes/volume.h"
#include "importers/format/convert.h"
#include "importers/gpl/3do.h"
#include "importers/gpl/object-file.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
  GByteArray *chunks[CS_3DO_N_CHUNKS];
  GHashTable *entries; /* From a chunk's number and some bytes to where they are in it */
  GError **error;      /* The first thing that the file cannot hold */
} Writer;

static void
put_word (GByteArray *bytes, guint32 word)
{
  g_byte_array_append (bytes, (const guint8 *) &(guint32){ GUINT32_TO_LE (word) }, 4);
}

static guint32
bits_of (const Writer *writer, Cs3doChunk chunk, float value)
{
  guint32 bits;

  if (!isfinite (value) && *writer->error == NULL)
    g_set_error (writer->error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("A number in the chunk %.4s is not finite"), &CS_3DO_TAGS[4 * (gsize) chunk]);
  value += 0.0f;
  memcpy (&bits, &value, sizeof bits);
  return bits;
}

/* The offset of @data in a chunk. It is appended unless the same bytes were interned before. */
static guint32
intern (const Writer *writer, Cs3doChunk chunk, gconstpointer data, gsize size)
{
  GByteArray *tagged = g_byte_array_append (g_byte_array_new (), &(guint8){ (guint8) chunk }, 1);
  g_autoptr (GBytes) key = g_byte_array_free_to_bytes (g_byte_array_append (tagged, data, (guint) size));

  if (!g_hash_table_contains (writer->entries, key)) {
    g_hash_table_insert (writer->entries, g_bytes_ref (key), GUINT_TO_POINTER (writer->chunks[chunk]->len));
    g_byte_array_append (writer->chunks[chunk], data, (guint) size);
  }
  return GPOINTER_TO_UINT (g_hash_table_lookup (writer->entries, key));
}

/* Vertices and planes are four floats each, and go by their index. */
static guint32
intern_floats (const Writer *writer, Cs3doChunk chunk, const float values[4])
{
  guint32 words[4];

  for (int i = 0; i < 4; i++)
    words[i] = GUINT32_TO_LE (bits_of (writer, chunk, values[i]));
  return intern (writer, chunk, words, sizeof words) / (guint32) sizeof words;
}

static guint32
intern_plane (const Writer *writer, CsPlane plane)
{
  return intern_floats (writer, CS_3DO_PLANES,
                        (float[]){ plane.normal.x, plane.normal.y, plane.normal.z, plane.d });
}

static guint32
intern_string (const Writer *writer, const char *string)
{
  if (strlen (string) > CS_3DO_MAX_NAME && *writer->error == NULL) {
    g_autofree char *start = cs_text_excerpt (cs_text_from_string (string));

    g_set_error (writer->error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                 _ ("The name “%s” is longer than %u bytes, which is the limit"), start, CS_3DO_MAX_NAME);
  }
  return intern (writer, CS_3DO_STRINGS, string, strlen (string) + 1);
}

/* Returns where the words begin among the nodes. */
static guint32
put_words (const Writer *writer, const guint32 *words, guint count)
{
  guint32 offset = writer->chunks[CS_3DO_NODES]->len;

  for (guint i = 0; i < count; i++)
    put_word (writer->chunks[CS_3DO_NODES], words[i]);
  return offset;
}

#define PUT(writer, ...) \
  put_words (writer, (guint32[]){ __VA_ARGS__ }, G_N_ELEMENTS (((guint32[]){ __VA_ARGS__ })))

static guint32
put_group (const Writer *writer, const guint32 *children, guint count)
{
  guint32 offset = PUT (writer, CS_3DO_GROUP, count);

  put_words (writer, children, count);
  return offset;
}

static guint32
put_polygon (const Writer *writer, const CsSoup *soup, const CsPolygon *polygon)
{
  const CsMaterial *material = &soup->materials[polygon->material];
  const CsCorner *corners = soup->corners + polygon->first;
  guint32 argb = material->color >> 8 | material->color << 24;
  guint32 offset = material->texture != NULL
                     ? PUT (writer, CS_3DO_TEXTURED | CS_3DO_LITERAL_COLOR, 0, argb, polygon->count)
                     : PUT (writer, CS_3DO_FLAT | CS_3DO_LITERAL_COLOR, argb, polygon->count);

  for (guint i = 0; i < polygon->count && material->texture != NULL; i++)
    PUT (writer, bits_of (writer, CS_3DO_NODES, corners[i].u), bits_of (writer, CS_3DO_NODES, corners[i].v));
  for (const CsCorner *corner = corners; corner < corners + polygon->count; corner++)
    put_word (writer->chunks[CS_3DO_NODES],
              intern_floats (writer, CS_3DO_VERTICES,
                             (float[]){ 0, corner->position.x, corner->position.y, corner->position.z }));
  if (material->texture == NULL)
    return offset;
  return PUT (writer, CS_3DO_MATERIAL, offset, CS_3DO_HAS_TEXTURE, intern_string (writer, material->texture));
}

static guint32
put_polygons (const Writer *writer, const CsSoup *soup, guint first, guint count)
{
  g_autofree guint32 *children = g_new (guint32, count + 1);

  children[0] = CS_3DO_NO_CHILD;
  for (guint i = 0; i < count; i++)
    children[i] = put_polygon (writer, soup, &soup->polygons[first + i]);
  return count > 1 ? put_group (writer, children, count) : children[0];
}

/* Children are written first, so that their offsets are known. */
static guint32
put_tree (const Writer *writer, const CsBsp *bsp)
{
  g_autofree guint32 *offsets = g_new (guint32, bsp->n_nodes + 1);

  if (bsp->n_nodes == 0)
    return put_group (writer, NULL, 0);
  for (guint i = bsp->n_nodes; i-- > 0;) {
    const CsBspNode *node = &bsp->nodes[i];
    guint32 plane = intern_plane (writer, node->plane);
    guint32 front = node->front != CS_NO_INDEX ? offsets[node->front] : CS_3DO_NO_CHILD;
    guint32 back = node->back != CS_NO_INDEX ? offsets[node->back] : CS_3DO_NO_CHILD;
    guint32 facing = put_polygons (writer, &bsp->soup, node->first, node->n_facing);
    guint32 averted = put_polygons (writer, &bsp->soup, node->first + node->n_facing, node->n_averted);

    if (averted != CS_3DO_NO_CHILD)
      offsets[i] = PUT (writer, CS_3DO_SORT_BOTH_FACES, plane, front, facing, averted, back);
    else if (facing == CS_3DO_NO_CHILD)
      offsets[i] = PUT (writer, CS_3DO_SORT, plane, front, back);
    else if (front == CS_3DO_NO_CHILD && back == CS_3DO_NO_CHILD)
      offsets[i] = PUT (writer, CS_3DO_IF_IN_FRONT, plane, facing);
    else
      offsets[i] = PUT (writer, CS_3DO_SORT_ONE_FACE, plane, front, facing, back);
  }
  return offsets[0];
}

static guint32
put_volume (const Writer *writer, const CsConvex *volume)
{
  g_autofree guint32 *children = g_new (guint32, volume->n_planes);

  for (guint i = 0; i < volume->n_planes; i++) {
    guint32 surface = PUT (writer, CS_3DO_NUMBERS, 1, (guint32) volume->surfaces[i]);

    children[i] =
      PUT (writer, CS_3DO_IF_IN_FRONT, intern_plane (writer, cs_convex_get_plane (volume, i)), surface);
  }
  return put_group (writer, children, volume->n_planes);
}

/* The volumes of an object, or the boxes of any other scene. */
static GArray *
list_volumes (const CsScene *scene, CsOutput *output)
{
  const CsColliderDesc *own = scene->bsp_model != NULL ? cs_scene_get_actor (scene, 0)->collider : NULL;
  GArray *volumes = g_array_new (FALSE, FALSE, sizeof (CsShape));

  g_array_set_clear_func (volumes, (GDestroyNotify) cs_shape_clear);
  for (guint i = 0; own != NULL && i < own->n_shapes; i++) {
    if (cs_collider_desc_is_usable (own, i))
      g_array_append_vals (volumes, (CsShape[]){ cs_shape_copy (&own->shapes[i]) }, 1);
    else
      output->losses[CS_LOSS_INVALID]++;
  }
  for (guint i = 0; scene->bsp_model == NULL && i < scene->actors.len; i++) {
    g_autoptr (GArray) frames =
      cs_actor_list_boxes (scene, cs_scene_get_actor (scene, i), CS_OBJECT_UNITS, output);

    for (guint k = 0; k < frames->len; k++)
      g_array_append_vals (volumes,
                           (CsShape[]){ cs_volume_from_frame (&g_array_index (frames, CsTransform, k)) }, 1);
  }
  return volumes;
}

static gboolean
has_handle (const CsOutput *output)
{
  return output->handle != NULL && *output->handle != '\0';
}

static void
put_collision (const Writer *writer, const GArray *volumes, CsOutput *output)
{
  g_autofree guint32 *children = g_new (guint32, volumes->len);

  if (!has_handle (output) || volumes->len == 0) {
    output->losses[CS_LOSS_NO_HANDLE] += volumes->len;
    return;
  }
  for (guint i = 0; i < volumes->len; i++)
    children[i] = put_volume (writer, &g_array_index (volumes, CsShape, i).convex);
  put_word (writer->chunks[CS_3DO_HANDLES], intern_string (writer, output->handle));
  put_word (writer->chunks[CS_3DO_HANDLES], put_group (writer, children, volumes->len));
}

/* Takes over @payload. */
static void
put_chunk (GByteArray *out, const char *tag, GByteArray *payload)
{
  while (payload->len % 4 != 0)
    g_byte_array_append (payload, (const guint8 *) " ", 1);
  g_byte_array_append (out, (const guint8 *) tag, 4);
  put_word (out, 0);
  put_word (out, payload->len);
  g_byte_array_append (out, payload->data, payload->len);
  g_byte_array_unref (payload);
}

GBytes *
cs_3do_write (const CsScene *scene, CsOutput *output, GError **error)
{
  const CsBsp *own = scene->bsp_model != NULL ? scene->bsp_model->bsp : NULL;
  gboolean has_tree = own != NULL && own->n_nodes > 0;
  g_autoptr (CsBsp) built =
    has_tree ? NULL
             : cs_scene_build_bsp (scene, cs_object_get_planes (output->options), (CsWork){ 0 }, error);
  g_autoptr (GHashTable) entries =
    g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  g_autoptr (GArray) volumes = NULL;
  g_autoptr (GError) failure = NULL;
  Writer writer = { .entries = entries, .error = &failure };
  GByteArray *chunks, *file;
  guint32 root;

  if (!has_tree && built == NULL)
    return NULL;
  volumes = list_volumes (scene, output);
  if (has_handle (output) && !cs_object_check_volumes (volumes->len, error))
    return NULL;
  for (Cs3doChunk chunk = 0; chunk < CS_3DO_N_CHUNKS; chunk++)
    writer.chunks[chunk] = g_byte_array_new ();
  put_word (writer.chunks[CS_3DO_NODES], 0);
  root = GUINT32_TO_LE (put_tree (&writer, has_tree ? own : built));
  memcpy (writer.chunks[CS_3DO_NODES]->data, &root, sizeof root);
  put_collision (&writer, volumes, output);
  output->bsp_depth = (has_tree ? own : built)->depth;
  output->is_untried = TRUE;

  chunks = g_byte_array_new ();
  for (Cs3doChunk chunk = 0; chunk < CS_3DO_N_CHUNKS; chunk++)
    put_chunk (chunks, &CS_3DO_TAGS[4 * (gsize) chunk], writer.chunks[chunk]);
  file = g_byte_array_new ();
  put_chunk (file, CS_3DO_MAGIC, chunks);
  if (failure == NULL)
    return g_byte_array_free_to_bytes (file);
  g_byte_array_unref (file);
  g_set_error (error, G_IO_ERROR, failure->code, _ ("Cannot export “%s”. %s"), scene->name, failure->message);
  return NULL;
}
