// The parameters of a function that reach beyond components.
#include "kiln/parameters.hpp"

#include "world/world_state.hpp"

namespace kiln {
namespace {

detail::WorldState& world_around(detail::Store& store) {
  return static_cast<detail::WorldStore&>(store).world;
}

}  // namespace

Entity Links::resolve(Link link, Entity holder) const {
  return world_around(*store_).scenes.resolve(link, holder);
}

const Bytes* Assets::read(Asset asset, const BlobLayout* type) const {
  return world_around(*store_).assets.read(asset, type, store_->reporter());
}

}  // namespace kiln
