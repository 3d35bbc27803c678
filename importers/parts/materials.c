#include "importers/parts/materials.h"

#include "collision/scene/parts.h"
#include "importers/ldraw/names.h"

#include <gio/gio.h>
#include <string.h>

typedef enum {
  FIELD_PART,
  FIELD_CATEGORY,
  FIELD_TITLE,
  N_FIELDS,
} Field;

typedef struct {
  int material; /* A row has this or a role. The other is -1 */
  int role;
  Field field;
  GRegex *pattern;
} Row;

static int
find_word (const char *const *words, int n_words, const char *word)
{
  while (n_words-- > 0 && !g_str_equal (words[n_words], word))
    ;
  return n_words;
}

static Row
read_row (const char *line)
{
  static const char *const materials[CS_N_MATERIALS] = { "rigid",   "gear", "magnet", "rubber",
                                                         "springy", "cord", "cloth",  "sticker" };
  static const char *const roles[CS_N_PART_ROLES] = { "building", "figure", "accessory" };
  static const char *const fields[N_FIELDS] = { "part", "category", "title" };
  g_auto (GStrv) cells = g_strsplit (line, "\t", 3);
  g_autofree char *pattern = NULL;
  Row row;

  g_assert (g_strv_length (cells) == 3);
  pattern = g_strdup_printf ("(?:%s)\\b", cells[2]);
  row = (Row){ find_word (materials, CS_N_MATERIALS, cells[0]), find_word (roles, CS_N_PART_ROLES, cells[0]),
               (Field) find_word (fields, N_FIELDS, cells[1]),
               g_regex_new (pattern, G_REGEX_CASELESS | G_REGEX_ANCHORED | G_REGEX_RAW, 0, NULL) };
  g_assert ((row.material >= 0 || row.role >= 0) && row.field < N_FIELDS && row.pattern != NULL);
  return row;
}

static gpointer
read_table (gpointer unused)
{
  g_autoptr (GBytes) text =
    g_resources_lookup_data ("/org/colliderscope/Colliderscope/materials.tsv", 0, NULL);
  g_auto (GStrv) lines = g_strsplit_set (g_bytes_get_data (text, NULL), "\r\n", -1);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (Row));

  for (char **line = lines; *line != NULL; line++) {
    if (**line != '\0' && **line != '#')
      g_array_append_vals (rows, (Row[]){ read_row (*line) }, 1);
  }
  return rows;
}

CsPartClass
cs_classify_part (const char *key, const char *category, const char *description)
{
  static GOnce table = G_ONCE_INIT;
  const GArray *rows = g_once (&table, read_table, NULL);
  g_autofree char *number = g_strndup (key, cs_ldraw_measure_number (key));
  g_autofree char *title = cs_tidy_description (description);
  g_autofree char *first_word = g_strndup (title, strcspn (title, " "));
  const char *fields[N_FIELDS] = { number, category != NULL ? category : first_word, title };
  int material = -1, role = -1;

  for (guint i = 0; i < rows->len; i++) {
    const Row *row = &g_array_index (rows, Row, i);

    if ((row->material >= 0 ? material : role) < 0 &&
        g_regex_match (row->pattern, fields[row->field], 0, NULL)) {
      material = MAX (material, row->material);
      role = MAX (role, row->role);
    }
  }
  return (CsPartClass){ (CsPartMaterial) MAX (material, CS_MATERIAL_RIGID),
                        (CsPartRole) MAX (role, CS_PART_BUILDING) };
}

const CsLdrawNode *
cs_ldraw_follow_moves (const CsLdrawNode *node)
{
  while (g_str_has_prefix (node->block->description, "~Moved") && cs_ldraw_node_get_wrapped (node) != NULL)
    node = cs_ldraw_node_get_wrapped (node);
  return node;
}
