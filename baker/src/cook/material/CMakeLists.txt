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
