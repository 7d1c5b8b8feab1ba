#include "vcs/diff/model/data_digests.hpp"

#include <algorithm>
#include <bit>
#include <set>

namespace kiln::baker::vcs {
namespace {

template <class T>
std::uint64_t digest_of_list(const std::vector<T>& values) {
  return checksum(std::as_bytes(std::span(values)));
}

std::uint64_t digest_of_triangles(std::span<const std::uint64_t> corners) {
  std::uint64_t sum = 0;
  for (; corners.size() >= 3; corners = corners.subspan(3)) {
    const std::uint64_t a = corners[0];
    const std::uint64_t b = corners[1];
    const std::uint64_t c = corners[2];
    sum += std::min({digest_of(a, b, c), digest_of(b, c, a), digest_of(c, a, b)});
  }
  return sum;
}

}  // namespace

DataDigests::DataDigests(ModelVersion& version)
    : version_(version), accessors_(version.document().accessors.size()), views_(version.document().views.size()) {}

const std::vector<std::uint64_t>& DataDigests::elements(const RawArray& array) {
  const std::size_t width = std::size_t{array.format.components} * array.format.columns;
  std::vector<std::uint64_t>& digests =
      elements_[{array.bytes.data(), array.count, array.stride, array.format.type, width, array.format.normalized}];
  if (!digests.empty()) return digests;
  std::vector<float> numbers = to_floats(array);
  for (float& number : numbers) number += 0.0F;  // no negative zero
  const bool fits_floats = array.format.type != AttributeType::UInt32;
  for (std::size_t i = 0; i < array.count; ++i) {
    digests.push_back(checksum(fits_floats ? std::as_bytes(std::span(numbers).subspan(i * width, width))
                                           : std::span(array.at(i), array.format.size())));
  }
  return digests;
}

std::uint64_t DataDigests::view(std::size_t index) {
  if (!views_[index]) {
    const std::optional<Bytes>& bytes = version_.data()->view(static_cast<std::int32_t>(index));
    views_[index] = bytes ? checksum(bytes->span()) : 0;
  }
  return *views_[index];
}

std::uint64_t DataDigests::accessor(std::size_t index) {
  std::optional<std::uint64_t>& digest = accessors_[index];
  if (digest) return *digest;
  const GltfAccessor& written = version_.document().accessors[index];
  GltfData* const data = version_.data();
  if (const RawArray* array = data != nullptr ? data->accessor(static_cast<std::int32_t>(index)) : nullptr) {
    digest = digest_of_list(elements(*array));
  } else {
    const auto bound = [](const std::vector<double>& numbers) {
      std::uint64_t all = 0;
      for (const double number : numbers)
        all = digest_of(all, std::bit_cast<std::uint32_t>(static_cast<float>(number)));
      return all;
    };
    digest = digest_of(written.count, bound(written.min), bound(written.max),
                       data != nullptr && written.view >= 0 ? view(written.view) : 0);
  }
  return *digest;
}

std::uint64_t DataDigests::primitive(const RawPrimitive& raw) {
  std::vector<std::uint64_t> corners(raw.indices.empty() ? raw.attributes.front().values.count : raw.indices.size());
  std::uint64_t names = digest_of(raw.mode, raw.morph_targets.size());
  const auto add = [&](const std::vector<RawAttribute>& attributes, std::size_t target) {
    for (const auto& [semantic, values] : attributes) {
      names = digest_of(names, target, hash_name(semantic));
      const std::vector<std::uint64_t>& digests = elements(values);
      for (std::size_t i = 0; i < corners.size(); ++i)
        corners[i] = digest_of(corners[i], digests[raw.indices.empty() ? i : raw.indices[i]]);
    }
  };
  add(raw.attributes, 0);
  for (std::size_t target = 0; target < raw.morph_targets.size(); ++target) add(raw.morph_targets[target], target + 1);
  return digest_of(names,
                   raw.mode == PrimitiveMode::Triangles ? digest_of_triangles(corners) : digest_of_list(corners));
}

const std::vector<std::uint64_t>& DataDigests::primitives(std::size_t mesh) {
  const std::vector<RawMesh>& meshes = version_.raw().meshes;
  if (meshes[mesh].same_as >= 0) mesh = meshes[mesh].same_as;
  const auto [known, is_new] = meshes_.try_emplace(mesh);
  if (!is_new) return known->second;
  for (const RawPrimitive& raw : meshes[mesh].primitives) known->second.push_back(primitive(raw));
  return known->second;
}

std::uint64_t DataDigests::unclaimed() {
  if (version_.data() == nullptr) return 0;
  const GltfDocument& document = version_.document();
  std::set<std::int64_t> accessors;
  std::set<std::int64_t> views;
  for (const GltfMesh& mesh : document.meshes) {
    for (const GltfPrimitive& each : mesh.primitives) {
      accessors.insert(each.indices);
      for (const auto& [semantic, index] : each.attributes) accessors.insert(index);
      for (const GltfAttributes& target : each.targets) {
        for (const auto& [semantic, index] : target) accessors.insert(index);
      }
      if (each.draco) views.insert(each.draco->view);
    }
  }
  for (const GltfImage& image : document.images) views.insert(image.view);

  std::uint64_t sum = 0;
  for (std::int64_t i = 0; i < std::ssize(accessors_); ++i) {
    const GltfAccessor& written = document.accessors[i];
    views.insert(written.view);
    if (written.sparse) views.insert({written.sparse->index_view, written.sparse->value_view});
    if (!accessors_[i] && !accessors.contains(i)) sum += accessor(i);
  }
  for (std::int64_t i = 0; i < std::ssize(views_); ++i) sum += views.contains(i) ? 0 : view(i);
  return sum;
}

}  // namespace kiln::baker::vcs
