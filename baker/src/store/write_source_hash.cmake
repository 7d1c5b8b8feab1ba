# Run when building, with INPUTS and OUTPUT from source_hash.cmake.
include(${INPUTS})

set(listing "${flags}\n")
foreach(name path IN ZIP_LISTS names paths)
  file(SHA256 ${path} hash)
  string(APPEND listing "${hash} ${name}\n")
endforeach()
string(SHA256 hash "${listing}")
file(WRITE ${OUTPUT} "namespace kiln::baker {\nconst char* source_hash() { return \"${hash}\"; }\n}\n")
