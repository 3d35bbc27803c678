#include "collision/scene/diagnostic.h"

#include "collision/base/grow.h"

#include <glib/gi18n-lib.h>

static const struct {
  const char *name;
  CsSeverity severity;
  const char *title;
} codes[CS_N_CODES] = {
  [CS_CODE_PART_UNKNOWN] = { "part-unknown", CS_SEVERITY_ERROR, N_ ("Unknown parts") },
  [CS_CODE_DUPLICATE_PART] = { "duplicate-part", CS_SEVERITY_ERROR, N_ ("Placed twice") },
  [CS_CODE_PARTS_INTERSECT] = { "parts-intersect", CS_SEVERITY_ERROR, N_ ("Parts run into each other") },
  [CS_CODE_WRONG_CONNECTOR] = { "wrong-connector", CS_SEVERITY_ERROR, N_ ("In the wrong hole") },
  [CS_CODE_FLOATING] = { "floating", CS_SEVERITY_ERROR, N_ ("In mid-air") },
  [CS_CODE_MISALIGNED] = { "misaligned", CS_SEVERITY_WARNING, N_ ("Out of place") },
  [CS_CODE_NOT_ATTACHED] = { "not-attached", CS_SEVERITY_WARNING, N_ ("Not attached") },
  [CS_CODE_DISTORTED] = { "distorted", CS_SEVERITY_ERROR, N_ ("Stretched or squashed") },
  [CS_CODE_FALLS_APART] = { "falls-apart", CS_SEVERITY_ERROR, N_ ("Falls apart") },
  [CS_CODE_WEAK_JOINT] = { "weak-joint", CS_SEVERITY_WARNING, N_ ("Weak joint") },
  [CS_CODE_TOPPLES] = { "topples", CS_SEVERITY_WARNING, N_ ("Topples") },
  [CS_CODE_STRESSED] = { "stressed", CS_SEVERITY_WARNING, N_ ("Joined by force") },
  [CS_CODE_MIRRORED] = { "mirrored", CS_SEVERITY_WARNING, N_ ("Mirrored parts") },
  [CS_CODE_UNKNOWN_COLOR] = { "unknown-color", CS_SEVERITY_WARNING, N_ ("Unknown colours") },
  [CS_CODE_OTHER_LIBRARY] = { "other-library", CS_SEVERITY_INFO, N_ ("Made with other parts") },
  [CS_CODE_FLEXES] = { "flexes", CS_SEVERITY_INFO, N_ ("Parts that give way") },
  [CS_CODE_GRAZES] = { "grazes", CS_SEVERITY_INFO, N_ ("Parts that graze") },
  [CS_CODE_ACCEPTED] = { "accepted", CS_SEVERITY_INFO, N_ ("Accepted") },
  [CS_CODE_CLASH] = { "clash", CS_SEVERITY_ERROR, N_ ("Colliders overlap") },
  [CS_CODE_PARSE_ERROR] = { "parse-error", CS_SEVERITY_ERROR, N_ ("Cannot be read") },
  [CS_CODE_LIMIT_EXCEEDED] = { "limit-exceeded", CS_SEVERITY_ERROR, N_ ("Past a limit") },
  [CS_CODE_NOTHING_CHECKED] = { "nothing-checked", CS_SEVERITY_ERROR, N_ ("Nothing was checked") },
  [CS_CODE_REFERENCE_LOOP] = { "reference-loop", CS_SEVERITY_ERROR, N_ ("Files include each other") },
  [CS_CODE_INVALID_SIZE] = { "invalid-size", CS_SEVERITY_ERROR, N_ ("Invalid size") },
  [CS_CODE_INVALID_AXES] = { "invalid-axes", CS_SEVERITY_ERROR, N_ ("Invalid axes") },
  [CS_CODE_MESH_EMPTY] = { "mesh-empty", CS_SEVERITY_ERROR, N_ ("Collision mesh is empty") },
  [CS_CODE_COLLIDER_MISSING] = { "collider-missing", CS_SEVERITY_ERROR, N_ ("No collider") },
  [CS_CODE_STALE] = { "stale", CS_SEVERITY_WARNING, N_ ("Changed on disk") },
  [CS_CODE_PROTRUDES] = { "protrudes", CS_SEVERITY_WARNING, N_ ("Boxes stick out of the part") },
  [CS_CODE_FALSE_ALARM] = { "false-alarm", CS_SEVERITY_WARNING, N_ ("False alarms") },
  [CS_CODE_OVERLAP_MISSED] = { "overlap-missed", CS_SEVERITY_WARNING, N_ ("Missed overlaps") },
  [CS_CODE_LOOSE_FIT] = { "loose-fit", CS_SEVERITY_WARNING, N_ ("Loose fit") },
  [CS_CODE_WALL_OPEN] = { "wall-open", CS_SEVERITY_WARNING, N_ ("Open wall") },
  [CS_CODE_BOX_IN_AIR] = { "box-in-air", CS_SEVERITY_WARNING, N_ ("Boxes stand in open air") },
  [CS_CODE_SOCKET_BLOCKED] = { "socket-blocked", CS_SEVERITY_WARNING,
                               N_ ("Collider fills a socket or hole") },
  [CS_CODE_STUD_STRAY] = { "stud-stray", CS_SEVERITY_WARNING, N_ ("Connector has no stud") },
  [CS_CODE_STUD_MISSING] = { "stud-missing", CS_SEVERITY_WARNING, N_ ("Stud has no connector") },
  [CS_CODE_CONNECTORS_VERSIONED] = { "connectors-versioned", CS_SEVERITY_WARNING,
                                     N_ ("Connectors are not checked") },
  [CS_CODE_CONNECTORS_EMPTY] = { "connectors-empty", CS_SEVERITY_INFO, N_ ("Connector file is empty") },
  [CS_CODE_NEGATIVE_SIZE] = { "negative-size", CS_SEVERITY_WARNING, N_ ("Negative size") },
  [CS_CODE_DUPLICATE_BOX] = { "duplicate-box", CS_SEVERITY_WARNING, N_ ("Repeated box") },
  [CS_CODE_PART_MISSING] = { "part-missing", CS_SEVERITY_WARNING, N_ ("File has no part") },
  [CS_CODE_UNRESOLVED_REFERENCE] = { "unresolved-reference", CS_SEVERITY_WARNING,
                                     N_ ("Referenced file not found") },
  [CS_CODE_NOT_HYDRATED] = { "not-hydrated", CS_SEVERITY_WARNING, N_ ("No runtime collider") },
  [CS_CODE_OVERSIZED] = { "oversized", CS_SEVERITY_WARNING, N_ ("Oversized shape") },
  [CS_CODE_UNSUPPORTED_SHAPE] = { "unsupported-shape", CS_SEVERITY_WARNING, N_ ("Shape cannot be shown") },
  [CS_CODE_LOOKS_LIKE_RADIANS] = { "angles-look-like-radians", CS_SEVERITY_WARNING,
                                   N_ ("Angles look like radians") },
  [CS_CODE_COUNT_MISMATCH] = { "count-mismatch", CS_SEVERITY_ERROR, N_ ("Count does not match") },
  [CS_CODE_VOLUME_EMPTY] = { "volume-empty", CS_SEVERITY_ERROR, N_ ("Volume is empty") },
  [CS_CODE_BSP_DEPTH] = { "bsp-too-deep", CS_SEVERITY_ERROR, N_ ("BSP tree is too deep") },
  [CS_CODE_PLANE_SIGN] = { "plane-sign", CS_SEVERITY_WARNING, N_ ("d has the other sign") },
  [CS_CODE_NORMAL_LENGTH] = { "normal-not-unit", CS_SEVERITY_WARNING, N_ ("Normal is not of unit length") },
  [CS_CODE_BSP_SPLITS] = { "bsp-many-splits", CS_SEVERITY_WARNING, N_ ("BSP tree splits many polygons") },
  [CS_CODE_NO_DIFFUSE_IMAGE] = { "no-diffuse-image", CS_SEVERITY_WARNING, N_ ("No diffuse image") },
  [CS_CODE_EXTRA_MAPS] = { "extra-maps", CS_SEVERITY_WARNING, N_ ("Material has extra maps") },
  [CS_CODE_ANIMATION] = { "animation", CS_SEVERITY_WARNING, N_ ("File has animation") },
  [CS_CODE_SEVERAL_OBJECTS] = { "several-objects", CS_SEVERITY_WARNING, N_ ("Several objects") },
  [CS_CODE_ORIGIN_FAR] = { "origin-far", CS_SEVERITY_WARNING, N_ ("Origin is far from the object") },
  [CS_CODE_VOLUME_OPEN] = { "volume-open", CS_SEVERITY_INFO, N_ ("Volume is open") },
  [CS_CODE_COLLIDER_EMPTY] = { "collider-empty", CS_SEVERITY_INFO, N_ ("Collider is empty") },
  [CS_CODE_COLLIDER_DISABLED] = { "collider-disabled", CS_SEVERITY_INFO, N_ ("Collider is switched off") },
  [CS_CODE_FLEXIBLE_UNCHECKED] = { "flexible-unchecked", CS_SEVERITY_INFO,
                                   N_ ("Flexible part is not checked") },
  [CS_CODE_NEVER_PLACED] = { "never-placed", CS_SEVERITY_INFO, N_ ("Never placed") },
  [CS_CODE_ENGINE_REFUSES] = { "engine-refuses", CS_SEVERITY_INFO, N_ ("The engine would refuse it") },
};

const char *
cs_code_name (CsCode code)
{
  return codes[code].name;
}

const char *
cs_code_title (CsCode code)
{
  return _ (codes[code].title);
}

CsSeverity
cs_code_severity (CsCode code)
{
  return codes[code].severity;
}

const char *
cs_repair_label (CsRepair repair)
{
  static const char *const labels[] = {
    [CS_REPAIR_GENERATE] = N_ ("Generate…"),
    [CS_REPAIR_DUPLICATES] = N_ ("Remove duplicates"),
    [CS_REPAIR_SIGNS] = N_ ("Make positive"),
    [CS_REPAIR_AXES] = N_ ("Straighten"),
    [CS_REPAIR_TRIM] = N_ ("Trim the box"),
    [CS_REPAIR_RESET] = N_ ("Reset"),
    [CS_REPAIR_READ_AS_RADIANS] = N_ ("Read as radians"),
    [CS_REPAIR_NORMALS] = N_ ("Normalize"),
    [CS_REPAIR_PLANE_SIGNS] = N_ ("Negate d"),
    [CS_REPAIR_REMOVE_COPY] = N_ ("Remove duplicate"),
    [CS_REPAIR_SEAT] = N_ ("Put in place"),
    [CS_REPAIR_PART] = N_ ("Move clear"),
    [CS_REPAIR_OPEN_SUBMODEL] = N_ ("Open"),
    [CS_REPAIR_GENERATE_CONNECTORS] = N_ ("Generate…"),
  };

  return _ (labels[repair]);
}

const char *
cs_severity_name (CsSeverity severity)
{
  static const char *const names[] = { "info", "warning", "error" };

  return names[severity];
}

CsDiagnostic *
cs_diagnostic_ref (CsDiagnostic *diagnostic)
{
  return g_atomic_rc_box_acquire (diagnostic);
}

static void
clear_diagnostic (gpointer data)
{
  CsDiagnostic *diagnostic = data;

  g_free (diagnostic->message);
  g_free (diagnostic->file);
  g_free (diagnostic->actor_name);
  g_free (diagnostic->asset);
  g_free (diagnostic->read_option);
  g_free (diagnostic->detail);
}

void
cs_diagnostic_unref (CsDiagnostic *diagnostic)
{
  g_atomic_rc_box_release_full (diagnostic, clear_diagnostic);
}

static CsDiagnostic *
take (CsDiagnostics *list, CsDiagnostic *diagnostic)
{
  list->items = CS_GROW (list->items, list->len);
  list->items[list->len++] = diagnostic;
  return diagnostic;
}

CsDiagnostic *
cs_diagnostics_add (CsDiagnostics *list, CsCode code, const char *file, guint line, const char *format, ...)
{
  CsDiagnostic *diagnostic = g_atomic_rc_box_new (CsDiagnostic);
  va_list args;

  va_start (args, format);
  *diagnostic = (CsDiagnostic){
    .code = code,
    .severity = codes[code].severity,
    .message = g_strdup_vprintf (format, args),
    .file = g_strdup (file),
    .line = line,
    .element = CS_ELEMENT_NONE,
    .other_actor = CS_NO_INDEX,
    .finding = CS_NO_INDEX,
  };
  va_end (args);
  return take (list, diagnostic);
}

CsDiagnostic *
cs_diagnostics_add_copy (CsDiagnostics *list, const CsDiagnostic *original)
{
  CsDiagnostic *copy = g_atomic_rc_box_new (CsDiagnostic);

  *copy = *original;

  copy->message = g_strdup (original->message);
  copy->file = g_strdup (original->file);
  copy->actor_name = g_strdup (original->actor_name);
  copy->asset = g_strdup (original->asset);
  copy->read_option = g_strdup (original->read_option);
  copy->detail = g_strdup (original->detail);
  return take (list, copy);
}

void
cs_diagnostics_add_rest (CsDiagnostics *list, CsCode code, const char *file, guint count)
{
  guint rest = count - CS_MAX_REPEATS;

  if (count > CS_MAX_REPEATS)
    cs_diagnostics_add (list, code, file, 0,
                        g_dngettext (GETTEXT_PACKAGE, "%u more line has the same fault",
                                     "%u more lines have the same fault", rest),
                        rest);
}

void
cs_diagnostics_append (CsDiagnostics *list, CsDiagnostic *diagnostic)
{
  take (list, cs_diagnostic_ref (diagnostic));
}

void
cs_diagnostics_extend (CsDiagnostics *list, const CsDiagnostics *other)
{
  for (guint i = 0; i < other->len; i++)
    cs_diagnostics_append (list, other->items[i]);
}

void
cs_diagnostics_extend_missing_first (CsDiagnostics *list, const CsDiagnostics *other)
{
  for (int is_later = FALSE; is_later <= TRUE; is_later++) {
    for (guint i = 0; i < other->len; i++) {
      if ((other->items[i]->code != CS_CODE_UNRESOLVED_REFERENCE) == is_later)
        cs_diagnostics_append (list, other->items[i]);
    }
  }
}

guint
cs_diagnostics_count (const CsDiagnostics *list, CsSeverity severity)
{
  guint count = 0;

  for (guint i = 0; i < list->len; i++)
    count += list->items[i]->severity == severity;
  return count;
}

const CsDiagnostic *
cs_diagnostics_find (const CsDiagnostics *list, CsCode code)
{
  for (guint i = 0; i < list->len; i++) {
    if (list->items[i]->code == code)
      return list->items[i];
  }
  return NULL;
}

void
cs_diagnostics_clear (CsDiagnostics *list)
{
  for (guint i = 0; i < list->len; i++)
    cs_diagnostic_unref (list->items[i]);
  g_free (list->items);
  *list = (CsDiagnostics){ 0 };
}

char *
cs_diagnostic_dup_place (const CsDiagnostic *diagnostic)
{
  g_autofree char *name = diagnostic->file != NULL ? g_filename_display_basename (diagnostic->file) : NULL;

  return name != NULL && diagnostic->line > 0 ? g_strdup_printf (_ ("%s, line %u"), name, diagnostic->line)
                                              : g_strdup (name);
}
