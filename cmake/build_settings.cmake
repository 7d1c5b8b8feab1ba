# Compiler settings for Kiln's own targets. None of them leaks to a project that links Kiln.

if(MSVC OR NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "Kiln needs GCC or Clang, with GCC's options. For Windows, MinGW is what is tested.")
elseif(NOT CMAKE_SIZEOF_VOID_P EQUAL 8 OR CMAKE_CXX_BYTE_ORDER STREQUAL "BIG_ENDIAN")
  message(FATAL_ERROR "Kiln needs a 64-bit, little-endian target.")
endif()

# File by file, a build takes several times as long.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
  endif()
  find_program(KILN_CCACHE ccache)
  if(KILN_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(ccache_settings CCACHE_BASEDIR=${PROJECT_SOURCE_DIR})
    if(KILN_SANITIZE)
      # Or debug information would keep checkouts from sharing objects. Reports then may name another checkout's folder.
      list(APPEND ccache_settings CCACHE_NOHASHDIR=1)
    endif()
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env ${ccache_settings} ${KILN_CCACHE})
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

# Fused multiply-add would make baked bytes depend on the CPU. A game's own flags reach here too: -ffast-math would drop
# the checks for NaN, and the baker needs exceptions, which the runtime switches off again.
if(NOT PROJECT_IS_TOP_LEVEL)
  add_compile_options(-fno-fast-math -fexceptions -frtti)
  add_link_options(-fno-fast-math)
endif()
add_compile_options(-ffp-contract=off)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports these falsely inside std::string and std::optional.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_UNITY_BUILD)
  # GCC takes an included source file for a header.
  add_compile_options(-Wno-subobject-linkage)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND WIN32)
  # There GCC spills AVX vectors with aligned moves, to a stack that it has not aligned (its bug 54412).
  add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()
if(KILN_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

if(KILN_SANITIZE)
  # The vptr check needs RTTI, which the runtime is built without.
  add_compile_options(-fsanitize=${KILN_SANITIZE} -fno-sanitize=vptr -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${KILN_SANITIZE})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_compile_options(-fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/sanitizer_ignore.txt)
  endif()
endif()
