#include "importers/gpl/ase-private.h"

#include <glib/gi18n-lib.h>

CsAseMaterial *
cs_ase_material_new (void)
{
  CsAseMaterial *material = g_new0 (CsAseMaterial, 1);

  material->color = CS_PAINT_DEFAULT.fill;
  material->children = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_ase_material_free);
  material->index = CS_NO_INDEX;
  return material;
}

void
cs_ase_material_free (CsAseMaterial *material)
{
  g_ptr_array_unref (material->children);
  g_free (material->name);
  g_free (material->image);
  g_free (material->extra);
  g_free (material);
}

static CsColor
read_color (CsAseReader *reader, CsAseItem *item)
{
  CsColor color = 0;
  float values[3];

  cs_ase_take_floats (&reader->scanner, item, values, 3);
  for (int i = 0; i < 3; i++)
    color = (color | (CsColor) lrintf (255 * CLAMP (values[i], 0, 1))) << 8;
  return color | 0xff;
}

static void
read_diffuse_map (CsAseReader *reader, CsAseMaterial *material)
{
  CsAseItem item;

  while (cs_ase_scanner_next (&reader->scanner, &item)) {
    if (cs_ase_item_is (&item, "BITMAP") && material->image == NULL) {
      g_autofree char *path = cs_ase_item_dup_string (&item);

      material->image = *path != '\0' ? cs_name_with_suffix (g_strdelimit (path, "\\", '/'), "") : NULL;
    } else if (item.has_block && cs_ase_item_starts (&item, "MAP_") && material->extra == NULL) {
      material->extra = cs_text_excerpt (item.keyword);
    }
    cs_ase_scanner_skip (&reader->scanner, &item);
  }
}

static void
read_child (CsAseReader *reader, CsAseMaterial *parent, CsAseItem *item)
{
  CsAseMaterial *child = cs_ase_material_new ();

  child->number = cs_ase_take_integer (&reader->scanner, item);
  child->line = item->line;
  g_ptr_array_add (parent->children, child);
  cs_ase_material_read (reader, child);
}

void
cs_ase_material_read (CsAseReader *reader, CsAseMaterial *material)
{
  CsAseCount count = { 0 };
  CsAseItem item;

  while (cs_ase_scanner_next (&reader->scanner, &item)) {
    if (item.has_block && (cs_ase_item_is (&item, "MATERIAL") || cs_ase_item_is (&item, "SUBMATERIAL"))) {
      read_child (reader, material, &item);
      continue;
    }
    if (item.has_block && cs_ase_item_is (&item, "MAP_DIFFUSE")) {
      read_diffuse_map (reader, material);
      continue;
    }
    if (cs_ase_item_is (&item, "MATERIAL_COUNT") || cs_ase_item_is (&item, "NUMSUBMTLS"))
      count = cs_ase_read_count (reader, &item);
    else if (cs_ase_item_is (&item, "MATERIAL_NAME") && material->name == NULL)
      material->name = cs_ase_item_dup_string (&item);
    else if (cs_ase_item_is (&item, "MATERIAL_DIFFUSE"))
      material->color = read_color (reader, &item);
    else if (cs_ase_item_starts (&item, "MAP_") && material->extra == NULL)
      material->extra = cs_text_excerpt (item.keyword);
    cs_ase_scanner_skip (&reader->scanner, &item);
  }
  cs_ase_check_count (reader, material->line > 0 ? "NUMSUBMTLS" : "MATERIAL_COUNT", count,
                      material->children->len);
}

CsAseMaterial *
cs_ase_material_find (const CsAseMaterial *list, gint64 number)
{
  for (guint i = 0; i < list->children->len; i++) {
    CsAseMaterial *material =
      g_ptr_array_index (list->children, ((guint64) number + i) % list->children->len);

    if (material->number == number)
      return material;
  }
  return NULL;
}

static void
report (CsScene *scene, const CsAseMaterial *material)
{
  const char *name = material->name != NULL ? material->name : "";

  if (material->line == 0)
    cs_diagnostics_add (&scene->problems, CS_CODE_NO_DIFFUSE_IMAGE, scene->file, 0,
                        _ ("Some faces have no material, and so no image. They are exported in grey"));
  else if (material->image == NULL)
    cs_diagnostics_add (
      &scene->problems, CS_CODE_NO_DIFFUSE_IMAGE, scene->file, material->line,
      _ ("The material “%s” has no image on its diffuse map. Its faces are exported in its colour"), name);
  if (material->extra != NULL)
    cs_diagnostics_add (&scene->problems, CS_CODE_EXTRA_MAPS, scene->file, material->line,
                        _ ("The material “%s” has a *%s. Only the diffuse map's own image is used"), name,
                        material->extra);
}

guint
cs_ase_material_use (CsAseReader *reader, CsAseMaterial *material, gint64 id)
{
  while (material->line > 0 && material->children->len > 0)
    material = g_ptr_array_index (material->children, (guint64) id % material->children->len);
  if (material->index == CS_NO_INDEX) {
    material->index =
      cs_soup_add_material (&reader->scene->bsp_model->soup, material->image, material->color);
    if (material->index < CS_MAX_REPEATS)
      report (reader->scene, material);
  }
  return material->index;
}
