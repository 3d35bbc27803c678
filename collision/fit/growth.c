#include "collision/fit/growth.h"

/* LDraw rounds its coordinates, so a flat wall is not quite flat. A box may enter its margin by this share
 * while it slides along one. */
#define SLACK 0.015f

#define MAX_NUDGES 4

static CsVec3
to_world (const CsBox *box, CsVec3 local)
{
  CsTransform motion = cs_box_motion (box);

  return cs_transform_vector (&motion, local);
}

gboolean
cs_growing_box_depenetrate (CsGrowingBox *sprout, const CsShell *shell)
{
  const CsShellSearch *search = cs_shell_search ();

  for (int i = 0; i <= MAX_NUDGES; i++) {
    CsBoxExpansion target = { .box = sprout->box, .margin = cs_vec3_scale (sprout->margin, 1 - SLACK / 2) };
    CsObstacle worst = search->swell (shell, &target, (CsObstacle){ 0 });
    CsRay away = { sprout->box.center, cs_vec3_neg (to_world (&sprout->box, worst.direction)) };
    float distance = SLACK / 2 * cs_vec3_length (cs_vec3_mul (worst.direction, sprout->margin)) - worst.time;

    if (worst.time >= 0)
      return TRUE;
    if (i == MAX_NUDGES || search->cast (shell, away) <= distance)
      break;
    sprout->box.center = cs_ray_at (away, distance);
  }
  return FALSE;
}

static float
face_speed (const CsBoxExpansion *swell, int face)
{
  return cs_vec3_get (swell->speeds[face % 2], face / 2);
}

/* How fast @face closes in on something that lies in @direction. */
static float
closing_speed (const CsBoxExpansion *swell, int face, CsVec3 direction)
{
  float along = cs_vec3_get (direction, face / 2) * (face % 2 ? 1.0f : -1.0f);

  return MAX (along, 0) * face_speed (swell, face);
}

/* Where a face is missing from the mesh, the part's bounds stand in for it. */
static CsObstacle
meet_bounds (const CsBoxExpansion *swell, CsAabb bounds)
{
  const CsBox *box = &swell->box;
  CsObstacle first = { .time = INFINITY };

  for (int side = 0; side < 6; side++) {
    int axis = side / 2;
    float sign = side % 2 ? 1 : -1, speed = 0;
    CsVec3 direction =
      cs_vec3_scale (cs_vec3 (cs_vec3_get (box->axes[0], axis), cs_vec3_get (box->axes[1], axis),
                              cs_vec3_get (box->axes[2], axis)),
                     sign);
    float gap = sign * cs_vec3_get (cs_vec3_sub (side % 2 ? bounds.max : bounds.min, box->center), axis) -
                cs_vec3_dot (cs_vec3_abs (direction), box->half_extents) -
                cs_vec3_length (cs_vec3_mul (direction, swell->margin));

    for (int face = 0; face < 6; face++)
      speed += closing_speed (swell, face, direction);
    if (speed > 0 && gap < first.time * speed)
      first = (CsObstacle){ gap / speed, direction };
  }
  return first;
}

void
cs_growing_box_grow (CsGrowingBox *sprout, const CsShell *shell, CsFaces faces)
{
  const CsShellSearch *search = cs_shell_search ();

  for (guint moving = faces; moving != 0;) {
    CsBoxExpansion swell = { .box = sprout->box, .margin = cs_vec3_scale (sprout->margin, 1 - SLACK) };
    float speeds[6], total = 0, fastest = 0, slack, time;
    CsObstacle first;

    for (int face = 0; face < 6; face++)
      swell.speeds[face % 2] = cs_vec3_with (swell.speeds[face % 2], face / 2, (float) (moving >> face & 1));
    first = search->swell (shell, &swell, meet_bounds (&swell, shell->bounds));
    for (int face = 0; face < 6; face++) {
      speeds[face] = closing_speed (&swell, face, first.direction);
      total += speeds[face];
      fastest = MAX (fastest, speeds[face]);
    }
    if (!(total > 0))
      return;

    /* The box stops short by the slack, which gives the margin back unless the contact is a glancing one. */
    slack = SLACK * cs_vec3_length (cs_vec3_mul (first.direction, sprout->margin));
    time = first.time - slack / MAX (total, 0.1f);
    for (int face = 0; face < 6; face++) {
      if (time > 0 && moving >> face & 1)
        cs_box_move_face (&sprout->box, face, time);
      if (speeds[face] >= fastest / 2)
        moving &= ~(1u << face);
    }
  }
}
