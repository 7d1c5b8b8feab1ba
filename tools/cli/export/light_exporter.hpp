// Adds lights to a GLB, as KHR_lights_punctual. Equal ones are written once.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

#include "export/glb_file.hpp"
#include "kiln/components.hpp"

namespace kiln::cli {

class LightExporter {
 public:
  static constexpr std::string_view kExtension = "KHR_lights_punctual";

  explicit LightExporter(GlbFile& file) : file_(file) {}

  // The index of the glTF light. A value that glTF forbids becomes a nearby one that it allows.
  std::uint32_t add(const Light& light);

  void finish();

 private:
  GlbFile& file_;
  std::string elements_;
  std::unordered_map<std::string, std::uint32_t> known_;
};

}  // namespace kiln::cli
