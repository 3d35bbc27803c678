/* Diagnostics: the problems that readers and checks find, each with a code and a place. */
#pragma once

#include "collision/scene/element.h"

/* One file reports a code this many times, and then sums up the rest. */
#define CS_MAX_REPEATS 100

typedef enum {
  CS_SEVERITY_INFO,
  CS_SEVERITY_WARNING,
  CS_SEVERITY_ERROR,
} CsSeverity;

/* In the order in which lists show them. A code's name and meaning never change; docs/diagnostics.md has
 * both. */
typedef enum {
  CS_CODE_UNRESOLVED_REFERENCE, /* First, since much else may follow from it */
  CS_CODE_PART_UNKNOWN,
  CS_CODE_DUPLICATE_PART,
  CS_CODE_DISTORTED,
  CS_CODE_PARTS_INTERSECT,
  CS_CODE_WRONG_CONNECTOR,
  CS_CODE_FLOATING,
  CS_CODE_MISALIGNED,
  CS_CODE_NOT_ATTACHED,
  CS_CODE_FALLS_APART,
  CS_CODE_WEAK_JOINT,
  CS_CODE_TOPPLES,
  CS_CODE_STRESSED,
  CS_CODE_MIRRORED,
  CS_CODE_UNKNOWN_COLOR,
  CS_CODE_OTHER_LIBRARY,
  CS_CODE_FLEXES,
  CS_CODE_GRAZES,
  CS_CODE_CLASH,
  CS_CODE_FALSE_ALARM,
  CS_CODE_OVERLAP_MISSED,
  CS_CODE_PARSE_ERROR,
  CS_CODE_LIMIT_EXCEEDED,
  CS_CODE_NOTHING_CHECKED,
  CS_CODE_REFERENCE_LOOP,
  CS_CODE_INVALID_SIZE,
  CS_CODE_INVALID_AXES,
  CS_CODE_MESH_EMPTY,
  CS_CODE_COLLIDER_MISSING,
  CS_CODE_COUNT_MISMATCH,
  CS_CODE_VOLUME_EMPTY,
  CS_CODE_BSP_DEPTH,
  CS_CODE_STALE,
  CS_CODE_PROTRUDES,
  CS_CODE_LOOSE_FIT,
  CS_CODE_WALL_OPEN,
  CS_CODE_BOX_IN_AIR,
  CS_CODE_SOCKET_BLOCKED,
  CS_CODE_STUD_STRAY,
  CS_CODE_STUD_MISSING,
  CS_CODE_CONNECTORS_VERSIONED,
  CS_CODE_NEGATIVE_SIZE,
  CS_CODE_DUPLICATE_BOX,
  CS_CODE_PART_MISSING,
  CS_CODE_NOT_HYDRATED,
  CS_CODE_OVERSIZED,
  CS_CODE_UNSUPPORTED_SHAPE,
  CS_CODE_LOOKS_LIKE_RADIANS,
  CS_CODE_PLANE_SIGN,
  CS_CODE_NORMAL_LENGTH,
  CS_CODE_BSP_SPLITS,
  CS_CODE_NO_DIFFUSE_IMAGE,
  CS_CODE_EXTRA_MAPS,
  CS_CODE_ANIMATION,
  CS_CODE_SEVERAL_OBJECTS,
  CS_CODE_ORIGIN_FAR,
  CS_CODE_VOLUME_OPEN,
  CS_CODE_COLLIDER_EMPTY,
  CS_CODE_CONNECTORS_EMPTY,
  CS_CODE_COLLIDER_DISABLED,
  CS_CODE_FLEXIBLE_UNCHECKED,
  CS_CODE_NEVER_PLACED,
  CS_CODE_ENGINE_REFUSES,
  CS_CODE_ACCEPTED, /* Stands for the code of a finding that the user has accepted */
  CS_N_CODES,
} CsCode;

/* The automatic fix that is offered for a diagnostic. */
typedef enum {
  CS_REPAIR_NONE,
  CS_REPAIR_GENERATE,
  CS_REPAIR_GENERATE_CONNECTORS,
  CS_REPAIR_DUPLICATES,  /* Removes every repeated box of the collider */
  CS_REPAIR_NORMALS,     /* Makes the normals of every volume unit vectors */
  CS_REPAIR_PLANE_SIGNS, /* Negates d in every volume that has it with the wrong sign */
  CS_REPAIR_SIGNS,       /* Makes every negative size of the collider positive */
  CS_REPAIR_AXES,        /* Makes the axes of every box perpendicular unit vectors */
  CS_REPAIR_RESET,       /* Resets only the shape at fault */
  CS_REPAIR_TRIM,        /* Cuts the box at fault back into its part */
  CS_REPAIR_READ_AS_RADIANS,
  CS_REPAIR_OPEN_SUBMODEL,
  CS_REPAIR_REMOVE_COPY,
  CS_REPAIR_SEAT, /* Moves parts to where they are joined to the model */
  CS_REPAIR_PART, /* Moves them out of the way, and joins nothing */
} CsRepair;

/* Counted by reference, and not changed once it is shared. */
typedef struct {
  CsCode code;
  CsSeverity severity;
  char *message;
  char *detail;      /* More that is known of it, as sentences; may be NULL */
  char *file;        /* NULL when no file is at fault */
  guint line;        /* From 1; 0 for the file as a whole */
  char *asset;       /* The file that the line names, if the fault is in that; may be NULL */
  char *actor_name;  /* NULL when no actor is at fault */
  CsElement element; /* What is at fault; a reader sets only its kind and index */
  guint other_actor; /* The second actor of a clash, or CS_NO_INDEX */
  guint finding;     /* Its index among the findings of a verdict, or CS_NO_INDEX */
  float magnitude;   /* How bad it is among the cases of its code, such as a clash's depth. More is worse */
  CsRepair repair;
  char *read_option; /* The format option for a repair that reads the file again; may be NULL */
} CsDiagnostic;

/* A list that holds a reference to each item. Starts out as all zeros. */
typedef struct {
  CsDiagnostic **items;
  guint len;
} CsDiagnostics;

/* The name of @code as in JSON, such as "parse-error". */
const char *cs_code_name (CsCode code);

/* A translated heading. */
const char *cs_code_title (CsCode code);
CsSeverity cs_code_severity (CsCode code);

/* Whether it says that the colliders of two parts disagree with their shapes. */
static inline gboolean
cs_code_explains_clash (CsCode code)
{
  return code == CS_CODE_FALSE_ALARM || code == CS_CODE_OVERLAP_MISSED;
}

/* A translated label for a button. */
const char *cs_repair_label (CsRepair repair);

/* The name of @severity as in JSON. */
const char *cs_severity_name (CsSeverity severity);

CsDiagnostic *cs_diagnostic_ref (CsDiagnostic *diagnostic);
void cs_diagnostic_unref (CsDiagnostic *diagnostic);

/* "3001.col, line 4", or NULL if no file is at fault. */
char *cs_diagnostic_dup_place (const CsDiagnostic *diagnostic);

/* Returns the new item, which has the code's usual severity and no actor, for the caller to complete. */
CsDiagnostic *cs_diagnostics_add (CsDiagnostics *list, CsCode code, const char *file, guint line,
                                  const char *format, ...) G_GNUC_PRINTF (5, 6);

/* Adds a copy of @original for the caller to complete. */
CsDiagnostic *cs_diagnostics_add_copy (CsDiagnostics *list, const CsDiagnostic *original);

/* Adds the summary for a file that had @count cases of @code, if that is more than CS_MAX_REPEATS. */
void cs_diagnostics_add_rest (CsDiagnostics *list, CsCode code, const char *file, guint count);

/* Append one diagnostic, or all of @other, to @list. They add references, and copy nothing. */
void cs_diagnostics_append (CsDiagnostics *list, CsDiagnostic *diagnostic);
void cs_diagnostics_extend (CsDiagnostics *list, const CsDiagnostics *other);

/* Appends @other with the files that were not found first, and otherwise in order. */
void cs_diagnostics_extend_missing_first (CsDiagnostics *list, const CsDiagnostics *other);

guint cs_diagnostics_count (const CsDiagnostics *list, CsSeverity severity);

/* The first item with @code, or NULL. */
const CsDiagnostic *cs_diagnostics_find (const CsDiagnostics *list, CsCode code);
void cs_diagnostics_clear (CsDiagnostics *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsDiagnostic, cs_diagnostic_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsDiagnostics, cs_diagnostics_clear)
