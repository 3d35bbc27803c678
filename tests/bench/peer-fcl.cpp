// FCL has no compound shape. Its parts go into one tree, and those with a neighbour get a tree of their
// boxes.
#include "tests/bench/peer.h"

#include <fcl/broadphase/broadphase_dynamic_AABB_tree.h>
#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/geometry/shape/box.h>
#include <fcl/math/bv/OBBRSS.h>
#include <fcl/narrowphase/collision.h>

#include <chrono>
#include <deque>
#include <memory>
#include <vector>

namespace
{

using Tree = fcl::DynamicAABBTreeCollisionManagerd;
using Shapes = std::vector<std::shared_ptr<fcl::Boxd>>;

struct Body {
  const PeerBody *source;
  std::deque<fcl::CollisionObjectd> boxes;
  std::unique_ptr<Tree> tree;
};

struct Search {
  const PeerModel *model;
  std::vector<Shapes> shapes;
  PeerPairFunc func;
  void *user_data;
  unsigned actors[2];
};

fcl::Transform3d
to_transform (const PeerPose &pose)
{
  fcl::Transform3d transform = fcl::Transform3d::Identity ();

  for (int row = 0; row < 3; row++) {
    for (int column = 0; column < 4; column++)
      transform (row, column) = column < 3 ? pose.axes[column][row] : pose.origin[row];
  }
  return transform;
}

void
fill (Tree &tree, std::deque<fcl::CollisionObjectd> &objects)
{
  std::vector<fcl::CollisionObjectd *> pointers;

  pointers.reserve (objects.size ());
  for (auto &object : objects)
    pointers.push_back (&object);
  tree.registerObjects (pointers);
  tree.setup ();
}

Tree *
tree_of (const Search &search, Body &body)
{
  const PeerPart &part = search.model->parts[body.source->part];

  if (!body.tree) {
    for (size_t i = 0; i < part.n_boxes; i++)
      body.boxes.emplace_back (search.shapes[body.source->part][i],
                               to_transform (body.source->pose) * to_transform (part.boxes[i].pose));
    body.tree = std::make_unique<Tree> ();
    fill (*body.tree, body.boxes);
  }
  return body.tree.get ();
}

bool
on_boxes (fcl::CollisionObjectd *a, fcl::CollisionObjectd *b, void *data)
{
  const auto *search = static_cast<const Search *> (data);
  fcl::CollisionResultd result;

  if (fcl::collide (a, b, fcl::CollisionRequestd (1, true), result) > 0)
    search->func (search->actors[0], search->actors[1],
                  static_cast<float> (result.getContact (0).penetration_depth), search->user_data);
  return false;
}

bool
on_bodies (fcl::CollisionObjectd *a, fcl::CollisionObjectd *b, void *data)
{
  auto *search = static_cast<Search *> (data);
  auto *first = static_cast<Body *> (a->getUserData ());
  auto *second = static_cast<Body *> (b->getUserData ());

  search->actors[0] = first->source->actor;
  search->actors[1] = second->source->actor;
  tree_of (*search, *first)->collide (tree_of (*search, *second), search, on_boxes);
  return false;
}

using Mesh = fcl::BVHModel<fcl::OBBRSSd>;

std::shared_ptr<Mesh>
to_mesh (const PeerMesh &source)
{
  auto mesh = std::make_shared<Mesh> ();

  mesh->beginModel ();
  for (const float *p = source.corners; p < source.corners + 9 * source.n_triangles; p += 9)
    mesh->addTriangle ({ p[0], p[1], p[2] }, { p[3], p[4], p[5] }, { p[6], p[7], p[8] });
  mesh->endModel ();
  return mesh;
}

// It asks only whether the two meet, so FCL stops at the first pair of triangles that do.
bool
on_meshes (fcl::CollisionObjectd *a, fcl::CollisionObjectd *b, void *count)
{
  fcl::CollisionResultd result;

  *static_cast<size_t *> (count) += fcl::collide (a, b, fcl::CollisionRequestd (), result);
  return false;
}

} // namespace

size_t
peer_fcl_replay (const PeerMesh *meshes, size_t n_meshes, const PeerBody *bodies, size_t n_bodies,
                 double *seconds)
{
  std::vector<std::shared_ptr<Mesh>> shapes (n_meshes);
  std::deque<fcl::CollisionObjectd> objects;
  size_t count = 0;
  Tree tree;

  for (size_t i = 0; i < n_meshes; i++)
    shapes[i] = to_mesh (meshes[i]);

  // Making an object goes over all corners of its mesh, which a program that knew that would avoid.
  for (size_t i = 0; i < n_bodies; i++)
    objects.emplace_back (shapes[bodies[i].part]);
  for (size_t i = 0; i < n_bodies; i++) {
    const auto start = std::chrono::steady_clock::now ();

    objects[i].setTransform (to_transform (bodies[i].pose));
    objects[i].computeAABB ();
    tree.collide (&objects[i], &count, on_meshes);
    tree.registerObject (&objects[i]);
    seconds[i] = std::chrono::duration<double> (std::chrono::steady_clock::now () - start).count ();
  }
  return count;
}

double
peer_fcl (const PeerModel *model, PeerPairFunc func, void *user_data)
{
  const auto start = std::chrono::steady_clock::now ();
  Search search = { model, std::vector<Shapes> (model->n_parts), func, user_data, { 0, 0 } };
  std::vector<fcl::AABBd> bounds (model->n_parts);
  Shapes hulls;
  std::deque<Body> bodies;
  std::deque<fcl::CollisionObjectd> objects;
  Tree tree;

  for (size_t i = 0; i < model->n_parts; i++) {
    for (size_t k = 0; k < model->parts[i].n_boxes; k++) {
      const PeerBox &box = model->parts[i].boxes[k];

      search.shapes[i].push_back (
        std::make_shared<fcl::Boxd> (2 * box.half[0], 2 * box.half[1], 2 * box.half[2]));
      bounds[i] += fcl::CollisionObjectd (search.shapes[i].back (), to_transform (box.pose)).getAABB ();
    }
    hulls.push_back (std::make_shared<fcl::Boxd> (bounds[i].max_ - bounds[i].min_));
  }
  for (size_t i = 0; i < model->n_bodies; i++) {
    const PeerBody &body = model->bodies[i];

    bodies.push_back (Body{ &body, {}, nullptr });
    objects.emplace_back (hulls[body.part],
                          to_transform (body.pose) * fcl::Translation3d (bounds[body.part].center ()));
    objects.back ().setUserData (&bodies.back ());
  }
  fill (tree, objects);
  tree.collide (&search, on_bodies);
  return std::chrono::duration<double> (std::chrono::steady_clock::now () - start).count ();
}
