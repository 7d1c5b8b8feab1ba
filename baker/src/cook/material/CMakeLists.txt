find_package(astcenc REQUIRED)
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET GLOBAL libwebp)
# Used as a header alone, so that it is compiled without fused multiply-add.
find_path(KILN_STB_INCLUDE stb/stb_dxt.h REQUIRED)
target_include_directories(kiln_baker SYSTEM PRIVATE ${KILN_STB_INCLUDE})
target_link_libraries(kiln_baker PRIVATE astcenc::astcenc JPEG::JPEG PNG::PNG PkgConfig::webp ZLIB::ZLIB)

target_sources(kiln_baker PRIVATE
  check_image_file.cpp
  cook_material.cpp
  cook_texture.cpp
  encode_astc.cpp
  encode_bc.cpp
  jpeg_file.cpp
  mip_chain.cpp
  packing.cpp
  png_file.cpp
  srgb.cpp
  texture_recipe.cpp
  webp_file.cpp)
