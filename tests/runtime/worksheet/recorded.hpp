// A world and a schedule, for tests that fill both and then read the worksheet.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stdexcept>
#include <vector>

#include "kiln/components.hpp"
#include "kiln/worksheet.hpp"
#include "kiln/world.hpp"
#include "runtime/game_project.hpp"
#include "runtime/plain_components.hpp"

namespace kiln::test {

class Recorded : public testing::Test {
 protected:
  template <class... Values>
  std::vector<Entity> make(std::size_t count, const Values&... values) {
    std::vector<Entity> entities(count);
    world.create_many(entities, values...);
    return entities;
  }

  // Each of one second.
  void run_frames(int frames) {
    for (int frame = 0; frame < frames; ++frame) EXPECT_TRUE(succeeded(schedule.run(world, 1)));
  }

  void record(int frames) {
    WorksheetRecorder recorder(world);
    run_frames(frames);
    sheet = recorder.worksheet();
  }

  // These two throw if there is none.
  template <Component T>
  const Worksheet::Component& entry() const {
    const Worksheet::Component* found = sheet.find(layout_of<T>().name);
    if (found == nullptr) throw std::runtime_error("no such component in\n" + sheet.to_text());
    return *found;
  }

  template <Component T>
  const Worksheet::Use& use(std::string_view system, Worksheet::Actor actor = Worksheet::Actor::System) const {
    for (const Worksheet::Use& found : entry<T>().uses) {
      if (found.system == system && found.actor == actor) return found;
    }
    throw std::runtime_error("no such use in\n" + sheet.to_text());
  }

  World world;
  Schedule schedule;
  Worksheet sheet;
};

}  // namespace kiln::test
