set(kernels bounds_kernel.cpp culling_kernel.cpp motion_kernel.cpp pose_kernel.cpp rig_kernel.cpp transform_kernel.cpp)
target_sources(kiln_runtime PRIVATE
  animation.cpp bound_clip.cpp bounds.cpp builtin_systems.cpp check_skeleton.cpp culling.cpp hierarchy.cpp joints.cpp
  rig_view.cpp ${kernels})
kiln_compile_alone(kiln_runtime ${kernels})

# The kernels are written for 1, 4 or 8 lanes, so wider and scalable targets would only cost build time.
target_compile_definitions(kiln_runtime PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
