# The driver is embedded, so that a farm needs no file of Kiln's but the program.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS dask_driver.py)
file(READ dask_driver.py driver)
file(CONFIGURE OUTPUT generated/dask_driver.inc @ONLY CONTENT [[R"python(@driver@)python"]])
target_include_directories(kiln_baker PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

target_sources(kiln_baker PRIVATE
  coordinator.cpp
  driver.cpp
  heavy_work.cpp
  job.cpp
  job_plan.cpp
  python_process.cpp
  shard.cpp
  shares.cpp
  worker.cpp)
