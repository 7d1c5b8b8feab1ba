#include "store/code_identity.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <random>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.hpp"
#include "store/loaded_objects.hpp"
#include "store/whole_file.hpp"

namespace kiln::baker {

const char* source_hash();  // generated: see source_hash.cmake

namespace {

bool shapes_baked_bytes(const LoadedObject& object) {
  static constexpr auto kLibraries =
      std::to_array<std::string_view>({"libastcenc", "libdraco", "libflatbuffers", "libfmt", "libjpeg",
                                       "libmeshoptimizer", "libpng", "libutf8proc", "libwebp", "libz."});
  return std::ranges::any_of(kLibraries, [&](std::string_view prefix) { return object.name.starts_with(prefix); });
}

// libcurl, and what the C library and OpenSSL load once it looks up a host or shakes hands.
bool serves_the_network(const LoadedObject& object) {
  return object.name.starts_with("libcurl") || object.name.starts_with("libnss_") ||
         object.path.find("/ossl-modules/") != std::string::npos;
}

std::string identify_object(const LoadedObject& object) {
  if (!object.build_id.empty()) return object.build_id;
  const Descriptor file(::open(object.path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (file && ::fstat(file.get(), &status) == 0) {
    std::vector<std::byte> bytes(status.st_size);
    if (read_exactly(file.get(), 0, bytes)) return hash_content(bytes).hex();
  }
  // Code that cannot be identified equals no other.
  std::random_device random;
  return std::to_string(random()) + ' ' + std::to_string(random());
}

// In whichever order they were loaded.
ContentHash hash_objects(const std::vector<LoadedObject>& objects) {
  std::set<std::string> ids;
  for (const LoadedObject& object : objects) ids.insert(identify_object(object));
  std::string text = source_hash();
  for (const std::string& id : ids) text += ' ' + std::to_string(id.size()) + ' ' + id;
  return hash_content(std::as_bytes(std::span(text)));
}

// The names of the objects that `is_root` picks, and of all that those need.
template <class Predicate>
std::set<std::string> needed_from(const std::vector<LoadedObject>& objects, Predicate is_root) {
  std::set<std::string> names;
  std::vector<const LoadedObject*> open;
  for (const LoadedObject& object : objects) {
    if (is_root(object)) open.push_back(&object);
  }
  while (!open.empty()) {
    const LoadedObject& object = *open.back();
    open.pop_back();
    names.insert(object.name);
    for (const std::string& name : object.needs) {
      if (!names.insert(name).second) continue;
      const auto needed = std::ranges::find(objects, name, &LoadedObject::name);
      if (needed != objects.end()) open.push_back(&*needed);
    }
  }
  return names;
}

}  // namespace

ContentHash kiln_identity() {
  static const ContentHash identity = [] {
    std::vector<LoadedObject> objects = loaded_objects();
    std::erase_if(objects, [](const LoadedObject& object) { return !shapes_baked_bytes(object); });
    return hash_objects(objects);
  }();
  return identity;
}

ContentHash program_identity() {
  std::vector<LoadedObject> objects = loaded_objects();
  // A library that came in with libcurl still counts if the program or a plug-in needs it too.
  const auto network = needed_from(objects, serves_the_network);
  const auto used = needed_from(objects, [&](const LoadedObject& object) { return !network.contains(object.name); });
  std::erase_if(objects, [&](const LoadedObject& object) { return !used.contains(object.name); });
  return hash_objects(objects);
}

}  // namespace kiln::baker
