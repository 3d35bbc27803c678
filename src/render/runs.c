#include "src/render/runs.h"

typedef struct {
  CsSurface *surface; /* NULL if it is out of sight */
  guint way;          /* How it is drawn: a sum of Way */
} Choice;

typedef enum {
  WAY_FADED = 1 << 0,
  WAY_NO_STUDS = 1 << 1,
  WAY_NO_TUBES = 1 << 2,
  N_WAYS = 1 << 3,
} Way;

static gboolean
hides_region (CsOcclusion *occlusion, const CsSurface *surface, CsRegion region, const CsTransform *placement)
{
  return surface->region_starts[region + 1] > surface->region_starts[region] &&
         cs_occlusion_hides (occlusion, surface->region_bounds[region], placement);
}

static Choice
choose (const CsBatch *batch, const CsTransform *placement, const CsSight *sight, CsOcclusion *occlusion)
{
  Choice choice = { cs_sight_choose_surface (sight, batch->surface, placement), 0 };

  if (!batch->is_in_focus && !cs_aabb_is_empty (sight->focus) &&
      cs_sight_hides_focus (sight, cs_aabb_transform (batch->surface->bounds, placement)))
    choice.way |= WAY_FADED;
  if (choice.surface == NULL || occlusion == NULL || batch->finish == CS_FINISH_SHOWS_THROUGH)
    return choice;
  if (cs_occlusion_hides (occlusion, batch->surface->bounds, placement))
    return (Choice){ 0 };
  if (hides_region (occlusion, choice.surface, CS_REGION_STUDS, placement))
    choice.way |= WAY_NO_STUDS;
  if (hides_region (occlusion, choice.surface, CS_REGION_TUBES, placement))
    choice.way |= WAY_NO_TUBES;
  return choice;
}

void
cs_runs_add_batch (GArray *runs, GArray *instances, const CsBatch *batch, const CsSight *sight,
                   CsOcclusion *occlusion, guint max_triangles)
{
  g_autofree Choice *choices = g_new (Choice, batch->instances->len);

  for (guint i = 0; i < batch->instances->len; i++)
    choices[i] = choose (batch, &g_array_index (batch->instances, CsInstance, i).transform, sight, occlusion);
  for (CsSurface *level = batch->surface; level != NULL; level = level->coarser) {
    guint most =
      MAX (max_triangles / (1 + level->starts[CS_N_FACE_KINDS] / 3 + CS_BOX_COST * level->n_boxes), 1);

    for (guint way = 0; way < N_WAYS; way++) {
      CsRun run = { .surface = level,
                    .finish = way & WAY_FADED ? CS_FINISH_FADED : batch->finish,
                    .mirrored = batch->mirrored,
                    .first = instances->len,
                    .begin = level->region_starts[way & WAY_NO_STUDS ? CS_REGION_WALLS : CS_REGION_STUDS],
                    .end = level->region_starts[way & WAY_NO_TUBES ? CS_REGION_TUBES : CS_N_REGIONS] };

      for (guint i = 0; i < batch->instances->len; i++) {
        if (choices[i].surface == level && choices[i].way == way)
          g_array_append_val (instances, g_array_index (batch->instances, CsInstance, i));
      }
      for (; run.first < instances->len; run.first += run.count) {
        run.count = MIN (instances->len - run.first, most);
        g_array_append_val (runs, run);
      }
    }
  }
}
