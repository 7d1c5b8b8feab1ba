// The examples of docs/worksheet.md.
#include <kiln/worksheet.hpp>
#include <kiln/world.hpp>

#include "pages.hpp"

int worksheet_page() {
  kiln::World world;
  for (int number = 0; number < 100; ++number)
    world.create(game::Health{}, game::Regen{.rate = number < 25 ? 1.F : 0}, game::Team{number / 5});

  kiln::Schedule schedule = kiln::builtin_systems();
  schedule.add("regenerate", [](game::Health& health, game::Regen& regen) { health.hp += regen.rate; });

  kiln::WorksheetRecorder recorder(world);
  for (int frame = 0; frame < 60; ++frame) schedule.run(world, 1.F / 60);
  const kiln::Worksheet worksheet = recorder.worksheet();
  std::cout << worksheet.to_text();

  return exit_status(world.status());
}
