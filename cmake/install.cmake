# What `cmake --install` copies. The folder that it makes can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kiln)

# kiln_install(EXPORT_SET TARGET NAME [TARGET NAME]...): find_package() gives each TARGET as kiln::NAME.
function(kiln_install export)
  while(ARGN)
    list(POP_FRONT ARGN target name)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS ${target} EXPORT ${export} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endwhile()
  install(EXPORT ${export} NAMESPACE kiln:: DESTINATION ${package_folder})
endfunction()

kiln_install(runtime_targets kiln_runtime runtime)
install(DIRECTORY runtime/include/ TYPE INCLUDE)

if(KILN_BUILD_BAKER)
  kiln_install(command_targets kiln kiln)
  kiln_install(baker_targets kiln_baker baker kiln_cli cli
               kiln_flight detail_flight kiln_frontend detail_frontend kiln_text detail_text)
  install(DIRECTORY baker/include/ tools/cli/include/ TYPE INCLUDE)
  install(FILES tools/blender/kiln_ids.py DESTINATION ${CMAKE_INSTALL_DATADIR}/kiln/blender)

  set(completion ${PROJECT_BINARY_DIR}/tools/cli/completion)
  install(FILES ${completion}.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME kiln)
  install(FILES ${completion}.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d RENAME kiln.fish)
  foreach(folder site-functions vendor-completions)  # Debian looks in the first only under /usr/local
    install(FILES ${completion}.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder} RENAME _kiln)
  endforeach()
endif()
if(TARGET kiln-view)
  install(TARGETS kiln-view OPTIONAL)
endif()

configure_file(cmake/kilnConfig.cmake.in package/kilnConfig.cmake @ONLY)
write_basic_package_version_file(package/kilnConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/kilnConfig.cmake ${PROJECT_BINARY_DIR}/package/kilnConfigVersion.cmake
              cmake/kiln_content.cmake cmake/kiln_dependencies.cmake cmake/kiln_generate.cmake
              cmake/kiln_placeholders.cmake
        DESTINATION ${package_folder})

install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY content docs schemas TYPE DOC)
install(DIRECTORY tools/samples DESTINATION ${CMAKE_INSTALL_DOCDIR}/tools)
