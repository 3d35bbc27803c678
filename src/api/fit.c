/* Trying parts against a build. */
#include "collision/workbench/placements.h"
#include "src/api/build.h"

/* This many tests are one step of the progress. */
#define BATCH 64

static CsFit
try_part (ColliderscopeBuild *build, const CsBenchPart *part)
{
  cs_parts_renew_contacts (build->parts, &build->contacts);
  return cs_workbench_try (build->bench, build->contacts, part);
}

/* Copies @ids to @room, and advances that. */
static ColliderscopeIds
write_ids (const GArray *ids, ColliderscopeId **room)
{
  ColliderscopeIds list = { *room, ids->len };

  for (guint i = 0; i < ids->len; i++)
    *(*room)++ = g_array_index (ids, ColliderscopeId, i);
  return list;
}

ColliderscopeFit *
colliderscope_build_test (ColliderscopeBuild *build, const char *name, const double position[3],
                          const double rotation[9], ColliderscopeError **error)
{
  CS_LOCK_BUILD (build);
  ColliderscopeFit *fit;
  ColliderscopeId *room;
  CsBenchPart part;
  CsFit found;

  if (!CS_REQUIRE (build, error) || !cs_api_find_stock (build, name, &part, error) ||
      !cs_pose_part (&part, position, rotation, error))
    return NULL;
  found = try_part (build, &part);
  fit = cs_result_new (sizeof *fit + (found.collides->len + found.joins->len) * sizeof *room, NULL);
  room = (ColliderscopeId *) (fit + 1);
  fit->collides = write_ids (found.collides, &room);
  fit->joins = write_ids (found.joins, &room);
  return fit;
}

/* The fits have only counts so far, since @ids has moved as it grew. */
static void
point_at_ids (ColliderscopeFit *fits, size_t count, const GArray *ids)
{
  const ColliderscopeId *next = (const ColliderscopeId *) ids->data;

  for (size_t i = 0; i < count; i++) {
    fits[i].collides.items = next;
    fits[i].joins.items = next + fits[i].collides.count;
    next += fits[i].collides.count + fits[i].joins.count;
  }
}

ColliderscopeFit *
colliderscope_build_test_many (ColliderscopeBuild *build, const char *name, const double *positions,
                               size_t count, const double rotation[9], ColliderscopeTask *task,
                               ColliderscopeError **error)
{
  CS_LOCK_BUILD (build);
  CsProgress *progress = cs_task_get_work (task).progress;
  g_autoptr (ColliderscopeFit) fits = NULL;
  CsBenchPart part;
  GArray *ids;

  if (!CS_REQUIRE (build, error) || (count > 0 && !CS_REQUIRE (positions, error)) ||
      !cs_api_find_stock (build, name, &part, error) ||
      !cs_pose_part (&part, (const double[3]){ 0 }, rotation, error))
    return NULL;
  ids = g_array_sized_new (FALSE, FALSE, sizeof (ColliderscopeId), 1);
  fits = cs_result_new_owning (count * sizeof *fits, ids, (GDestroyNotify) g_array_unref);
  cs_progress_start (progress, (guint) (count / BATCH));
  for (size_t i = 0; i < count; i++) {
    CsFit found;

    if (!cs_task_goes_on (task, error) || !cs_pose_part (&part, &positions[3 * i], NULL, error))
      return NULL;
    found = try_part (build, &part);
    fits[i] = (ColliderscopeFit){ { .count = found.collides->len }, { .count = found.joins->len } };
    g_array_append_vals (ids, found.collides->data, found.collides->len);
    g_array_append_vals (ids, found.joins->data, found.joins->len);
    if (i % BATCH == BATCH - 1)
      cs_progress_advance (progress, 1);
  }
  point_at_ids (fits, count, ids);
  return g_steal_pointer (&fits);
}

static GPtrArray *
list_bases (const CsWorkbench *bench, const ColliderscopeId *on, ColliderscopeError **error)
{
  const CsBenchPart *base;
  GPtrArray *bases;

  if (on == NULL)
    return cs_workbench_list (bench);
  base = cs_workbench_get (bench, *on);
  if (base == NULL) {
    cs_fail_unknown_id (error, *on);
    return NULL;
  }
  bases = g_ptr_array_new ();
  g_ptr_array_add (bases, (gpointer) base);
  return bases;
}

ColliderscopePose *
colliderscope_build_list_placements (ColliderscopeBuild *build, const char *name, const ColliderscopeId *on,
                                     size_t *count, ColliderscopeTask *task, ColliderscopeError **error)
{
  CS_LOCK_BUILD (build);
  g_autoptr (GPtrArray) bases = NULL;
  g_autoptr (GArray) found = NULL;
  ColliderscopePose *poses;
  CsBenchPart part;

  if (!CS_REQUIRE (build, error) || !CS_REQUIRE (count, error) ||
      !cs_api_find_stock (build, name, &part, error) ||
      (bases = list_bases (build->bench, on, error)) == NULL)
    return NULL;
  cs_parts_renew_contacts (build->parts, &build->contacts);
  found = cs_workbench_list_placements (build->bench, build->contacts, &part, bases,
                                        cs_task_get_work (task).progress);
  if (!cs_task_goes_on (task, error))
    return NULL;
  poses = cs_result_new (found->len * sizeof *poses, NULL);
  for (guint i = 0; i < found->len; i++)
    poses[i] = cs_write_pose (&g_array_index (found, CsTransform, i));
  *count = found->len;
  return poses;
}
