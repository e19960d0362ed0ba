# OpenCV's package brings an older OpenVINO, which the default paths would find first.
find_package(OpenVINO REQUIRED PATHS ${BIFOLIO_WHEELS}/openvino/cmake NO_DEFAULT_PATH)
find_package(yaml-cpp REQUIRED)
bifolio_folder(vision USES model image LINKS openvino::runtime yaml-cpp::yaml-cpp)
