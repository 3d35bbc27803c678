// Collider boxes. Outlines are shaded into the faces, since wide lines are not portable.

const int SIDES = 0;
const int CAPS = 1;     // Where the section plane cuts a box
const int ON_TOP = 2; // Seen through everything

flat VARYING vec4 paint;
VARYING vec3 local; // From -1 to 1 across the box

#ifdef VERTEX

// A box's frame within its instance.
layout (location = 2) in vec3 box_x;
layout (location = 3) in vec3 box_y;
layout (location = 4) in vec3 box_z;
layout (location = 11) in vec3 box_origin;

// The position's X and Y are a corner of a square, and its Z says which axis the square faces.
void
main ()
{
  mat3 axes = mat3 (axis_x, axis_y, axis_z) * mat3 (box_x, box_y, box_z);
  mat3 normals = mat3 (cross (axes[1], axes[2]), cross (axes[2], axes[0]), cross (axes[0], axes[1]));
  vec3 centre = place (box_origin);
  float volume = dot (axes[0], normals[0]);
  vec3 n;

  if (variant == CAPS) {
    vec3 u = normalize (cross (section.xyz, abs (section.x) > 0.5 ? vec3 (0.0, 1.0, 0.0) : vec3 (1.0, 0.0, 0.0)));
    vec3 v = cross (section.xyz, u);
    float height = dot (section, vec4 (centre, 1.0));
    vec3 offset = position.x * dot (abs (u * axes), vec3 (1.0)) * u + position.y * dot (abs (v * axes), vec3 (1.0)) * v -
                  height * section.xyz;

    emit (centre + offset);
    cut_height = -1.0;
    local = (offset * normals) / volume;
    n = section.xyz;
    if (abs (height) >= dot (abs (section.xyz * axes), vec3 (1.0)))
      gl_Position = NOWHERE;
  } else {
    // Of two opposite sides only the nearer can be seen, which halves the triangles.
    vec3 axis = vec3 (equal (vec3 (position.z), vec3 (0.0, 1.0, 2.0)));
    n = normals * axis;
    float side = dot (n, towards_eye (centre)) < 0.0 ? -1.0 : 1.0;

    n *= side;
    local = position.x * axis.yzx + position.y * axis.zxy;
    emit (centre + axes * (local + (volume < 0.0 ? -side : side) * axis));
  }
  paint = own_color ();
  paint.rgb *= (variant == ON_TOP ? 1.0 : light (normalize (n) * view_axes));
}

#else

void main ()
{
  vec3 pixel = max (fwidth (local), 1e-9);
  vec3 inset = (1.0 - abs (local)) / pixel;

  discard_if (cut_height > 0.0 || (variant == CAPS && min (inset.x, min (inset.y, inset.z)) < 0.0));

  // Outlines fade as a box shrinks to a few pixels, or thousands of them would turn to mud.
  vec3 lines = clamp (outline + 0.5 - inset, 0.0, 1.0);
  if (variant != ON_TOP)
    lines *= 0.15 + 0.85 * smoothstep (0.5, 5.0, 1.0 / (pixel * outline));
  float line = max (lines.x, max (lines.y, lines.z));

  if (variant == ON_TOP)
    fragment = vec4 (paint.rgb, paint.a * mix (opacity, 1.0, line));
  else
    fragment = vec4 (paint.rgb * (1.0 - 0.6 * line), 1.0);
}

#endif
