#include "src/widgets/browser/outline-list.h"

struct _CsOutlineList {
  GObject parent_instance;

  CsScene *scene;
  GArray *open; /* A gboolean for each group */
  GArray *rows;
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsOutlineList, cs_outline_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return CS_OUTLINE_LIST (model)->rows->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
cs_outline_list_finalize (GObject *object)
{
  g_array_unref (CS_OUTLINE_LIST (object)->open);
  g_array_unref (CS_OUTLINE_LIST (object)->rows);
  G_OBJECT_CLASS (cs_outline_list_parent_class)->finalize (object);
}

static void
cs_outline_list_class_init (CsOutlineListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_outline_list_finalize;
}

static void
cs_outline_list_init (CsOutlineList *self)
{
  self->open = g_array_new (FALSE, TRUE, sizeof (gboolean));
  self->rows = g_array_new (FALSE, FALSE, sizeof (CsOutlineRow));
}

/* Adds the rows of the actors from @actor up to @end, and of the groups of this @depth from @group on.
 * Returns the first group that is not among those or within them. */
static guint
add_rows (CsOutlineList *self, guint actor, guint end, guint group, guint depth)
{
  const CsScene *scene = self->scene;

  for (;;) {
    const CsGroup *next =
      group < scene->n_groups && scene->groups[group].depth == depth ? &scene->groups[group] : NULL;

    for (; actor < (next != NULL ? next->first_actor : end); actor++)
      g_array_append_vals (self->rows, &(CsOutlineRow){ actor, depth, CS_ROW_ACTOR }, 1);
    if (next == NULL)
      return group;

    g_array_append_vals (
      self->rows, &(CsOutlineRow){ group, depth, next->is_flexible ? CS_ROW_FLEXIBLE : CS_ROW_SUBMODEL }, 1);
    actor += next->n_actors;
    group = !next->is_flexible && cs_outline_list_is_open (self, group)
              ? add_rows (self, next->first_actor, actor, group + 1, depth + 1)
              : group + 1;
    while (group < scene->n_groups && scene->groups[group].depth > depth)
      group++;
  }
}

/* The rows before @first are as they were. */
static void
rebuild (CsOutlineList *self, guint first)
{
  guint before = self->rows->len;

  g_array_set_size (self->rows, 0);
  if (self->scene != NULL)
    add_rows (self, 0, self->scene->actors.len, 0, 0);
  g_list_model_items_changed (G_LIST_MODEL (self), first, before - first, self->rows->len - first);
}

void
cs_outline_list_set_scene (CsOutlineList *self, CsScene *scene, gboolean keep_open)
{
  g_clear_pointer (&self->scene, cs_scene_unref);
  self->scene = scene != NULL ? cs_scene_ref (scene) : NULL;
  if (!keep_open)
    g_array_set_size (self->open, 0);
  g_array_set_size (self->open, scene != NULL ? scene->n_groups : 0);

  /* Many models are wrapped in a submodel or two that hold everything. */
  for (guint i = 0;
       scene != NULL && !keep_open && i < self->open->len && scene->groups[i].n_actors == scene->actors.len;
       i++)
    g_array_index (self->open, gboolean, i) = TRUE;
  rebuild (self, 0);
}

CsOutlineRow
cs_outline_list_get_row (CsOutlineList *self, guint position)
{
  return g_array_index (self->rows, CsOutlineRow, position);
}

gboolean
cs_outline_list_is_open (CsOutlineList *self, guint group)
{
  return g_array_index (self->open, gboolean, group);
}

void
cs_outline_list_toggle (CsOutlineList *self, guint position)
{
  gboolean *open = &g_array_index (self->open, gboolean, cs_outline_list_get_row (self, position).index);

  *open = !*open;
  rebuild (self, position + 1);
}

guint
cs_outline_list_reveal (CsOutlineList *self, guint actor)
{
  guint position = self->scene->n_groups == 0 ? actor : 0;

  for (; position < self->rows->len; position++) {
    CsOutlineRow row = cs_outline_list_get_row (self, position);
    const CsGroup *group = row.kind != CS_ROW_ACTOR ? &self->scene->groups[row.index] : NULL;
    gboolean has_actor = group != NULL ? actor - group->first_actor < group->n_actors : row.index == actor;

    if (has_actor && row.kind != CS_ROW_SUBMODEL)
      break;
    if (has_actor && !cs_outline_list_is_open (self, row.index))
      cs_outline_list_toggle (self, position);
  }
  return position;
}
