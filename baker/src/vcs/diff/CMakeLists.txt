target_sources(
  kiln_baker
  PRIVATE authored_diff.cpp
          diff.cpp
          lfs_diff.cpp
          model/data_digests.cpp
          model/describe_looks.cpp
          model/describe_mesh.cpp
          model/describe_motion.cpp
          model/describe_node.cpp
          model/describe_whole.cpp
          model/model_diff.cpp
          model/model_part.cpp
          model/model_version.cpp
          model/part_ids.cpp
          model/part_pairs.cpp)
