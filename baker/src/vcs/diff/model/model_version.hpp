// One version of a model, read as far as it can be. Unlike the importer, it goes on where external files are missing.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "import/gltf_data.hpp"
#include "kiln/baker/diff.hpp"
#include "source/json.hpp"

namespace kiln::baker::vcs {

class ModelVersion {
 public:
  // Reads the JSON and the nodes, and looks for the buffers. A file that does not exist reads as a model of nothing.
  ModelVersion(const FileVersion& file, const std::filesystem::path& on_disk);
  ModelVersion(const ModelVersion&) = delete;
  ModelVersion& operator=(const ModelVersion&) = delete;

  // Reads the images, and if `with_buffers`, the meshes.
  void read_data(bool with_buffers);

  bool has_failed() const { return errors_.error_count() != 0; }
  bool has_buffers() const { return has_buffers_; }

  // The errors, or else a warning for each file that could not be read.
  std::vector<Diagnostic> diagnostics() const;

  // The rest are for a version that has not failed.
  JsonValue root() const { return json_->root(); }
  const GltfDocument& document() const { return *document_; }
  const RawModel& raw() const { return raw_; }  // its nodes, meshes and images
  GltfData* data() { return data_ ? &*data_ : nullptr; }
  const std::optional<Bytes>& binary_chunk() const { return binary_; }
  const std::optional<Bytes>& image_bytes(std::size_t index) const { return image_bytes_[index]; }

 private:
  void find_folder(const std::filesystem::path& on_disk);
  void parse(const Bytes& file);
  std::optional<Bytes> read_if_there(const std::string& uri);

  std::string name_;
  std::string path_ = "model";  // among `inputs_`
  std::unique_ptr<Inputs> inputs_;
  Limits limits_;  // its project's, if it is on disk
  bool is_on_disk_ = false;
  Diagnostics errors_;
  std::vector<std::string> unread_;  // a sentence for each file
  std::optional<Bytes> binary_;
  std::optional<JsonDocument> json_;
  std::optional<GltfReport> report_;
  std::optional<GltfDocument> document_;
  std::optional<GltfData> data_;
  bool has_buffers_ = true;
  RawModel raw_;
  std::vector<std::optional<Bytes>> image_bytes_;
};

}  // namespace kiln::baker::vcs
