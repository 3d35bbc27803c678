// Edges, contours and the grid.

const int EDGE = 0;
const int CONTOUR = 1;

VARYING vec4 paint;

#ifdef VERTEX

layout (location = 2) in vec3 other_end;
layout (location = 3) in vec3 control_a;
layout (location = 4) in vec3 control_b;

void main ()
{
  vec3 point = place (position);

  emit (point);
  paint = own_color ();
  paint = vec4 (mix (paint.rgb, tint.rgb, tint.a), paint.a * opacity);

  // A contour shows while both controls lie on one side of the plane through it and the eye. Both ends start
  // from the middle, so that they come to the very same answer.
  if (variant == CONTOUR) {
    mat3 axes = mat3 (axis_x, axis_y, axis_z);
    vec3 middle = 0.5 * (position + other_end);
    vec3 across = cross (axes * (other_end - position), towards_eye (place (middle))) * axes;

    if (dot (across, control_a - middle) * dot (across, control_b - middle) < 0.0)
      gl_Position = NOWHERE;
  }
}

#else

void main ()
{
  discard_if (cut_height > 0.0);
  fragment = paint;
}

#endif
