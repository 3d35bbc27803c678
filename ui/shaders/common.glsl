// Comes before every shader. A shader's file holds both stages, and VERTEX picks one.

uniform mat4 clip_from_world;
uniform mat3 view_axes; // Right, up and back
uniform vec4 eye;       // A point, or with w = 0 the direction to an orthographic camera
uniform vec4 section;   // What is in front of this plane is cut away
uniform vec4 tint;      // Replaces the colour, as far as its alpha says
uniform float opacity;
uniform float outline;  // In pixels
uniform int variant;

VARYING float cut_height;

vec3 towards_eye (vec3 point)
{
  return eye.xyz - point * eye.w;
}

// A key light above the viewer's left shoulder, and a weak fill from the right. The normal is in view space.
float light (vec3 normal)
{
  float key = dot (normal, vec3 (-0.36, 0.66, 0.66));
  float fill = dot (normal, vec3 (0.8, -0.2, 0.56));

  return 0.52 + 0.54 * max (key, 0.0) + 0.2 * max (fill, 0.0);
}

#ifdef VERTEX

layout (location = 0) in vec3 position;
layout (location = 1) in vec4 color;

layout (location = 5) in vec3 axis_x;
layout (location = 6) in vec3 axis_y;
layout (location = 7) in vec3 axis_z;
layout (location = 8) in vec3 origin;
layout (location = 9) in vec4 instance_fill;
layout (location = 10) in vec4 instance_edge;

// The depth pass and the colour pass of see-through parts must agree exactly.
invariant gl_Position;

const vec4 NOWHERE = vec4 (2.0, 2.0, 2.0, 1.0);

vec3 place (vec3 point)
{
  return mat3 (axis_x, axis_y, axis_z) * point + origin;
}

// Takes normals to the world: the inverse transpose, times the determinant.
mat3 cofactors ()
{
  return mat3 (cross (axis_y, axis_z), cross (axis_z, axis_x), cross (axis_x, axis_y));
}

void emit (vec3 point)
{
  gl_Position = clip_from_world * vec4 (point, 1.0);
  cut_height = dot (section, vec4 (point, 1.0));
}

// An alpha of 0 stands for one of the instance's colours; see CsColor.
vec4 own_color ()
{
  return color.a > 0.0 ? color : color.b > 0.0 ? instance_edge : instance_fill;
}

#else

out vec4 fragment;

// A shader that can discard is run for hidden fragments too, so only those for a section have the statement.
void discard_if (bool cut)
{
#ifdef CUTS
  if (cut)
    discard;
#endif
}

#endif
