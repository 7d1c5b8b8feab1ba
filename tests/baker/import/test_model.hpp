// Small glTF files, built in memory.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cook/cooked_model.hpp"
#include "source/diagnostics.hpp"
#include "support/memory_inputs.hpp"

namespace kiln::test {

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

inline std::string triangle_bytes() {
  return bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 2, 0});
}

// All of a PNG that the baker reads.
inline std::string png_header(std::uint16_t width, std::uint16_t height) {
  const auto big_endian = [](std::uint16_t n) {
    return std::string{0, 0, static_cast<char>(n >> 8), static_cast<char>(n)};
  };
  return "\x89PNG\r\n\x1A\n" + big_endian(13) + "IHDR" + big_endian(width) + big_endian(height);
}

// `members` start on the file's second line.
inline std::string gltf(std::string_view members) {
  return std::string("{\"asset\": {\"version\": \"2.0\"},\n").append(members).append("}");
}

inline std::string glb(std::string json, std::string binary) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  binary.resize((binary.size() + 3) / 4 * 4, '\0');
  const auto word = [](std::size_t n) { return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(n)}); };
  return "glTF" + word(2) + word(28 + json.size() + binary.size()) + word(json.size()) + "JSON" + json +
         word(binary.size()) + std::string("BIN\0", 4) + binary;
}

struct TestModel {
  // Cooks "m.gltf".
  std::optional<baker::CookedModel> cook(std::string_view members) { return cook_file("m.gltf", gltf(members)); }

  // The same, with `data` as buffers[0], which is declared after the other members.
  std::optional<baker::CookedModel> cook(std::string_view members, const std::string& data) {
    inputs.write("m.bin", data);
    return cook(std::string(members) + R"(, "buffers": [{"uri": "m.bin", "byteLength": )" +
                std::to_string(data.size()) + "}]");
  }

  std::optional<baker::CookedModel> cook_file(const std::string& path, const std::string& content) {
    inputs.write(path, content);
    diagnostics = {};
    return baker::cook_model(path, settings, inputs, diagnostics);
  }

  // Of the last model cooked: "file:line: error: message", without the line if it has none.
  std::vector<std::string> reports() const {
    std::vector<std::string> lines;
    for (const baker::Diagnostic& diagnostic : diagnostics.all()) {
      const baker::Location& at = diagnostic.location;
      lines.push_back(at.file + (at.line == 0 ? "" : ":" + std::to_string(at.line)) +
                      (diagnostic.severity == baker::Severity::Error ? ": error: " : ": warning: ") +
                      diagnostic.message);
    }
    return lines;
  }

  baker::CookSettings settings;
  MemoryInputs inputs;
  baker::Diagnostics diagnostics;
};

}  // namespace kiln::test
