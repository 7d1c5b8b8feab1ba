// Loads the courtyard that the build has baked, and reads it through the header that the build has generated.
#include <iostream>
#include <kiln/world.hpp>

#include "game.hpp"

namespace {

int fail(const kiln::Error& error) {
  std::cerr << error.message << '\n';
  return 1;
}

}  // namespace

int main() {
  auto content = kiln::Content::open(BAKED_FOLDER);
  if (!content) return fail(content.error());

  kiln::World world;
  auto courtyard = world.load(*content, "courtyard.scene.json");
  if (!courtyard) return fail(courtyard.error());

  std::cout << "the cart has " << world.get<game::Health>(world.find("cart"))->hp << " hp\n";
}
