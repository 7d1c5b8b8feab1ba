// Breakout, for a person to play.
#include <chrono>
#include <thread>

#include "bridge/game.hpp"
#include "ordinary/speaker.hpp"
#include "ordinary/window.hpp"

int main() {
  using namespace breakout;
  using Clock = std::chrono::steady_clock;

  Game game;
  if (const auto ready = game.set_up(); !ready) return fail(ready.error());
  Window window;
  if (const auto opened = window.open(); !opened) return fail(opened.error());

  kiln::Port& port = game.bridge;
  GameFlow flow(port);
  const Speaker speaker(port);
  const kiln::Connection keys = port.input([&] { return window.steering(); });

  for (Clock::time_point last = Clock::now(); window.read_keys(flow);) {
    const Clock::time_point now = Clock::now();
    const float delta = std::chrono::duration<float>(now - std::exchange(last, now)).count();
    if (const auto ran = flow.is_over() ? game.bridge.exchange() : game.bridge.run(delta); !ran)
      return fail(ran.error());
    window.draw(*port.find<CourtView>(), flow);
    std::this_thread::sleep_until(now + std::chrono::milliseconds(4));  // in case there is no vsync
  }
}
