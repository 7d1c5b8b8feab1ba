// kiln-view, which `kiln view` starts. It takes the same arguments.
#include <algorithm>

#include "exit_status.hpp"
#include "scene_choice.hpp"
#include "screenshot.hpp"
#include "window/show_window.hpp"

int main(int argc, char** argv) {
  using namespace kiln;
  const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  return cli::exit_status_of([&] {
    const cli::ViewOptions options = cli::read_view_options(words);
    Content content = cli::open_baked(options.address.baked, Checksums::OnFirstUse);
    const std::string scene(cli::choose_scene(content.scenes(), options.address.scene));
    (options.screenshot ? view::take_screenshot : view::show_window)(std::move(content), scene, options);
    return cli::ExitStatus::Done;
  });
}
