# A script for kiln_add_content(): writes those of HEADERS that `kiln generate` has not, because the project does not
# use their schemas. Ninja would run the command in every build for as long as one was missing.
foreach(header IN LISTS HEADERS)
  if(NOT EXISTS "${header}")
    file(WRITE "${header}" "#error \"This header's schema is not among the schemas in kiln.json\"\n")
  endif()
endforeach()
