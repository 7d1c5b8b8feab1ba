#include "link/blob_links.hpp"

#include <fmt/core.h>
#include "kiln/baker/spelling.hpp"

namespace kiln::baker {

void check_links(const CookedBlob& blob, Scenes& scenes, Diagnostics& diagnostics) {
  for (const auto& [scene, id, location] : blob.links) {
    const SceneIds& ids = scenes.ids(scene);
    const auto found = ids.find(id);
    if (found && found->id != id) {
      diagnostics.error(location, fmt::format("in a blob, call this entity by its own id, {}", in_quotes(found->id)));
    } else if (!found && !ids.may_have_lost(id)) {
      diagnostics.error(location, fmt::format("{} has no entity {}", scene, in_quotes(id)));
    }
  }
}

}  // namespace kiln::baker
