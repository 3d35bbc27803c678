/* A model as the peers get it, and what they answer. It is plain C, for both languages to include. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  float axes[3][3];
  float origin[3];
} PeerPose;

typedef struct {
  PeerPose pose;
  float half[3];
} PeerBox;

typedef struct {
  const PeerBox *boxes;
  size_t n_boxes;
} PeerPart;

typedef struct {
  PeerPose pose;
  size_t part;
  unsigned actor;
} PeerBody;

typedef struct {
  const PeerPart *parts;
  size_t n_parts;
  const PeerBody *bodies;
  size_t n_bodies;
} PeerModel;

/* A pair may be reported several times. */
typedef void (*PeerPairFunc) (unsigned a, unsigned b, float depth, void *user_data);

/* Each returns the seconds that it took to build its world and find the pairs. */
typedef double (*PeerFunc) (const PeerModel *model, PeerPairFunc func, void *user_data);

double peer_bullet (const PeerModel *model, PeerPairFunc func, void *user_data);
double peer_fcl (const PeerModel *model, PeerPairFunc func, void *user_data);

/* Nine numbers for each triangle. */
typedef struct {
  const float *corners;
  size_t n_triangles;
} PeerMesh;

/* Tests each body against those before it by the triangles of @meshes, and then adds it. It sets @seconds to
 * what that took for each, and returns how many pairs met. Preparing the meshes is not counted. */
size_t peer_fcl_replay (const PeerMesh *meshes, size_t n_meshes, const PeerBody *bodies, size_t n_bodies,
                        double *seconds);

#ifdef __cplusplus
}
#endif
