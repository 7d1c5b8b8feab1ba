#include "bake/progress_bar.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

namespace kiln::cli {
namespace {

constexpr double kSecondsBetweenDraws = 0.08;
constexpr std::size_t kBarWidth = 30;
constexpr std::string_view kEraseRestOfLine = "\x1b[K";

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col != 0 ? size.ws_col : 80;
}

}  // namespace

ProgressBar::~ProgressBar() {
  if (since_drawn_) print_message(fmt::format("\r{}", kEraseRestOfLine));
}

void ProgressBar::show(baker::Progress progress) {
  if (!visible_ || (since_drawn_ && since_drawn_->seconds() < kSecondsBetweenDraws)) return;
  since_drawn_.emplace();

  const std::size_t filled = kBarWidth * progress.done / std::max({progress.total, progress.done, std::size_t{1}});
  const std::string line =
      fmt::format("Baking [{:<{}}] {}/{} steps", std::string(filled, '#'), kBarWidth, progress.done, progress.total);
  // A line that wrapped could not be drawn over.
  print_message(fmt::format("\r{}{}", line.substr(0, terminal_width() - 1), kEraseRestOfLine));
}

}  // namespace kiln::cli
