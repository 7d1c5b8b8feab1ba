// The program and the shared libraries in this process, as the dynamic linker lists them.
#pragma once

#include <string>
#include <vector>

namespace kiln::baker {

struct LoadedObject {
  std::string path;
  std::string name;                // by which others need it: its soname, or else its file's name
  std::string build_id;            // bytes; empty if it was linked without one
  std::vector<std::string> needs;  // names
};

// The program comes first. The code that the kernel maps into every process is left out.
std::vector<LoadedObject> loaded_objects();

}  // namespace kiln::baker
