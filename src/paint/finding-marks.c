#include "src/paint/finding-marks.h"

#include "collision/verify/outline.h"
#include "src/render/theme.h"

/* Half the thickness of a line that marks an overlap, in LDU. */
#define LINE_RADIUS 0.14f

static CsColor
choose_color (const CsReview *review, guint index)
{
  static const CsHealth healths[] = { [CS_SEVERITY_INFO] = CS_HEALTH_TRIGGER,
                                      [CS_SEVERITY_WARNING] = CS_HEALTH_WARNING,
                                      [CS_SEVERITY_ERROR] = CS_HEALTH_ERROR };

  return cs_health_color (healths[review->diagnostics.items[index]->severity]);
}

static void
add_box (CsPicture *picture, const CsReview *review, guint index)
{
  CsTransform frame = cs_finding_get_frame (cs_verdict_get_finding (review->verdict, index), review->scene);

  if (cs_transform_is_finite (&frame))
    cs_picture_add_mark (picture, &frame, choose_color (review, index));
}

void
cs_picture_add_findings (CsPicture *picture, const CsReview *review)
{
  for (guint i = 0; i < review->verdict->findings->len; i++) {
    if (cs_review_is_open (review, i))
      add_box (picture, review, i);
  }
}

/* A thin box, since a driver need not draw wide lines. */
static void
add_line (CsPicture *picture, CsVec3 from, CsVec3 to, float radius, CsColor color)
{
  CsVec3 half = cs_vec3_scale (cs_vec3_sub (to, from), 0.5f);
  CsTransform frame;

  if (!(cs_vec3_length (half) > 1e-3f))
    return;
  frame = cs_frame_along (cs_vec3_normalize (half));
  frame = cs_aabb_frame (cs_aabb_around (cs_vec3_splat (0), cs_vec3 (radius, cs_vec3_length (half), radius)),
                         &frame);
  frame.origin = cs_vec3_add (from, half);
  cs_picture_add_mark (picture, &frame, color);
}

static void
add_arrow (CsPicture *picture, CsVec3 from, CsVec3 move)
{
  CsVec3 tip = cs_vec3_add (from, move), direction = cs_vec3_normalize (move);
  CsTransform frame = cs_frame_along (direction);
  float head = fminf (cs_vec3_length (move) / 2, 3);

  add_line (picture, from, tip, 2 * LINE_RADIUS, cs_health_color (CS_HEALTH_SOLID));
  for (int i = 0; i < 4; i++)
    add_line (picture, tip,
              cs_vec3_mul_add (cs_vec3_mul_add (tip, direction, -head), frame.axes[i & 2],
                               i & 1 ? head / 2 : -head / 2),
              LINE_RADIUS, cs_health_color (CS_HEALTH_SOLID));
}

void
cs_picture_add_finding (CsPicture *picture, const CsReview *review, guint index)
{
  const CsFinding *finding = cs_verdict_get_finding (review->verdict, index);
  g_autoptr (GArray) ends = cs_finding_trace_overlap (finding, review->verdict->build);

  if (ends->len == 0)
    add_box (picture, review, index);
  for (guint i = 0; i < ends->len; i += 2)
    add_line (picture, g_array_index (ends, CsVec3, i), g_array_index (ends, CsVec3, i + 1), LINE_RADIUS,
              choose_color (review, index));
  if (cs_review_is_open (review, index) && cs_vec3_length (cs_finding_get_move (finding)) > 0)
    add_arrow (picture, cs_aabb_center (cs_finding_get_focus (finding, review->verdict->build)),
               cs_finding_get_move (finding));
}

/* None of the colours is the red or the amber of a finding. */
CsPaint
cs_assembly_paint (const CsVerdict *verdict, guint index)
{
  static const CsColor colors[] = { 0x99c1f1ff, 0x57c785ff, 0xc061cbff, 0xf5e05aff, 0x1fa8a8ff,
                                    0xf29bc0ff, 0x3a62c9ff, 0xa5d63fff, 0xb5835aff, 0x7a4fc0ff };
  const GArray *assembly = g_ptr_array_index (verdict->assemblies, index);

  return (CsPaint){ assembly->len == 1
                      ? 0x77767bff
                      : colors[index == 0 ? 0 : 1 + (index - 1) % (G_N_ELEMENTS (colors) - 1)],
                    0x333333ff };
}
