/* Colliderscope's library: whether building parts collide, how they join, and whether a model can be built.
 * Compile with `pkg-config --cflags --libs colliderscope`.
 *
 * Units. Lengths are in LDraw units (LDU), and -Y is up. Studs are 20 apart, a brick is 24 high and a
 * plate 8. A rotation is the nine numbers of a type 1 line, row by row, and NULL stands for none. Masses are
 * in grams.
 *
 * Ownership. Whatever a function returns through a pointer that is not const is the caller's, who passes it
 * to colliderscope_free(): handles, lists, text and errors alike. The strings and ids within it go with it.
 * Each keeps alive what it needs, so they may be freed in any order. A const result belongs to the handle
 * that gave it. No function keeps a pointer to a caller's array or string.
 *
 * Errors. A function that fails returns NULL, false or -1, changes nothing, and sets *error unless @error is
 * NULL. A NULL handle is such an error. Using what has been freed cannot be detected, and running out of
 * memory ends the program.
 *
 * Threads. Any thread may use any handle, but must not free it while another does. Calls on one build take
 * turns. Builds that share their parts run side by side. Do not fork while another thread is in a call.
 *
 * Text is UTF-8, but a path is in the system's encoding. Messages follow the program's locale. */
#ifndef COLLIDERSCOPE_H
#define COLLIDERSCOPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* Such as "0.3.0". */
const char *colliderscope_get_version (void);

/* @result may be NULL. */
void colliderscope_free (void *result);

/* The library writes no file of its own, until this gives it a @folder. It then keeps up to 200 MB in the
 * subfolder colliderscope-cache, which spares later runs some work. NULL ends that. It holds for the whole
 * process. */
void colliderscope_set_cache_folder (const char *folder);

typedef enum {
  COLLIDERSCOPE_ERROR_INVALID = 1,  /* An argument is NULL, not finite or out of range */
  COLLIDERSCOPE_ERROR_UNKNOWN_PART, /* No library has the part, or all of its shape */
  COLLIDERSCOPE_ERROR_UNKNOWN_ID,   /* The build has no such part, or no longer */
  COLLIDERSCOPE_ERROR_NOT_FOUND,    /* A file, a folder or a submodel is not there */
  COLLIDERSCOPE_ERROR_FILE,         /* A file cannot be read or written, or is past a limit */
  COLLIDERSCOPE_ERROR_NOT_A_MODEL,
  COLLIDERSCOPE_ERROR_PASSWORD_NEEDED,
  COLLIDERSCOPE_ERROR_PASSWORD_WRONG,
  COLLIDERSCOPE_ERROR_UNSUPPORTED, /* That cannot be done to this part or this file */
  COLLIDERSCOPE_ERROR_CANCELLED,
} ColliderscopeErrorCode;

typedef struct {
  ColliderscopeErrorCode code;
  const char *message;
} ColliderscopeError;

/* A task lets another thread watch and cancel a long call. Wherever one is taken, NULL will do. */
typedef struct ColliderscopeTask ColliderscopeTask;

/* Its calls use up to @n_threads, or with 0 one for each core. Results do not depend on that. */
ColliderscopeTask *colliderscope_task_new (unsigned n_threads);

/* It stays cancelled. */
void colliderscope_task_cancel (ColliderscopeTask *task);

/* That of the call's present phase, from 0 to 1; negative if it is not known. */
double colliderscope_task_get_progress (const ColliderscopeTask *task);

/* Parts are the libraries, and all that has been worked out about their parts and how two of them meet. A
 * part's name is as in LDraw, in any letter case, and may lack its ".dat". */
typedef struct ColliderscopeParts ColliderscopeParts;

/* @paths are folders or zips, the first with the highest priority, and end with NULL. With none, they are the
 * user's libraries as the window has them, or else the built-in sample. */
ColliderscopeParts *colliderscope_parts_open (const char *const *paths, ColliderscopeError **error);

/* What could not be read of them, as sentences that end with NULL. */
const char *const *colliderscope_parts_get_warnings (const ColliderscopeParts *parts);

typedef struct {
  double center[3];
  double axes[3][3]; /* Its three directions, as unit vectors */
  double half_extents[3];
} ColliderscopeBox;

/* The boxes of the part's .col file, of which there are @count: 0 if it has none. It fails if a line of the
 * file cannot be used. */
ColliderscopeBox *colliderscope_parts_read_collider (ColliderscopeParts *parts, const char *name,
                                                     size_t *count, ColliderscopeError **error);

/* New boxes for the part's shape, as `colliderscope-cli generate` makes them. */
ColliderscopeBox *colliderscope_parts_generate_collider (ColliderscopeParts *parts, const char *name,
                                                         size_t *count, ColliderscopeTask *task,
                                                         ColliderscopeError **error);

typedef struct {
  const char *kind;   /* Such as "stud", "socket" or "pin-hole" */
  const char *origin; /* "studio", "ldcad" or "geometry" */
  double position[3]; /* Where it starts: a stud's foot, or a socket's mouth */
  double direction[3];
  double length;
  double radius;
} ColliderscopeConnector;

/* Those that a build goes by: from the part's .conn file, or else from LDCad's shadow library and its shape.
 */
ColliderscopeConnector *colliderscope_parts_read_connectors (ColliderscopeParts *parts, const char *name,
                                                             size_t *count, ColliderscopeError **error);

/* Those that are found in its shape alone. */
ColliderscopeConnector *colliderscope_parts_generate_connectors (ColliderscopeParts *parts, const char *name,
                                                                 size_t *count, ColliderscopeError **error);

/* A build is a model that can be changed part by part. */
typedef struct ColliderscopeBuild ColliderscopeBuild;

/* Names a part of one build. They count up from 0, and none is used twice. */
typedef int64_t ColliderscopeId;

typedef struct {
  const ColliderscopeId *items; /* Ascending */
  size_t count;
} ColliderscopeIds;

ColliderscopeBuild *colliderscope_build_new (ColliderscopeParts *parts, ColliderscopeError **error);

/* Reads an .ldr, an .mpd or a Studio .io. Its parts get their ids in the file's order, with the submodels
 * opened. @submodel is the block to take for the model, and @password that of an .io. Both may be NULL. */
ColliderscopeBuild *colliderscope_build_load (ColliderscopeParts *parts, const char *path,
                                              const char *submodel, const char *password,
                                              ColliderscopeTask *task, ColliderscopeError **error);

/* Likewise from the @length bytes of LDraw @text. It reads no file but those of the libraries. */
ColliderscopeBuild *colliderscope_build_load_text (ColliderscopeParts *parts, const char *text, size_t length,
                                                   ColliderscopeTask *task, ColliderscopeError **error);

/* The lines and the parts that loading could not read, as sentences that end with NULL. A test does not see
 * those, and a verdict says that it is incomplete. */
const char *const *colliderscope_build_get_warnings (const ColliderscopeBuild *build);

/* Adds a part in LDraw's @color, whether or not it collides, and returns its id. */
ColliderscopeId colliderscope_build_add (ColliderscopeBuild *build, const char *name,
                                         const double position[3], const double rotation[9], uint32_t color,
                                         ColliderscopeError **error);

/* Here a NULL @rotation keeps the part's own. Of a loaded model, the segments of a flexible part and the
 * parts that another file places can be neither moved nor removed. */
bool colliderscope_build_move (ColliderscopeBuild *build, ColliderscopeId id, const double position[3],
                               const double rotation[9], ColliderscopeError **error);
bool colliderscope_build_remove (ColliderscopeBuild *build, ColliderscopeId id, ColliderscopeError **error);

/* How many parts it has; 0 for NULL. */
size_t colliderscope_build_count (ColliderscopeBuild *build);
ColliderscopeIds *colliderscope_build_list (ColliderscopeBuild *build, ColliderscopeError **error);

typedef struct {
  double position[3];
  double rotation[9];
} ColliderscopePose;

typedef struct {
  const char *name;
  ColliderscopePose pose;
  uint32_t color;
} ColliderscopePart;

ColliderscopePart *colliderscope_build_get_part (ColliderscopeBuild *build, ColliderscopeId id,
                                                 ColliderscopeError **error);

/* What a part would meet, by the rules of a verdict. */
typedef struct {
  ColliderscopeIds collides; /* It would run into these, or sit off its seat on them */
  ColliderscopeIds joins; /* Connectors would join it to these. A part that meets neither kind has here those
                             that grasp it by their shape, as a frame does a pane */
} ColliderscopeFit;

/* Tries a part, and changes nothing. */
ColliderscopeFit *colliderscope_build_test (ColliderscopeBuild *build, const char *name,
                                            const double position[3], const double rotation[9],
                                            ColliderscopeError **error);

/* Likewise for each of @count @positions, which are three numbers each. Returns as many fits. */
ColliderscopeFit *colliderscope_build_test_many (ColliderscopeBuild *build, const char *name,
                                                 const double *positions, size_t count,
                                                 const double rotation[9], ColliderscopeTask *task,
                                                 ColliderscopeError **error);

/* Every way to join the part to the one that @on points at, or with NULL to any, that collides nowhere. Ways
 * that look the same are listed once. A joint that turns is tried at each quarter turn, and one that slides
 * at each half stud. */
ColliderscopePose *colliderscope_build_list_placements (ColliderscopeBuild *build, const char *name,
                                                        const ColliderscopeId *on, size_t *count,
                                                        ColliderscopeTask *task, ColliderscopeError **error);

/* The build as LDraw text. A loaded model keeps every line that has not changed. If a change is to one of
 * several placements of a submodel, that gets a copy of it. */
char *colliderscope_build_write_text (ColliderscopeBuild *build, ColliderscopeError **error);

/* Writes that to an .ldr or .mpd file, in the encoding that it was loaded in. It fails if the file would lack
 * a part there, such as one that is only in its .io. After a failure the file is as it was. */
bool colliderscope_build_save (ColliderscopeBuild *build, const char *path, ColliderscopeError **error);

/* A verdict is about a build as it was, and does not change. Its getters give NULL, NaN or
 * COLLIDERSCOPE_INCOMPLETE for NULL. */
typedef struct ColliderscopeVerdict ColliderscopeVerdict;

/* A weight of up to 100,000 g that rests on a part. */
typedef struct {
  ColliderscopeId id;
  double grams;
} ColliderscopeLoad;

/* Checks the text of the build, as `colliderscope-cli verify` does, under up to 32 @loads. */
ColliderscopeVerdict *colliderscope_build_verify (ColliderscopeBuild *build, const ColliderscopeLoad *loads,
                                                  size_t n_loads, ColliderscopeTask *task,
                                                  ColliderscopeError **error);

typedef enum {
  COLLIDERSCOPE_BUILDABLE,
  COLLIDERSCOPE_DOUBTFUL,   /* It has warnings */
  COLLIDERSCOPE_INCOMPLETE, /* No mistake is certain, but not all could be checked */
  COLLIDERSCOPE_IMPOSSIBLE,
} ColliderscopeOutcome;

ColliderscopeOutcome colliderscope_verdict_get_outcome (const ColliderscopeVerdict *verdict);

/* Such as "Can be built". */
const char *colliderscope_verdict_get_headline (const ColliderscopeVerdict *verdict);
double colliderscope_verdict_get_grams (const ColliderscopeVerdict *verdict);

/* The load on the most loaded studs, as a share of what they hold; NaN if it is not known. */
double colliderscope_verdict_get_utilisation (const ColliderscopeVerdict *verdict);

typedef enum {
  COLLIDERSCOPE_SEVERITY_INFO, /* Also what the user has accepted */
  COLLIDERSCOPE_SEVERITY_WARNING,
  COLLIDERSCOPE_SEVERITY_ERROR,
} ColliderscopeSeverity;

typedef struct {
  const char *code; /* Such as "parts-intersect" */
  const char *message;
  const char *file; /* May be NULL */
  unsigned line;    /* From 1; 0 for none */
  ColliderscopeSeverity severity;
  ColliderscopeIds parts;
} ColliderscopeFinding;

/* What is wrong with the build, and then what could not be read. */
const ColliderscopeFinding *colliderscope_verdict_get_findings (const ColliderscopeVerdict *verdict,
                                                                size_t *count);

/* All of it, as the command line's JSON. That counts parts by their places in colliderscope_build_list(),
 * which are their ids unless one has been removed. */
char *colliderscope_verdict_write_json (const ColliderscopeVerdict *verdict);

typedef struct {
  const char *code; /* That of the finding */
  const char *message;
  const char *file;
  unsigned line; /* Before the repairs */
} ColliderscopeRepair;

/* Makes every repair that is safe, as `colliderscope-cli fix` does, and lists them. Parts keep their ids. */
ColliderscopeRepair *colliderscope_build_fix (ColliderscopeBuild *build, size_t *count,
                                              ColliderscopeTask *task, ColliderscopeError **error);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
