// The faces of parts.

const int SOLID = 0;
const int GHOST = 1;
const int CUT_OPEN = 2; // Back faces are the inside of the plastic

VARYING vec4 paint;
VARYING vec3 view_normal;
VARYING vec3 view_direction;

#ifdef VERTEX

layout (location = 2) in vec3 normal;

void main ()
{
  vec3 point = place (position);

  emit (point);
  paint = own_color ();
  view_normal = (cofactors () * normal) * view_axes;
  view_direction = towards_eye (point) * view_axes;
}

#else

void main ()
{
  discard_if (cut_height > 0.0);

  // Winding is not to be relied on, so the lit side is whichever faces the eye.
  vec3 n = normalize (view_normal);
  float facing = dot (n, normalize (view_direction));
  n = facing < 0.0 ? -n : n;

  float shine = max (dot (n, vec3 (-0.2, 0.36, 0.91)), 0.0);
  shine *= shine;
  shine *= shine;
  shine *= shine;
  vec3 rgb = mix (paint.rgb, tint.rgb, tint.a) * light (n) + 0.12 * shine * shine * shine;
  float alpha = paint.a;

  // Glass is more visible where it turns away, which shows its shape.
  float grazing = 1.0 - abs (facing);
  if (variant == GHOST)
    alpha = opacity * (1.0 + (1.0 - opacity) * grazing * grazing);
  if (variant == CUT_OPEN && !gl_FrontFacing)
    rgb = 0.42 * paint.rgb;
  fragment = vec4 (rgb, alpha);
}

#endif
