#include "src/api/boundary.h"

#include "collision/math/decimal.h"
#include "collision/scene/range.h"
#include "importers/io/cache.h"
#include "importers/io/file.h"
#include "importers/io/zip.h"

#include <glib/gi18n-lib.h>

/* A part that is stretched more than this is a mistake in the caller's numbers. */
#define MAX_STRETCH 10000.0

/* It stands before each result. */
typedef struct {
  gatomicrefcount n_references;
  gpointer owner;
  GDestroyNotify free_owner;
  max_align_t data[];
} Result;

static Result *
get_result (gpointer data)
{
  return G_STRUCT_MEMBER_P (data, -(glong) offsetof (Result, data));
}

gpointer
cs_result_new_owning (gsize size, gpointer owner, GDestroyNotify free_owner)
{
  Result *result = g_malloc0 (sizeof (Result) + size);

  g_atomic_ref_count_init (&result->n_references);
  result->owner = owner;
  result->free_owner = free_owner;
  return result->data;
}

gpointer
cs_result_new (gsize size, GDestroyNotify clear)
{
  gpointer data = cs_result_new_owning (size, NULL, clear);

  get_result (data)->owner = data;
  return data;
}

gpointer
cs_result_ref (gpointer result)
{
  g_atomic_ref_count_inc (&get_result (result)->n_references);
  return result;
}

char *
cs_result_new_text (const char *text)
{
  gsize size = strlen (text) + 1;

  return memcpy (cs_result_new (size, NULL), text, size);
}

void
colliderscope_free (void *result)
{
  Result *whole = result != NULL ? get_result (result) : NULL;

  if (whole == NULL || !g_atomic_ref_count_dec (&whole->n_references))
    return;
  if (whole->free_owner != NULL)
    whole->free_owner (whole->owner);
  g_free (whole);
}

const char *
colliderscope_get_version (void)
{
  return PACKAGE_VERSION;
}

/* The cache removes what it finds in its folder, so it never gets the caller's own. */
void
colliderscope_set_cache_folder (const char *folder)
{
  g_autofree char *absolute = folder != NULL ? g_canonicalize_filename (folder, NULL) : NULL;
  g_autofree char *own = folder != NULL ? cs_path_build (absolute, "colliderscope-cache", NULL) : NULL;

  cs_cache_set_folder (own);
}

bool
cs_fail (ColliderscopeError **error, ColliderscopeErrorCode code, const char *format, ...)
{
  g_autofree char *raw = NULL;
  char *message;
  va_list args;

  if (error == NULL)
    return false;
  va_start (args, format);
  raw = g_strdup_vprintf (format, args);
  va_end (args);
  message = g_utf8_make_valid (raw, -1);
  *error = cs_result_new_owning (sizeof **error, message, g_free);
  **error = (ColliderscopeError){ code, message };
  return false;
}

static ColliderscopeErrorCode
classify (const GError *cause)
{
  if (cause->domain == CS_PASSWORD_ERROR)
    return cause->code == CS_PASSWORD_ERROR_NEEDED ? COLLIDERSCOPE_ERROR_PASSWORD_NEEDED
                                                   : COLLIDERSCOPE_ERROR_PASSWORD_WRONG;
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return COLLIDERSCOPE_ERROR_CANCELLED;
  return g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) ? COLLIDERSCOPE_ERROR_NOT_FOUND
                                                                   : COLLIDERSCOPE_ERROR_FILE;
}

bool
cs_fail_with (ColliderscopeError **error, const GError *cause)
{
  return cs_fail (error, classify (cause), "%s", cause->message);
}

void
cs_fail_missing (ColliderscopeError **error, const char *name)
{
  cs_fail (error, COLLIDERSCOPE_ERROR_INVALID, _ ("The argument “%s” is NULL"), name);
}

ColliderscopeTask *
colliderscope_task_new (unsigned n_threads)
{
  ColliderscopeTask *task = cs_result_new (sizeof *task, NULL);

  task->n_threads = n_threads;
  return task;
}

void
colliderscope_task_cancel (ColliderscopeTask *task)
{
  cs_progress_cancel (cs_task_get_work (task).progress);
}

double
colliderscope_task_get_progress (const ColliderscopeTask *task)
{
  return task != NULL ? cs_progress_fraction (&task->progress) : -1;
}

CsWork
cs_task_get_work (ColliderscopeTask *task)
{
  return task != NULL ? (CsWork){ task->n_threads, &task->progress } : (CsWork){ 0 };
}

bool
cs_task_goes_on (const ColliderscopeTask *task, ColliderscopeError **error)
{
  return task == NULL || !cs_progress_is_cancelled (&task->progress) ||
         cs_fail (error, COLLIDERSCOPE_ERROR_CANCELLED, "%s", _ ("The work was cancelled"));
}

static bool
are_within (const double *numbers, int count, double limit)
{
  for (int i = 0; i < count; i++) {
    if (!(fabs (numbers[i]) <= limit))
      return false;
  }
  return true;
}

bool
cs_read_pose (const double position[3], const double rotation[9], CsTransform *transform,
              ColliderscopeError **error)
{
  if (!CS_REQUIRE (position, error))
    return false;
  if (!are_within (position, 3, CS_MAX_MODEL_REACH))
    return cs_fail (error, COLLIDERSCOPE_ERROR_INVALID,
                    _ ("A position must be finite, and within %u LDU of the origin"),
                    (guint) CS_MAX_MODEL_REACH);
  if (rotation != NULL && !are_within (rotation, 9, MAX_STRETCH))
    return cs_fail (error, COLLIDERSCOPE_ERROR_INVALID,
                    _ ("A rotation must be finite, with no number above %u"), (guint) MAX_STRETCH);
  transform->origin = cs_vec3 ((float) position[0], (float) position[1], (float) position[2]);
  for (int axis = 0; rotation != NULL && axis < 3; axis++)
    transform->axes[axis] =
      cs_vec3 ((float) rotation[axis], (float) rotation[3 + axis], (float) rotation[6 + axis]);
  return true;
}

double
cs_write_number (float value)
{
  return value == truncf (value) ? value + 0.0 : g_ascii_strtod (cs_decimal (value, 9).text, NULL);
}

void
cs_write_vector (CsVec3 vector, double numbers[3])
{
  for (int axis = 0; axis < 3; axis++)
    numbers[axis] = cs_write_number (cs_vec3_get (vector, axis));
}

ColliderscopePose
cs_write_pose (const CsTransform *transform)
{
  ColliderscopePose pose;

  cs_write_vector (transform->origin, pose.position);
  for (int i = 0; i < 9; i++)
    pose.rotation[i] = cs_write_number (cs_vec3_get (transform->axes[i % 3], i / 3));
  return pose;
}
