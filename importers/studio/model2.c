#include "importers/studio/model2.h"

#include "importers/io/limits.h"
#include "importers/ldraw/block-type.h"
#include "importers/ldraw/mesh.h"
#include "importers/studio/bricklink-colors.h"

#include <string.h>

/* Two drawings of one part differ by less than this in their sides, in LDU, and as a share of their area. */
#define SAME_SIZE 2.0f
#define SAME_AREA 0.08

/* And this share of each lies within SAME_SIZE of the other, if they have one origin. */
#define SAME_SURFACE 0.95

static guint
find_block (const CsLdrawFile *file, const char *name)
{
  g_autofree char *key = cs_text_fold_string (name);

  return GPOINTER_TO_UINT (g_hash_table_lookup (file->by_key, key));
}

/* @block, which is an index plus one, if that is a part of @model2; and else 0. */
static guint
keep_if_part (const CsLdrawFile *model2, guint block)
{
  const CsLdrawBlock *found = block > 1 ? &model2->blocks[block - 1] : NULL;

  if (found == NULL)
    return 0;
  return (found->type != CS_LDRAW_UNTYPED ? found->type : cs_ldraw_type_of_name (found->name)) !=
             CS_LDRAW_MODEL
           ? block
           : 0;
}

/* Studio numbers the colours that LDraw lacks in a way of its own, which is not published. */
static void
borrow_color (CsLdrawFile *model, guint32 code, const CsLdrawFile *model2, guint32 code2,
              const CsPaletteChain *ldraw)
{
  CsPaint paint;
  const char *name;

  if (cs_palette_look_up (&(CsPaletteChain){ &model->palette, ldraw }, code, &paint) != NULL)
    return;
  name = cs_palette_look_up (&(CsPaletteChain){ &model2->palette, NULL }, code2, &paint);
  if (name != NULL && code != CS_LDRAW_MAIN_COLOR)
    cs_palette_set (&model->palette, code, paint, name);
}

static void
pair_block (CsLdrawFile *model, guint index, const CsLdrawFile *model2, const CsPaletteChain *ldraw)
{
  const CsLdrawBlock *block = &model->blocks[index];
  guint counterpart = index == 0 ? 1 : find_block (model2, block->name);
  const CsLdrawBlock *other = &model2->blocks[MAX (counterpart, 1) - 1];

  for (guint i = 0; counterpart > 0 && other->n_refs == block->n_refs && i < block->n_refs; i++) {
    const CsLdrawRef *ref = &block->refs[i], *ref2 = &other->refs[i];
    CsLdrawName *name = &block->names[ref->name];

    if (!(cs_vec3_distance (ref->transform.origin, ref2->transform.origin) < 0.01f))
      continue;
    if (ref->line == name->line || g_str_equal (name->key, other->names[ref2->name].key))
      name->companion_block = cs_ldraw_file_find_block (model2, &other->names[ref2->name]);
    borrow_color (model, ref->color, model2, ref2->color, ldraw);
  }
  for (CsLdrawName *name = block->names; name != NULL && name < block->names + block->n_names; name++)
    name->companion_block = keep_if_part (
      model2, name->companion_block > 0 ? name->companion_block : cs_ldraw_file_find_block (model2, name));
}

/* model2.ldr keeps one resolution of each primitive, under its bare name. */
static void
set_fallbacks (const CsLdrawFile *model2, const CsLdrawBlock *block)
{
  for (guint i = 0; i < block->n_names; i++) {
    const char *slash = strchr (block->names[i].key, '/');

    block->names[i].fallback_block = slash != NULL ? find_block (model2, slash + 1) : 0;
  }
}

void
cs_model2_pair (CsLdrawFile *model, CsLdrawFile *model2, const CsPaletteChain *ldraw)
{
  cs_palette_define_bricklink (&model2->palette, ldraw);
  for (guint i = 0; i < model->n_blocks; i++)
    pair_block (model, i, model2, ldraw);
  for (guint i = 0; i < model2->n_blocks; i++)
    set_fallbacks (model2, &model2->blocks[i]);
}

/* The sides of @bounds, from the shortest to the longest. */
static CsVec3
sort_sides (CsAabb bounds)
{
  CsVec3 size = cs_vec3_sub (bounds.max, bounds.min);
  float least = cs_vec3_smallest (size), most = cs_vec3_largest (size);

  return cs_vec3 (least, size.x + size.y + size.z - least - most, most);
}

/* Whether the two are one part, though perhaps drawn from different origins or along different axes. */
static gboolean
is_same_part (const CsLdrawNode *a, const CsLdrawNode *b)
{
  if (!a->has_bounds || !b->has_bounds || MAX (a->n_elements, b->n_elements) > CS_MAX_PART_ELEMENTS ||
      !(cs_vec3_distance (sort_sides (a->bounds), sort_sides (b->bounds)) < SAME_SIZE))
    return FALSE;
  if (cs_vec3_distance (a->bounds.min, b->bounds.min) + cs_vec3_distance (a->bounds.max, b->bounds.max) <
      SAME_SIZE / 2)
    return cs_ldraw_measure_likeness (a, b, SAME_SIZE) >= SAME_SURFACE;
  return fabs (cs_ldraw_node_area (a) / cs_ldraw_node_area (b) - 1) < SAME_AREA;
}

/* Whether to keep @embedded for @name, though it has another number. @placed has the keys of model.ldr. */
static gboolean
is_renumbering (const CsLdrawName *name, const CsLdrawNode *embedded, GHashTable *placed,
                CsLdrawLoader *loader)
{
  g_autofree char *key = cs_text_fold_string (embedded->block->name);
  const CsAsset *asset = cs_library_index_find (cs_ldraw_loader_get_index (loader), name->key);
  g_autoptr (CsLdrawNode) known = NULL;

  if (g_str_equal (key, name->key))
    return TRUE;
  known = asset != NULL && asset->role == CS_ROLE_PART ? cs_ldraw_loader_link (loader, asset, NULL) : NULL;
  return known != NULL ? is_same_part (embedded, known) : !g_hash_table_contains (placed, key);
}

gboolean
cs_model2_unpair_doubtful (CsLdrawFile *model, const CsLdrawFile *model2, const CsLdrawNode *root,
                           CsLdrawLoader *loader)
{
  g_autoptr (GPtrArray) nodes = cs_ldraw_node_list (root);
  g_autoptr (GHashTable) placed = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean has_changed = FALSE;

  for (guint i = 0; i < model->n_blocks; i++) {
    for (guint k = 0; k < model->blocks[i].n_names; k++)
      g_hash_table_add (placed, model->blocks[i].names[k].key);
  }
  for (guint i = 0; i < nodes->len; i++) {
    const CsLdrawNode *node = g_ptr_array_index (nodes, i);

    for (guint k = 0; node->file == model && k < node->block->n_names; k++) {
      CsLdrawName *name = &node->block->names[k];
      const CsLdrawNode *child = node->children[k];

      if (child == NULL || child->file != model2 || is_renumbering (name, child, placed, loader))
        continue;
      name->companion_block = keep_if_part (model2, cs_ldraw_file_find_block (model2, name));
      has_changed = TRUE;
    }
  }
  return has_changed;
}

void
cs_model2_hand_on (CsLdrawFile *model, CsLdrawFile *edited)
{
  g_autoptr (GHashTable) companions = g_hash_table_new (g_str_hash, g_str_equal);
  CsPalette palette = edited->palette;

  edited->palette = model->palette;
  model->palette = palette;
  for (guint i = model->n_blocks; i-- > 0;) {
    for (guint k = 0; k < model->blocks[i].n_names; k++)
      g_hash_table_insert (companions, model->blocks[i].names[k].key,
                           GUINT_TO_POINTER (model->blocks[i].names[k].companion_block));
  }
  for (guint i = 0; i < edited->n_blocks; i++) {
    for (guint k = 0; k < edited->blocks[i].n_names; k++)
      edited->blocks[i].names[k].companion_block =
        GPOINTER_TO_UINT (g_hash_table_lookup (companions, edited->blocks[i].names[k].key));
  }
}
