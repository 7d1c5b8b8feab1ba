#include "diff/diff_operand.hpp"

#include <fstream>
#include <memory>
#include <utility>

#include "baked_output.hpp"
#include "read_file.hpp"

namespace kiln::cli {
namespace {

constexpr std::string_view kStartOfPack = "KILNPAK\n";

class PipedPack final : public Files {
 public:
  explicit PipedPack(std::string_view bytes) : bytes_(Bytes::aligned_copy(std::as_bytes(std::span(bytes)))) {}

  Result<Bytes> open(std::string_view /*name*/) override { return bytes_; }

 private:
  Bytes bytes_;
};

bool is_pack_on_disk(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return false;
  std::string start(kStartOfPack.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == kStartOfPack;
}

}  // namespace

DiffOperand::DiffOperand(std::filesystem::path typed) : path(std::move(typed)) {
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) {
    kind = std::filesystem::exists(path / "catalog.kiln", error) ? Kind::Baked : Kind::Project;
  } else if (is_pack_on_disk(path)) {
    kind = Kind::Baked;
  } else {
    bytes = read_file_or_fail(path);
    if (bytes.starts_with(kStartOfPack)) kind = Kind::Baked;
  }
}

Content DiffOperand::open_content() const {
  if (bytes.empty()) return open_baked({.path = path}, Checksums::OnLoad);
  Result<Content> content = Content::open(ContentSource(std::make_shared<PipedPack>(bytes), path));
  if (!content) throw Failure(content.error().message);
  return *std::move(content);
}

}  // namespace kiln::cli
