target_sources(kiln_baker PRIVATE custom_bakers.cpp edited_section.cpp compiled_types.cpp)
