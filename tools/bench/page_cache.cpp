#include "page_cache.hpp"

#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <vector>

namespace kiln::bench {
namespace {

void evict_file(const std::filesystem::path& path, Eviction& eviction) {
  const std::size_t size = std::filesystem::file_size(path);
  if (size == 0) return;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  std::vector<unsigned char> is_cached((size + page - 1) / page);

  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) throw std::runtime_error("cannot open " + path.string());
  fdatasync(file);  // dirty pages would stay
  posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
  void* mapping = mmap(nullptr, size, PROT_READ, MAP_SHARED, file, 0);
  close(file);
  const bool is_known = mapping != MAP_FAILED && mincore(mapping, size, is_cached.data()) == 0;
  if (mapping != MAP_FAILED) munmap(mapping, size);
  if (!is_known) throw std::runtime_error("cannot tell what is cached of " + path.string());

  eviction.bytes += is_cached.size() * page;
  eviction.bytes_still_cached +=
      std::ranges::count_if(is_cached, [](unsigned flags) { return (flags & 1U) != 0; }) * page;
}

}  // namespace

Eviction evict_from_page_cache(const std::filesystem::path& path) {
  Eviction eviction;
  if (!is_directory(path)) {
    evict_file(path, eviction);
    return eviction;
  }
  for (const std::filesystem::directory_entry& entry : std::filesystem::recursive_directory_iterator(path)) {
    if (entry.is_regular_file()) evict_file(entry.path(), eviction);
  }
  return eviction;
}

void lock_code_in_memory() {
  const auto lock_object = [](dl_phdr_info* object, std::size_t /*size*/, void* /*context*/) {
    for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
      const auto* start = reinterpret_cast<const void*>(object->dlpi_addr + segment.p_vaddr);
      if (segment.p_type == PT_LOAD) mlock(start, segment.p_filesz);
    }
    return 0;
  };
  dl_iterate_phdr(lock_object, nullptr);
}

}  // namespace kiln::bench
