// Bullet, with one compound shape for each distinct part.
#include "tests/bench/peer.h"

#include <btBulletCollisionCommon.h>

#include <chrono>
#include <deque>

static btTransform
to_transform (const PeerPose &pose)
{
  const auto &a = pose.axes;

  return btTransform (
    btMatrix3x3 (a[0][0], a[1][0], a[2][0], a[0][1], a[1][1], a[2][1], a[0][2], a[1][2], a[2][2]),
    btVector3 (pose.origin[0], pose.origin[1], pose.origin[2]));
}

double
peer_bullet (const PeerModel *model, PeerPairFunc func, void *user_data)
{
  std::deque<btBoxShape> boxes;
  std::deque<btCompoundShape> parts;
  std::deque<btCollisionObject> objects;

  // Its memory pools are set up before the clock starts.
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher (&configuration);
  btDbvtBroadphase broadphase;
  btCollisionWorld world (&dispatcher, &broadphase, &configuration);
  const auto start = std::chrono::steady_clock::now ();

  for (size_t i = 0; i < model->n_parts; i++) {
    parts.emplace_back (true, static_cast<int> (model->parts[i].n_boxes));
    for (size_t k = 0; k < model->parts[i].n_boxes; k++) {
      const PeerBox &box = model->parts[i].boxes[k];

      boxes.emplace_back (btVector3 (box.half[0], box.half[1], box.half[2]));
      parts.back ().addChildShape (to_transform (box.pose), &boxes.back ());
    }
  }
  for (size_t i = 0; i < model->n_bodies; i++) {
    objects.emplace_back ();
    objects.back ().setCollisionShape (&parts[model->bodies[i].part]);
    objects.back ().setWorldTransform (to_transform (model->bodies[i].pose));
    objects.back ().setUserIndex (static_cast<int> (model->bodies[i].actor));
    objects.back ().setCollisionFlags (0);
    world.addCollisionObject (&objects.back ());
  }
  world.performDiscreteCollisionDetection ();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now () - start;

  for (int i = 0; i < dispatcher.getNumManifolds (); i++) {
    const btPersistentManifold *manifold = dispatcher.getManifoldByIndexInternal (i);

    for (int k = 0; k < manifold->getNumContacts (); k++)
      func (static_cast<unsigned> (manifold->getBody0 ()->getUserIndex ()),
            static_cast<unsigned> (manifold->getBody1 ()->getUserIndex ()),
            -manifold->getContactPoint (k).getDistance (), user_data);
  }
  return elapsed.count ();
}
