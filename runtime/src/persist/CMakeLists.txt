target_sources(kiln_runtime PRIVATE
  migration.cpp origin.cpp reloading.cpp restore_estimate.cpp restoring.cpp save_file.cpp saved_world.cpp saving.cpp)
