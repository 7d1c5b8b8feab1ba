#include "ordinary/speaker.hpp"

#include <SDL.h>

#include <array>

#include "messages.hpp"

namespace breakout {

constexpr int kSamplesPerSecond = 22'050;

Speaker::Speaker(kiln::Port& port) {
  const SDL_AudioSpec format{.freq = kSamplesPerSecond, .format = AUDIO_S8, .channels = 1, .samples = 256};
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) device_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
  if (device_ == 0) return;
  SDL_PauseAudioDevice(device_, 0);
  bounces_ = port.on([this](const Bounced& event) { beep(220 << static_cast<int>(event.off)); });
}

Speaker::~Speaker() {
  if (device_ != 0) SDL_CloseAudioDevice(device_);
}

void Speaker::beep(int hertz) const {
  std::array<std::int8_t, kSamplesPerSecond / 25> wave{};
  for (std::size_t at = 0; at < wave.size(); ++at) wave[at] = 2 * at * hertz / kSamplesPerSecond % 2 == 0 ? 12 : -12;
  SDL_ClearQueuedAudio(device_);
  SDL_QueueAudio(device_, wave.data(), wave.size());
}

}  // namespace breakout
