#include "collision/shapes/volume.h"
#include "importers/gpl/ase-private.h"
#include "importers/gpl/ase.h"
#include "importers/gpl/object-file.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
  CsAseReader reader;
  CsAseMaterial *materials;
  GPtrArray *meshes;
  gboolean is_known; /* It has a keyword that only an .ase would */

  CsColliderDesc *volumes;
  CsAseCount n_volumes;
  CsAseCount n_planes; /* The declared planes of the latest volume */
} File;

CsAseCount
cs_ase_read_count (CsAseReader *reader, CsAseItem *item)
{
  return (CsAseCount){ cs_ase_take_integer (&reader->scanner, item), item->line };
}

void
cs_ase_check_count (CsAseReader *reader, const char *keyword, CsAseCount declared, guint found)
{
  g_autofree char *number = NULL;

  if (declared.line == 0 || declared.value == found || ++reader->n_mismatches > CS_MAX_REPEATS)
    return;
  number = g_strdup_printf ("%" G_GINT64_FORMAT, declared.value);
  cs_diagnostics_add (&reader->scene->problems, CS_CODE_COUNT_MISMATCH, reader->scene->file, declared.line,
                      _ ("*%s says %s, but the file lists %u"), keyword, number, found);
}

void
cs_ase_note_animation (CsAseReader *reader, const CsAseItem *item)
{
  CsScene *scene = reader->scene;

  if ((cs_ase_item_is (item, "TM_ANIMATION") || cs_ase_item_is (item, "MESH_ANIMATION")) &&
      cs_diagnostics_find (&scene->problems, CS_CODE_ANIMATION) == NULL)
    cs_diagnostics_add (&scene->problems, CS_CODE_ANIMATION, scene->file, item->line,
                        _ ("An object for the game cannot be animated. Only its first pose is used"));
}

static void
end_volume (File *file)
{
  if (file->volumes->n_shapes > 0)
    cs_ase_check_count (&file->reader, "COLLISION_PLANES", file->n_planes,
                        file->volumes->shapes[file->volumes->n_shapes - 1].convex.n_planes);
}

static void
begin_volume (File *file, CsAseItem *item)
{
  CsAseScanner *scanner = &file->reader.scanner;
  CsShape volume = cs_volume_new ();

  end_volume (file);
  file->n_planes = cs_ase_read_count (&file->reader, item);
  volume.line = item->line;
  cs_collider_desc_add (file->volumes, volume);
  if (scanner->error == NULL && !cs_object_check_volumes (file->volumes->n_shapes, &scanner->error))
    scanner->error_line = item->line;
}

static void
read_plane (File *file, CsAseItem *item)
{
  CsAseScanner *scanner = &file->reader.scanner;
  CsConvex *volume =
    file->volumes->n_shapes > 0 ? &file->volumes->shapes[file->volumes->n_shapes - 1].convex : NULL;
  gint64 surface = cs_ase_take_integer (scanner, item);
  float v[4];

  cs_ase_take_floats (scanner, item, v, 4);
  if (volume == NULL)
    cs_ase_scanner_fail (scanner, item->line, _ ("Expected *COLLISION_PLANES before the first plane"));
  else if (scanner->error == NULL && !cs_check_plane_count (volume->n_planes + 1, &scanner->error))
    scanner->error_line = item->line;
  else if (surface < G_MININT || surface > G_MAXINT)
    cs_ase_scanner_fail (scanner, item->line, _ ("The surface type is out of range"));
  else
    cs_volume_add_plane (volume, (CsPlane){ { v[0], v[1], v[2] }, v[3] }, (int) surface);
}

/* Without its star, a keyword would be skipped as a comment. */
static void
check_star (CsAseScanner *scanner, CsText remark, guint line)
{
  if (cs_ase_item_starts (&(CsAseItem){ .keyword = cs_text_trim (remark) }, "COLLISION_"))
    cs_ase_scanner_fail (scanner, line, _ ("Expected a * before the keyword"));
}

/* The arguments that have not been taken, unless they start on a later line. */
static CsText
rest_of_line (const CsAseScanner *scanner, const CsAseItem *item)
{
  CsText rest = cs_text_trim (item->arguments);

  for (const char *p = item->keyword.data; rest.len > 0 && p < rest.data; p++) {
    if (cs_text_ends_line (p, scanner->end))
      rest.len = 0;
  }
  return rest;
}

/* Other objects are entered for their animation, and groups for their objects. */
static void
read_items (File *file)
{
  CsAseReader *reader = &file->reader;
  CsAseItem item;

  while (cs_ase_scanner_next (&reader->scanner, &item)) {
    file->is_known |= cs_ase_item_is (&item, "3DSMAX_ASCIIEXPORT") || cs_ase_item_is (&item, "GEOMOBJECT") ||
                      cs_ase_item_starts (&item, "COLLISION_");
    cs_ase_note_animation (reader, &item);
    if (cs_ase_item_starts (&item, "COLLISION_") && reader->scanner.depth > 0)
      cs_ase_refuse_nested (reader, &item);
    else if (item.has_block && cs_ase_item_is (&item, "GEOMOBJECT"))
      g_ptr_array_add (file->meshes, cs_ase_mesh_read (reader, item.line));
    else if (item.has_block && cs_ase_item_is (&item, "MATERIAL_LIST"))
      cs_ase_material_read (reader, file->materials);
    else if (item.has_block)
      read_items (file);
    else if (cs_ase_item_is (&item, "COLLISION_VOLUMES"))
      file->n_volumes = cs_ase_read_count (reader, &item);
    else if (cs_ase_item_is (&item, "COLLISION_PLANES"))
      begin_volume (file, &item);
    else if (cs_ase_item_is (&item, "COLLISION_PLANE"))
      read_plane (file, &item);
    if (cs_ase_item_starts (&item, "COLLISION_"))
      check_star (&reader->scanner, rest_of_line (&reader->scanner, &item), item.line);
  }
}

void
cs_ase_refuse_nested (CsAseReader *reader, const CsAseItem *item)
{
  cs_ase_scanner_fail (&reader->scanner, item->line,
                       _ ("The collision volumes belong at the very end of the file, outside all braces"));
}

static void
assemble (File *file, CsImport import)
{
  CsScene *scene = file->reader.scene;

  end_volume (file);
  if (file->n_volumes.line == 0 && file->volumes->n_shapes > 0)
    cs_diagnostics_add (&scene->problems, CS_CODE_COUNT_MISMATCH, scene->file, file->volumes->shapes[0].line,
                        _ ("There is no *COLLISION_VOLUMES line before the volumes"));
  cs_ase_check_count (&file->reader, "COLLISION_VOLUMES", file->n_volumes, file->volumes->n_shapes);
  cs_diagnostics_add_rest (&scene->problems, CS_CODE_COUNT_MISMATCH, scene->file, file->reader.n_mismatches);
  for (guint i = 0; i < file->meshes->len; i++)
    cs_ase_mesh_place (&file->reader, g_ptr_array_index (file->meshes, i), file->materials);
  if (file->reader.scanner.error != NULL)
    return;
  if (scene->bsp_model->soup.n_polygons == 0 && file->volumes->n_shapes == 0)
    cs_diagnostics_add (&scene->problems, CS_CODE_PARSE_ERROR, scene->file, file->reader.scanner.line,
                        _ ("Expected a *GEOMOBJECT with faces before the end. The file may be cut off"));
  if (scene->actors.len > 1)
    cs_diagnostics_add (
      &scene->problems, CS_CODE_SEVERAL_OBJECTS, scene->file, cs_scene_get_actor (scene, 1)->line,
      _ ("The file has %u objects, and ASE23DO takes one. Colliderscope exports them as one"),
      scene->actors.len);
  cs_object_set_volumes (scene, file->volumes);
  scene->options = cs_format_options_with (scene->options, CS_GPL_MANUAL_PLANES,
                                           cs_object_get_planes (import.options) == CS_BSP_MANUAL);
  scene->bsp_model->bsp =
    cs_bsp_new (&scene->bsp_model->soup, cs_object_get_planes (scene->options), import.work);
  cs_bsp_model_check (scene->bsp_model, scene->file, &scene->problems);
}

static void
check_stars (CsAseScanner *scanner, CsText text)
{
  CsLines lines = cs_lines_begin (text);

  for (CsText line; cs_lines_next (&lines, &line);)
    check_star (scanner, line, lines.number);
}

static CsScene *
read_ase (CsImport import, const char *path, GError **error)
{
  g_autoptr (GBytes) text = NULL;
  CsScene *scene = cs_level_open (import, path, cs_ase_format.caps, &text, error);
  g_autoptr (CsAseMaterial) materials = cs_ase_material_new ();
  g_autoptr (GPtrArray) meshes = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_ase_mesh_free);
  g_autoptr (CsColliderDesc) volumes = cs_collider_desc_new (path);
  File file = { .reader.scene = scene, .materials = materials, .meshes = meshes, .volumes = volumes };
  CsAseScanner *scanner = &file.reader.scanner;

  if (scene == NULL)
    return NULL;
  cs_object_begin (scene, _ ("3ds Max ASCII export"));
  *scanner = cs_ase_scanner_begin (cs_text_from_bytes (text));
  read_items (&file);
  check_stars (scanner, cs_text_from_bytes (text));
  if (!file.is_known) {
    cs_ase_scanner_clear (scanner);
    cs_ase_scanner_fail (scanner, 1, _ ("Expected *3DSMAX_ASCIIEXPORT. This is not an export from 3ds Max"));
  }
  if (scanner->error == NULL)
    assemble (&file, import);
  if (scanner->error != NULL)
    cs_level_set_unreadable (scene, scanner->error_line, scanner->error);
  cs_ase_scanner_clear (scanner);
  return cs_level_close (import, scene, error);
}

static const CsFormatCaps caps = {
  .suffix = ".ase",
  .units = CS_OBJECT_UNITS,
  .stores = CS_STORES_VOLUMES,
  .traits = CS_OBJECT_TRAITS,
  .clash_slop = CS_LEVEL_SLOP,
  .refusals =
    (const CsRefusal[]){
      { CS_STORES_ANYTHING, N_ ("In an .ase file, only the collision volumes can be changed.") }, { 0 } },
};

const CsFormat cs_ase_format = {
  .suffixes = { ".ase" },
  .flags = CS_FORMAT_SCENE | CS_FORMAT_LEVEL,
  .caps = &caps,
  .read = read_ase,
  .write = cs_ase_write,
};
