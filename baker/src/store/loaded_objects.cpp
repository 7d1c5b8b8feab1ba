#include "store/loaded_objects.hpp"

#include <link.h>
#include <sys/auxv.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>

namespace kiln::baker {
namespace {

template <class T>
const T* at_address(std::uintptr_t address) {
  return reinterpret_cast<const T*>(address);  // NOLINT(performance-no-int-to-ptr): the linker gives only numbers
}

std::string_view find_build_id(std::string_view notes, std::size_t alignment) {
  const auto aligned = [&](std::size_t size) { return (size + alignment - 1) / alignment * alignment; };
  ElfW(Nhdr) note;
  while (notes.size() >= sizeof note) {
    std::memcpy(&note, notes.data(), sizeof note);
    const std::size_t value = aligned(sizeof note + note.n_namesz);
    const std::size_t end = aligned(value + note.n_descsz);
    if (end > notes.size()) break;
    if (note.n_type == NT_GNU_BUILD_ID && notes.substr(sizeof note, note.n_namesz) == std::string_view("GNU\0", 4)) {
      return notes.substr(value, note.n_descsz);
    }
    notes.remove_prefix(end);
  }
  return {};
}

void read_library_names(const ElfW(Dyn) * dynamic, std::uintptr_t base, LoadedObject& object) {
  std::uintptr_t strings = 0;
  for (const auto* item = dynamic; item->d_tag != DT_NULL; ++item) {
    if (item->d_tag == DT_STRTAB) strings = item->d_un.d_ptr;
  }
  if (strings == 0) return;
  if (strings < base) strings += base;  // only some dynamic linkers have done that
  for (const auto* item = dynamic; item->d_tag != DT_NULL; ++item) {
    if (item->d_tag == DT_SONAME) object.name = at_address<char>(strings + item->d_un.d_val);
    if (item->d_tag == DT_NEEDED) object.needs.emplace_back(at_address<char>(strings + item->d_un.d_val));
  }
}

int list_loaded_object(dl_phdr_info* info, std::size_t /*size*/, void* list) {
  const std::uintptr_t kernel_code = ::getauxval(AT_SYSINFO_EHDR);
  LoadedObject object;
  object.path = *info->dlpi_name != '\0' ? info->dlpi_name : "/proc/self/exe";
  object.name = object.path.substr(object.path.rfind('/') + 1);
  for (const auto& segment : std::span(info->dlpi_phdr, info->dlpi_phnum)) {
    const std::uintptr_t address = info->dlpi_addr + segment.p_vaddr;
    if (segment.p_type == PT_LOAD && address == kernel_code) return 0;
    if (segment.p_type == PT_DYNAMIC) read_library_names(at_address<ElfW(Dyn)>(address), info->dlpi_addr, object);
    if (segment.p_type == PT_NOTE && object.build_id.empty()) {
      object.build_id = find_build_id({at_address<char>(address), segment.p_memsz}, segment.p_align == 8 ? 8 : 4);
    }
  }
  static_cast<std::vector<LoadedObject>*>(list)->push_back(std::move(object));
  return 0;
}

}  // namespace

std::vector<LoadedObject> loaded_objects() {
  std::vector<LoadedObject> objects;
  ::dl_iterate_phdr(list_loaded_object, &objects);
  return objects;
}

}  // namespace kiln::baker
