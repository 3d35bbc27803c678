#include "importers/mesh/3mf.h"

#include "importers/format/mesh-loader.h"
#include "importers/io/file.h"
#include "importers/io/limits.h"
#include "importers/io/zip.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* What an object, or the whole build, comes to with its components opened. */
typedef struct {
  guint64 n_triangles;
  guint depth;
} Extent;

typedef struct {
  float unit;
  GHashTable *objects; /* From an id to its Extent. One must be complete before it is used */
  char *id;            /* Of the object that is being read */
  Extent object;
  Extent build;
} Reader;

static const char *
get_attribute (const char **names, const char **values, const char *name, const char *fallback)
{
  for (; *names != NULL; names++, values++) {
    if (g_str_equal (*names, name))
      return *values;
  }
  return fallback;
}

static float
find_unit (const char *name)
{
  static const struct {
    const char *name;
    float millimetres;
  } units[] = { { "micron", 0.001f }, { "millimeter", 1 }, { "centimeter", 10 },
                { "inch", 25.4f },    { "foot", 304.8f },  { "meter", 1000 } };

  for (guint i = 0; i < G_N_ELEMENTS (units); i++) {
    if (g_str_equal (units[i].name, name))
      return units[i].millimetres;
  }
  return 0;
}

/* A placement counts as a triangle, so that empty ones are bounded too. */
static void
place (const Reader *reader, Extent *parent, const char *id, GError **error)
{
  const Extent *placed = g_hash_table_lookup (reader->objects, id);

  if (placed == NULL || placed->depth >= CS_MAX_NESTING) {
    g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
      _ ("It places the object “%s”, which is missing or is nested too deeply. Export it as an STL instead"),
      id);
    return;
  }
  *parent = (Extent){ parent->n_triangles + placed->n_triangles + 1, MAX (parent->depth, placed->depth + 1) };
  cs_mesh_check_triangles (parent->n_triangles, error);
}

static void
on_start (GMarkupParseContext *context, const char *element, const char **names, const char **values,
          gpointer user_data, GError **error)
{
  Reader *reader = user_data;

  if (g_str_equal (element, "triangle")) {
    reader->object.n_triangles++;
  } else if (g_str_equal (element, "component") || g_str_equal (element, "item")) {
    place (reader, *element == 'c' ? &reader->object : &reader->build,
           get_attribute (names, values, "objectid", ""), error);
  } else if (g_str_equal (element, "object")) {
    g_free (reader->id);
    reader->id = g_strdup (get_attribute (names, values, "id", ""));
    reader->object = (Extent){ 0 };
  } else if (g_str_equal (element, "model")) {
    reader->unit = find_unit (get_attribute (names, values, "unit", "millimeter"));
  }
}

static void
on_end (GMarkupParseContext *context, const char *element, gpointer user_data, GError **error)
{
  Reader *reader = user_data;

  if (g_str_equal (element, "object") && reader->id != NULL)
    g_hash_table_insert (reader->objects, g_steal_pointer (&reader->id),
                         g_memdup2 (&reader->object, sizeof (Extent)));
}

static float
check_model (GBytes *raw, GError **error)
{
  static const GMarkupParser parser = { .start_element = on_start, .end_element = on_end };
  g_autoptr (GBytes) decoded = cs_text_decode (g_bytes_ref (raw));
  g_autoptr (GHashTable) objects = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Reader reader = { .objects = objects };
  g_autoptr (GMarkupParseContext) context =
    g_markup_parse_context_new (&parser, G_MARKUP_PREFIX_ERROR_POSITION, &reader, NULL);
  CsText text = cs_text_from_bytes (decoded);
  gboolean is_whole = g_markup_parse_context_parse (context, text.data, (gssize) text.len, error) &&
                      g_markup_parse_context_end_parse (context, error);

  g_free (reader.id);
  if (is_whole && reader.unit == 0)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("It states no unit that 3MF has"));
  return is_whole ? reader.unit : 0;
}

/* Every model in its folder is checked, since any may be the one that Assimp reads. The unit is that of the
 * first. */
float
cs_3mf_check (const char *path, GError **error)
{
  g_autoptr (CsZip) zip = cs_zip_open (path, error);
  const GPtrArray *names = zip != NULL ? cs_zip_list (zip, "3D") : NULL;
  float unit = 0;

  for (guint i = 0; names != NULL && i < names->len; i++) {
    g_autofree char *member = cs_path_build ("3D", g_ptr_array_index (names, i), NULL);
    g_autoptr (GBytes) raw = NULL;
    float own;

    if (!cs_name_has_suffix (member, ".model"))
      continue;
    raw = cs_zip_read (zip, member, CS_READ_ALL, error);
    own = raw != NULL ? check_model (raw, error) : 0;
    if (own == 0)
      return 0;
    unit = unit > 0 ? unit : own;
  }
  if (zip != NULL && unit == 0)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("It has no faces"));
  return unit;
}
