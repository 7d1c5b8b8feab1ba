// The examples of the docs. `kiln-tour` runs the README's, in a folder where its scene is baked, and `kiln-tour PAGE`
// those of docs/PAGE.md.
#include <kiln/world.hpp>

#include "pages.hpp"

namespace {

int readme() {
  auto content = kiln::Content::open("baked");
  if (!content) return fail(content.error());

  kiln::World world;
  auto keep = world.load(*content, "keep.scene.json");
  if (!keep) return fail(keep.error());

  kiln::Schedule schedule = kiln::builtin_systems();
  schedule.add("regenerate", [](game::Health& health, const game::Regen& regen, kiln::Time time) {
    health.hp += regen.rate * time.delta;
  });
  schedule.run(world, 0.5F);

  std::cout << "healed to " << world.get<game::Health>(world.find("gate"))->hp << '\n';
  return exit_status(world.status());
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 1) return readme();
  const std::string_view page = argv[1];
  if (page == "runtime") return runtime_page();
  if (page == "animation") return animation_page();
  if (page == "streaming") return streaming_page();
  if (page == "components") return components_page();
  if (page == "systems") return systems_page();
  if (page == "bridge") return bridge_page();
  if (page == "worksheet") return worksheet_page();
  std::cerr << "usage: kiln-tour [runtime | animation | streaming | components | systems | bridge | worksheet]\n";
  return 2;
}
