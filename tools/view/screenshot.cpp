#include "screenshot.hpp"

#include <fmt/core.h>
#include <stb_image_write.h>

#include "console/streams.hpp"
#include "console/wording.hpp"
#include "failure.hpp"
#include "stage/stage.hpp"
#include "windowless_context.hpp"
#include "write_file.hpp"

namespace kiln::view {
namespace {

std::string png_of(const Picture& picture, int width, int height) {
  std::string file;
  const auto append = [](void* to, void* bytes, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
  };
  stbi_flip_vertically_on_write(1);
  if (stbi_write_png_to_func(append, &file, width, height, 3, picture.read_rgb().data(), 0) == 0)
    throw std::bad_alloc();
  return file;
}

}  // namespace

void take_screenshot(Content content, const std::string& scene, const cli::ViewOptions& options) {
  cli::refuse_to_replace(options.address.baked, *options.screenshot);
  const WindowlessContext context;
  Stage stage(std::move(content), scene, options);
  const Picture& picture = stage.draw();
  if (!stage.world().status() || stage.scene().streamer().progress().failed != 0)
    throw cli::Failure("part of the scene cannot be read, so there is no picture; `kiln verify` lists all damage");

  cli::replace_file_or_fail(*options.screenshot, png_of(picture, options.width, options.height));
  const DrawCounts counts = stage.renderer().counts();
  cli::print_message(fmt::format("Drew {} to {}: {} in {}\n", cli::printable(scene),
                                 cli::printable(*options.screenshot), cli::count_of(counts.triangles, "triangle"),
                                 cli::count_of(counts.draws, "draw")));
  if (options.json) cli::print_data(stage.report());
}

}  // namespace kiln::view
