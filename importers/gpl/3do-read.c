#include "collision/shapes/volume.h"
#include "importers/gpl/3do.h"
#include "importers/gpl/object-file.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define HEADER_SIZE 12
#define MAX_CORNERS 4096u

typedef struct {
  CsText chunks[CS_3DO_N_CHUNKS];
  GError *error; /* The first error. Once it is set, every word reads as 0 */
  guint8 *seen;  /* A visited flag for each word of the nodes, which may be shared or form loops */
  guint64 fuel;  /* The words that may still be read, since overlapping nodes could read each very often */
  CsScene *scene;
  CsColliderDesc *volumes;
} Reader;

/* A node that is yet to be read. */
typedef struct {
  guint32 offset;
  guint32 texture; /* A string's offset, or CS_3DO_NO_CHILD */
  guint depth;
} Visit;

G_GNUC_PRINTF (2, 3)
static void
fail (Reader *reader, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  if (reader->error == NULL)
    reader->error = g_error_new_valist (G_IO_ERROR, G_IO_ERROR_INVALID_DATA, format, args);
  va_end (args);
}

static guint32
word_at (const char *data)
{
  guint32 word;

  memcpy (&word, data, sizeof word);
  return GUINT32_FROM_LE (word);
}

static guint32
get_word (Reader *reader, Cs3doChunk chunk, guint64 offset)
{
  if (offset % 4 != 0 || offset + 4 > reader->chunks[chunk].len)
    fail (reader, _ ("An offset or index is out of range: byte %.0f of the chunk %.4s, which has %u"),
          (double) offset, &CS_3DO_TAGS[4 * (gsize) chunk], (guint) reader->chunks[chunk].len);
  else if (reader->fuel-- == 0)
    fail (reader, _ ("The nodes overlap one another"));
  return reader->error == NULL ? word_at (reader->chunks[chunk].data + offset) : 0;
}

static guint32
node_word (Reader *reader, guint32 node, guint64 index)
{
  return get_word (reader, CS_3DO_NODES, node + 4 * index);
}

static float
get_float (Reader *reader, Cs3doChunk chunk, guint64 offset)
{
  guint32 bits = get_word (reader, chunk, offset);
  float value;

  memcpy (&value, &bits, sizeof value);
  if (!isfinite (value))
    fail (reader, _ ("A number in the chunk %.4s is not finite"), &CS_3DO_TAGS[4 * (gsize) chunk]);
  return value;
}

static CsVec3
get_vector (Reader *reader, Cs3doChunk chunk, guint64 offset)
{
  float x = get_float (reader, chunk, offset), y = get_float (reader, chunk, offset + 4);

  return cs_vec3 (x, y, get_float (reader, chunk, offset + 8));
}

static CsPlane
get_plane (Reader *reader, guint64 index)
{
  CsVec3 normal = get_vector (reader, CS_3DO_PLANES, 16 * index);

  return (CsPlane){ normal, get_float (reader, CS_3DO_PLANES, 16 * index + 12) };
}

static char *
dup_string (Reader *reader, guint32 offset)
{
  CsText strings = reader->chunks[CS_3DO_STRINGS];
  const char *end = offset < strings.len
                      ? memchr (strings.data + offset, 0, MIN (strings.len - offset, CS_3DO_MAX_NAME + 1))
                      : NULL;

  if (end != NULL)
    return cs_text_to_utf8 (cs_text_from_string (strings.data + offset));
  fail (reader, _ ("An offset is out of range: there is no name at byte %u of the chunk NRTS"), offset);
  return g_strdup ("");
}

static void
find_chunks (Reader *reader, CsText file)
{
  gsize end;

  if (file.len < HEADER_SIZE || memcmp (file.data, CS_3DO_MAGIC, 4) != 0) {
    fail (reader,
          _ ("This is not a .3do of Grand Prix Legends, which starts with “4OD3”. Other games use the "
             "extension for formats of their own"));
    return;
  }
  end = HEADER_SIZE + (gsize) word_at (file.data + 8);
  if (end > file.len)
    fail (reader, _ ("The file is cut off: it declares %.0f bytes, and has %u"), (double) end,
          (guint) file.len);
  for (gsize at = HEADER_SIZE; reader->error == NULL && at + HEADER_SIZE <= end;) {
    gsize size = word_at (file.data + at + 8);

    if (size > end - at - HEADER_SIZE)
      fail (reader, _ ("The file is cut off: the chunk at byte %u reaches beyond its end"), (guint) at);
    for (Cs3doChunk chunk = 0; chunk < CS_3DO_N_CHUNKS && reader->error == NULL; chunk++) {
      if (memcmp (file.data + at, &CS_3DO_TAGS[4 * (gsize) chunk], 4) == 0)
        reader->chunks[chunk] = (CsText){ file.data + at + HEADER_SIZE, size };
    }
    at += HEADER_SIZE + (size + 3) / 4 * 4;
  }
}

static void
read_polygon (Reader *reader, Visit visit, CsSoup *soup)
{
  guint32 head = node_word (reader, visit.offset, 0);
  gboolean is_textured = (head & 0xff) == CS_3DO_TEXTURED;
  guint64 at = is_textured ? 2 : 1;
  guint32 argb = node_word (reader, visit.offset, at++), count = node_word (reader, visit.offset, at++);
  g_autofree char *texture =
    is_textured && visit.texture != CS_3DO_NO_CHILD ? dup_string (reader, visit.texture) : NULL;
  CsColor color = head & CS_3DO_LITERAL_COLOR ? argb << 8 | 0xff : CS_PAINT_DEFAULT.fill;
  g_autofree CsCorner *corners = g_new0 (CsCorner, MIN (count, MAX_CORNERS) + 1);

  if (count < 3 || count > MAX_CORNERS)
    fail (reader, _ ("The polygon at offset %u has %u corners"), visit.offset, count);
  for (guint i = 0; is_textured && i < count && reader->error == NULL; i++) {
    corners[i].u = get_float (reader, CS_3DO_NODES, visit.offset + 4 * at++);
    corners[i].v = get_float (reader, CS_3DO_NODES, visit.offset + 4 * at++);
  }
  for (guint i = 0; i < count && reader->error == NULL; i++)
    corners[i].position =
      get_vector (reader, CS_3DO_VERTICES, 16 * (guint64) node_word (reader, visit.offset, at++) + 4);
  if (reader->error != NULL || soup == NULL)
    return;
  cs_soup_add_polygon (soup, corners, count, cs_soup_add_material (soup, texture, color));
  soup->polygons[soup->n_polygons - 1].depth = visit.depth;
}

/* Returns how many children the node has, from the word at @first on. Changes @visit to what they inherit. */
static guint32
read_node (Reader *reader, Visit *visit, CsSoup *soup, guint *first)
{
  static const guint n_sides[] = { 1, 2, 4, 3, 3, 2 };
  guint32 type = node_word (reader, visit->offset, 0) & 0xff;

  *first = type == CS_3DO_MATERIAL ? 1 : 2;
  if (type == CS_3DO_GROUP)
    return node_word (reader, visit->offset, 1);
  if (type == CS_3DO_MATERIAL) {
    if (node_word (reader, visit->offset, 2) & CS_3DO_HAS_TEXTURE)
      visit->texture = node_word (reader, visit->offset, 3);
    return 1;
  }
  if (type >= CS_3DO_IF_IN_FRONT && type <= CS_3DO_SORT) {
    get_plane (reader, node_word (reader, visit->offset, 1));
    visit->depth++;
    return n_sides[type - CS_3DO_IF_IN_FRONT];
  }
  if (type == CS_3DO_FLAT || type == CS_3DO_TEXTURED)
    read_polygon (reader, *visit, soup);
  else if (type != CS_3DO_NUMBERS)
    fail (reader, _ ("The node at offset %u has the unknown type 0x%02X"), visit->offset, type);
  return 0;
}

/* With no @soup, the nodes are only checked. */
static void
read_tree (Reader *reader, guint32 root, CsSoup *soup)
{
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Visit));

  g_array_append_vals (stack, &(Visit){ root, CS_3DO_NO_CHILD, 0 }, 1);
  while (stack->len > 0 && reader->error == NULL) {
    Visit visit = g_array_index (stack, Visit, stack->len - 1);
    guint32 count;
    guint first;

    g_array_set_size (stack, stack->len - 1);
    if (visit.offset == CS_3DO_NO_CHILD)
      continue;
    node_word (reader, visit.offset, 0);
    if (reader->error != NULL || reader->seen[visit.offset / 4])
      continue;
    reader->seen[visit.offset / 4] = TRUE;
    count = read_node (reader, &visit, soup, &first);
    for (guint64 i = 0; i < count && reader->error == NULL; i++)
      g_array_append_vals (
        stack, &(Visit){ node_word (reader, visit.offset, first + i), visit.texture, visit.depth }, 1);
  }
}

static gboolean
has_type (Reader *reader, guint32 node, Cs3doNode type)
{
  return node != CS_3DO_NO_CHILD && (node_word (reader, node, 0) & 0xff) == type;
}

/* Adds @node as a volume if it is a group of planes that each have one number, their surface type. Any other
 * node is ignored. */
static void
read_volume (Reader *reader, guint32 node)
{
  guint32 count = has_type (reader, node, CS_3DO_GROUP) ? node_word (reader, node, 1) : 0;
  CsShape volume = cs_volume_new ();

  for (guint64 i = 0; i < count && volume.convex.n_planes == i && reader->error == NULL; i++) {
    guint32 side = node_word (reader, node, 2 + i);
    guint32 list =
      has_type (reader, side, CS_3DO_IF_IN_FRONT) ? node_word (reader, side, 2) : CS_3DO_NO_CHILD;

    if (has_type (reader, list, CS_3DO_NUMBERS) && node_word (reader, list, 1) == 1)
      cs_volume_add_plane (&volume.convex, get_plane (reader, node_word (reader, side, 1)),
                           (int) node_word (reader, list, 2));
    if (reader->error == NULL)
      cs_check_plane_count (volume.convex.n_planes, &reader->error);
  }
  if (count > 0 && volume.convex.n_planes == count)
    cs_collider_desc_add (reader->volumes, volume);
  else
    cs_shape_clear (&volume);
  if (reader->error == NULL)
    cs_object_check_volumes (reader->volumes->n_shapes, &reader->error);
}

static void
read_handle_names (Reader *reader)
{
  for (gsize at = 0; at < reader->chunks[CS_3DO_HANDLES].len && reader->error == NULL; at += 8) {
    char *name = dup_string (reader, get_word (reader, CS_3DO_HANDLES, at));

    if (reader->error == NULL)
      g_ptr_array_add (reader->scene->bsp_model->handles, name);
    else
      g_free (name);
  }
}

/* Marks the scene as unreadable, and names its handles in the message. The game's own objects have nodes that
 * we do not know, and their handles are what people open them for. */
static void
refuse (const Reader *reader)
{
  const GPtrArray *handles = reader->scene->bsp_model->handles;
  g_autoptr (GString) message = g_string_new (reader->error->message);

  for (guint i = 0; i < MIN (handles->len, CS_MAX_REPEATS); i++)
    g_string_append_printf (message, i == 0 ? _ (". Its handles are “%s”") : _ (", “%s”"),
                            (const char *) g_ptr_array_index (handles, i));
  cs_level_set_unreadable (reader->scene, 0, &(GError){ G_IO_ERROR, reader->error->code, message->str });
}

static void
read_handles (Reader *reader)
{
  for (gsize at = 0; at < reader->chunks[CS_3DO_HANDLES].len && reader->error == NULL; at += 8) {
    guint32 root = get_word (reader, CS_3DO_HANDLES, at + 4), count;

    read_tree (reader, root, NULL);
    count = has_type (reader, root, CS_3DO_GROUP) ? node_word (reader, root, 1) : 0;
    for (guint64 i = 0; i < count && reader->error == NULL; i++)
      read_volume (reader, node_word (reader, root, 2 + i));
  }
}

/* Fills in the scene. The BSP statistics are those of the file's own tree, and no other is built. */
static void
assemble (const Reader *reader)
{
  CsBspModel *object = reader->scene->bsp_model;
  const CsSoup *soup = &object->soup;
  g_autoptr (CsMesh) mesh = cs_mesh_new_for_file (reader->scene->file);
  CsBsp *bsp = object->bsp = g_new0 (CsBsp, 1);

  cs_soup_add_material (&bsp->soup, NULL, CS_PAINT_DEFAULT.fill);
  for (guint i = 0; i < soup->n_polygons; i++) {
    const CsPolygon *polygon = &soup->polygons[i];

    cs_soup_triangulate (soup, i, soup->materials[polygon->material].color, mesh);
    cs_soup_add_polygon (&bsp->soup, soup->corners + polygon->first, polygon->count, 0);
    bsp->soup.polygons[i].depth = polygon->depth;
    bsp->depth = MAX (bsp->depth, polygon->depth);
  }
  bsp->n_polygons = soup->n_polygons;
  object->n_vertices = (guint) (reader->chunks[CS_3DO_VERTICES].len / 16);
  cs_object_add_actor (reader->scene, NULL, 0, mesh);
  cs_object_set_volumes (reader->scene, reader->volumes);
  cs_bsp_model_check (object, reader->scene->file, &reader->scene->problems);
}

static CsScene *
read_3do (CsImport import, const char *path, GError **error)
{
  g_autoptr (GBytes) text = NULL;
  g_autoptr (CsColliderDesc) volumes = cs_collider_desc_new (path);
  Reader reader = { .scene = cs_level_open (import, path, cs_3do_format.caps, &text, error),
                    .volumes = volumes };

  if (reader.scene == NULL)
    return NULL;
  cs_object_begin (reader.scene, _ ("Grand Prix Legends object"));
  find_chunks (&reader, cs_text_from_bytes (reader.scene->source));
  reader.seen = g_new0 (guint8, reader.chunks[CS_3DO_NODES].len / 4 + 1);
  reader.fuel = 4 * (guint64) g_bytes_get_size (reader.scene->source);
  read_handle_names (&reader);
  read_tree (&reader, get_word (&reader, CS_3DO_NODES, 0), &reader.scene->bsp_model->soup);
  read_handles (&reader);
  if (reader.error == NULL)
    assemble (&reader);
  else
    refuse (&reader);
  g_clear_error (&reader.error);
  g_free (reader.seen);
  return cs_level_close (import, reader.scene, error);
}

static const CsFormatCaps caps = {
  .suffix = ".3do",
  .units = CS_OBJECT_UNITS,
  .traits = CS_OBJECT_TRAITS,
  .clash_slop = CS_LEVEL_SLOP,
  .read_only = N_ ("A .3do is only shown. Edit the .ase that it was made from."),
};

const CsFormat cs_3do_format = {
  .suffixes = { ".3do" },
  .flags = CS_FORMAT_SCENE | CS_FORMAT_LEVEL,
  .caps = &caps,
  .read = read_3do,
  .write = cs_3do_write,
};
